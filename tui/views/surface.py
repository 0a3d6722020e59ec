"""The error surface, beside the scatter and the descent's cost."""

from tui import derived
from tui.context import Context
from tui.drawing.canvas import Canvas, Span
from tui.drawing.palette import Ink
from tui.panes import cost, errors, scatter, surface
from tui.panes.frame import or_explain
from tui.views.layout import above_errors, beside_lesson

ROOM_FOR_SCATTER = 76


def draw(context: Context, canvas: Canvas) -> None:
    rest = beside_lesson(context, above_errors(context, canvas))
    with or_explain(rest):
        run = derived.descent_run(context)
        if rest.width >= ROOM_FOR_SCATTER:
            rest, side = rest.split_left(rest.width * 56 // 100)
            if run:
                side, below = side.split_top(-max(side.height * 2 // 5, 7))
                cost.draw(context, below, run)
            scatter.draw(context, side)
        surface.draw(context, rest)


def status(context: Context) -> list[Span]:
    if run := derived.current_run(context):
        return cost.status(context, run)
    return errors.verdict(context) or [
        ("Each point here is a whole line, and each contour joins lines of equal SSE.", Ink.TEXT)
    ]
