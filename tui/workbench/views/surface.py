"""The error surface, beside the scatter and the descent's cost."""

from tui.drawing.canvas import Canvas, Span
from tui.drawing.palette import Ink
from tui.workbench import queries
from tui.workbench.display import Display
from tui.workbench.panes import cost, errors, scatter, surface
from tui.workbench.panes.plot_frame import or_explain
from tui.workbench.views.layout import above_errors, beside_lesson

ROOM_FOR_SCATTER = 76


def draw(display: Display, canvas: Canvas) -> None:
    rest = beside_lesson(display, above_errors(display, canvas))
    with or_explain(rest):
        run = queries.descent_run(display)
        if rest.width >= ROOM_FOR_SCATTER:
            rest, side = rest.split_left(rest.width * 56 // 100)
            if run:
                side, below = side.split_top(-max(side.height * 2 // 5, 7))
                cost.draw(display, below, run)
            scatter.draw(display, side)
        surface.draw(display, rest)


def status(display: Display) -> list[Span]:
    if run := queries.current_run(display):
        return cost.status(display, run)
    return errors.verdict(display) or [
        ("Each point here is a whole line, and each contour joins lines of equal SSE.", Ink.TEXT)
    ]
