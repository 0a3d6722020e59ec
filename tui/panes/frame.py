"""What every plotting pane does: draw a box, wait for its data, and keep its still layer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from linreg_core.errors import LinregError
from linreg_core.model.cloud import Cloud
from linreg_core.text import clean
from tui.commands.rows import select
from tui.context import Context
from tui.drawing.canvas import Canvas
from tui.drawing.palette import Paper
from tui.drawing.wrap import centre_paragraph
from tui.plotting.plot import DOTS_ACROSS, DOTS_DOWN, Plot
from tui.plotting.still import Marks, still_layer
from tui.scene import Pointer

T = TypeVar("T")
CLICK_REACH = 4.5  # dots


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


def draw_still(
    context: Context, canvas: Canvas, slot: str, plot: Plot, key: object, marks: Callable[[], Marks | None]
) -> Marks | None:
    def draw() -> tuple[Marks | None, Canvas]:
        found = marks()
        return found, still_layer(plot, found)

    found, layer = context.layer(slot, (plot, key), draw)
    canvas.cells[:] = layer.cells
    return found


def select_nearest(context: Context, cloud: Cloud, pointer: Pointer, reach: float = CLICK_REACH) -> bool:
    row = cloud.nearest_row((pointer.x + 0.5) * DOTS_ACROSS, (pointer.y + 0.5) * DOTS_DOWN, reach)
    if row is not None:
        select(context, row)
    return row is not None
