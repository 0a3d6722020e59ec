"""Views: each module lays panes out with `draw`, and gives the status line with `status`."""

from importlib import import_module
from typing import Protocol, cast

from tui.context import Context
from tui.drawing.canvas import Canvas, Span


class View(Protocol):
    def draw(self, context: Context, canvas: Canvas) -> None: ...

    def status(self, context: Context) -> list[Span]: ...


def view_named(name: str) -> View:
    return cast(View, import_module(f"tui.views.{name}"))
