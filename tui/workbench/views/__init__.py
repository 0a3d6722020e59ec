"""Views: each module lays panes out with `draw`, and gives the status line with `status`."""

from functools import cache
from importlib import import_module
from typing import Protocol, cast

from tui.drawing.canvas import Canvas, Span
from tui.workbench.display import Display


class View(Protocol):
    def draw(self, display: Display, canvas: Canvas) -> None: ...

    def status(self, display: Display) -> list[Span]: ...


@cache
def view_named(name: str) -> View:
    return cast(View, import_module(f"tui.workbench.views.{name}"))
