"""The workbench: data, scatter and squared error."""

from linreg_core.model.line import residuals, score, step_size
from linreg_core.numerals import number, percent
from linreg_core.reports import sentences
from tui import derived
from tui.context import Context
from tui.drawing.canvas import Canvas, Span, clipped
from tui.drawing.palette import Ink
from tui.panes import data, errors, scatter
from tui.panes.prediction import typed_prediction
from tui.views.layout import above_errors, beside_lesson

ROOM_FOR_THREE = 130


def draw(context: Context, canvas: Canvas) -> None:
    rest = above_errors(context, canvas)
    # On a small screen a lesson takes the data pane's place, and tab trades them.
    has_room = canvas.width >= ROOM_FOR_THREE
    if has_room or context.look.mode != "rows":
        rest = beside_lesson(context, rest)
    if has_room or context.look.mode == "rows" or context.course is None:
        most = max(min(rest.width * 42 // 100, 60), 34)
        rows, rest = rest.split_left(min(data.width(context, most), rest.width - 30))
        data.draw(context, rows, most)
    scatter.draw(context, rest)


def status(context: Context) -> list[Span]:
    fit, work = context.fit, context.work
    if found := typed_prediction(context):
        return [("○ ", Ink.BEST), (sentences.prediction(fit, found, context.look.level), Ink.TEXT)]
    if context.look.mode in ("rows", "point") and (row := derived.selected_row(context)) is not None:
        return _about_row(context, row)
    verdict = errors.verdict(context)
    if verdict or work.trail or context.course:
        return verdict
    if context.hides_answer:
        return [("Move the line with the arrows to make SSE as small as you can.", Ink.TEXT)]
    keys = [("Tilt the line with ", Ink.TEXT), ("← →", Ink.KEY), (" and lift it with ", Ink.TEXT), ("↑ ↓", Ink.KEY)]
    return [*keys, (" to shrink SSE. ", Ink.TEXT), ("s", Ink.KEY), (" finds the best.", Ink.TEXT)]


def steps(context: Context) -> list[Span]:
    fit, index, notches = context.fit, context.session.coefficient, context.look.notches
    name = f"{fit.names[index]} " * (fit.slope_count > 1)
    lift = f"  ↑↓ {number(step_size(fit, 0, notches))}" * fit.has_intercept
    return [(f"steps ←→ {name}{number(step_size(fit, index, notches))}{lift}", Ink.DIM)]


def _about_row(context: Context, row: int) -> list[Span]:
    """What a narrow data pane has no room for."""
    fit, line, data_row = context.fit, context.shown_line, context.look.selected or 0
    error, length = float(residuals(fit, line, slice(row, row + 1))[0]), score(fit, line).length
    label = f" {clipped(context.session.analysis.label(data_row), 26)}" * bool(context.session.analysis.labels)
    share = percent((error / length) ** 2 if length else 0.0, 1)
    return [
        (f"◉ row {data_row + 1:,}{label}", Ink.SELECTED),
        (f" · resid² {errors.sse_text(fit, abs(error))}, {share} of SSE", Ink.TEXT),
    ]
