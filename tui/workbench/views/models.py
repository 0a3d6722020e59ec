"""The Models view: a checklist of terms, and kept models side by side."""

from tui.drawing.canvas import Canvas, Span
from tui.drawing.palette import Ink
from tui.workbench import model_queries
from tui.workbench.display import Display
from tui.workbench.panes import checklist, model_table
from tui.workbench.panes.plot_frame import or_explain
from tui.workbench.views.layout import around_lesson

CHECKLIST_WIDTH = 80
SMALLEST_TABLE = (50, 10)


def draw(display: Display, canvas: Canvas) -> None:
    """Both panes where there is room, and otherwise the one that has the keys."""
    canvas = around_lesson(display, canvas)
    in_table = model_queries.in_table(display.look)
    height = max(len(model_queries.candidates(display)), 1) + checklist.HEADING_ROWS + 2
    terms: Canvas | None
    table: Canvas | None
    if canvas.width >= CHECKLIST_WIDTH + SMALLEST_TABLE[0]:
        terms, table = canvas.split_left(CHECKLIST_WIDTH)
    elif not in_table and canvas.height >= height + SMALLEST_TABLE[1]:
        terms, table = canvas.split_top(height)
    else:
        terms, table = (None, canvas) if in_table else (canvas, None)
    if terms:
        with or_explain(terms):
            checklist.draw(display, terms, Ink.KEY if table and not in_table else Ink.FRAME)
    if table:
        model_table.draw(display, table, Ink.KEY if terms and in_table else Ink.FRAME)


def status(display: Display) -> list[Span]:
    if model_queries.in_table(display.look):
        return [("p keeps this model as a column, P removes one, and g goes back to one.", Ink.DIM)]
    candidates, found = model_queries.candidates(display), model_queries.changes(display)
    if not (candidates and found):
        return []
    return [(checklist.describe(found, candidates[model_queries.cursor(display)]), Ink.DIM)]
