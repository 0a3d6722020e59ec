"""Shared by the plotting panes: waiting for data, showing errors, and caching the static layer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from linreg_core.errors import LinregError
from linreg_core.support.text import clean
from tui.drawing.canvas import Canvas
from tui.drawing.palette import Paper
from tui.drawing.plotting.plot import Plot
from tui.drawing.plotting.static_layer import Marks, static_layer
from tui.drawing.wrap import centre_paragraph
from tui.framework.cache import Cache

T = TypeVar("T")


class NotReady(Exception):
    """A job is still working out what the pane needs."""


@contextmanager
def or_explain(canvas: Canvas) -> Iterator[None]:
    """Where a pane cannot be drawn, says why in its place."""
    try:
        yield
    except (NotReady, LinregError) as error:
        canvas.fill(Paper.BASE)
        centre_paragraph(canvas, clean(str(error)) or "Working…")


def ready(value: T | None) -> T:
    if value is None:
        raise NotReady
    return value


def draw_static(cache: Cache, canvas: Canvas, slot: str, plot: Plot, key: object, marks: Callable[[], Marks]) -> Marks:
    def draw() -> tuple[Marks, Canvas]:
        found = marks()
        return found, static_layer(plot, found)

    found, layer = cache.keep(f"static {slot}", (plot, key), draw)
    canvas.paste(layer)
    return found
