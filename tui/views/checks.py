"""Six plots of the residuals, with the selected row lit in each."""

from linreg_core.arrays import Ints
from linreg_core.errors import LinregError
from linreg_core.model.checks import Check, checks, histogram
from linreg_core.model.cloud import Cloud
from linreg_core.model.diagnostics import row_table
from linreg_core.numerals import number
from tui import derived
from tui.context import Context
from tui.drawing.canvas import SPACE, Canvas, Span, clipped
from tui.drawing.palette import Ink
from tui.panes import histogram as histogram_pane
from tui.panes.frame import draw_still, or_explain, ready, select_nearest
from tui.panes.scatter import highlight
from tui.plotting.plot import Plot, lay_out
from tui.plotting.still import marks_for
from tui.plotting.strokes import Strokes
from tui.scene import Pointer
from tui.views.layout import around_lesson

ROOM_FOR_SIX = 18  # rows, which a lesson on a small screen does not leave
MOST_TELLING = (0, 1, 3)  # residuals, Q-Q and leverage


def _checks(context: Context) -> list[Check] | None:
    fit = context.fit
    if fit.is_exact:
        raise LinregError("The fit is perfect: there are no residuals to check.")
    return context.derive("checks", (), lambda: checks(fit), derived.needs_scipy_or_time(context))


def draw(context: Context, canvas: Canvas) -> None:
    canvas = around_lesson(context, canvas)
    with or_explain(canvas):
        found = ready(_checks(context))
        if alone := context.look.panel % (len(found) + 1):
            _draw_check(context, canvas, found[alone - 1], "alone")
            return
        grid = [(0, 1, 2), (3, 4, 5)] if canvas.height >= ROOM_FOR_SIX else [MOST_TELLING]
        for row, places in enumerate(grid):
            top, bottom = (canvas.height * k // len(grid) for k in (row, row + 1))
            for column, at in enumerate(places):
                left, right = (canvas.width * k // 3 for k in (column, column + 1))
                _draw_check(context, canvas.part(left, top, right - left, bottom - top), found[at], str(at))


def _draw_check(context: Context, canvas: Canvas, check: Check, place: str) -> None:
    inside = canvas.box([(check.title, Ink.TITLE)], [(check.x_title, Ink.DIM)])
    if inside.height > 12:
        heading, inside = inside.split_top(1)
        heading.text(0, 0, check.y_title, Ink.DIM)
    with or_explain(inside):
        plot = (_draw_histogram if check.is_histogram else _draw_points)(context, inside, check, f"check {place}")
        if (row := derived.selected_row(context)) is not None:
            x, y = (float(values[0]) for values in check.points(slice(row, row + 1)))
            highlight(plot.area(inside), plot, x, plot.window.top / 100 if check.is_histogram else y)


def _draw_histogram(context: Context, canvas: Canvas, check: Check, slot: str) -> Plot:
    window, total = check.extent.padded(), context.fit.n

    def count(low: float, high: float, bins: int) -> Ints:
        return ready(context.derive(slot, (check, high, bins), lambda: histogram(check.points, total, low, high, bins)))

    return histogram_pane.draw(context, canvas, slot, window.left, window.right, total, count)


def _draw_points(context: Context, canvas: Canvas, check: Check, slot: str) -> Plot:
    plot, total = lay_out(canvas.width, canvas.height, check.extent.padded()), context.fit.n
    cloud = ready(context.derive(slot, (check, plot), lambda: Cloud.of(check.points, total, plot.window, plot.shape)))
    draw_still(context, canvas, slot, plot, cloud, lambda: marks_for(cloud, plot))
    area, strokes = plot.area(canvas), Strokes(plot)
    for guide in check.guides:
        strokes.path(*guide)
    strokes.stamp(area, Ink.BAND, area.codes == SPACE)

    def pointed(pointer: Pointer) -> None:
        if pointer.kind == "down":
            select_nearest(context, cloud, pointer)

    context.on_pointer(area, pointed)
    return plot


def status(context: Context) -> list[Span]:
    if (row := derived.selected_row(context)) is not None and context.look.selected is not None:
        table = row_table(context.fit, slice(row, row + 1))
        figures = {
            "residual": table.residual,
            "std.": table.std_residual,
            "leverage": table.leverage,
            "Cook's D": table.cooks_d,
        }
        label = context.session.analysis.label(context.look.selected)
        spans = [
            span
            for name, values in figures.items()
            for span in ((f"  {name} ", Ink.DIM), (number(float(values[0]), 3), Ink.TEXT))
        ]
        return [(f"◉ {clipped(label, 18)}", Ink.SELECTED), *spans]
    found = _checks(context)
    if found and (alone := context.look.panel % (len(found) + 1)):
        return [(found[alone - 1].reading, Ink.TEXT)]
    return [("For the least-squares line. m enlarges each plot and says how to read it.", Ink.DIM)]
