"""Six diagnostic plots of the residuals, with the selected row highlighted in each."""

from linreg_core.errors import LinregError
from linreg_core.inference.diagnostics import row_table
from linreg_core.plotdata.checks import Check, checks, histogram
from linreg_core.plotdata.point_grid import PointGrid
from linreg_core.reports.standard_errors import findings
from linreg_core.support.arrays import Ints
from linreg_core.support.numerals import number
from tui.drawing.canvas import SPACE, Canvas, Span
from tui.drawing.palette import Ink
from tui.drawing.plotting.overlay import Overlay
from tui.drawing.plotting.plot import Plot, lay_out
from tui.drawing.plotting.static_layer import marks_for
from tui.framework.cache import CANCELLED
from tui.workbench import queries
from tui.workbench.display import Display
from tui.workbench.panes import histogram as histogram_pane
from tui.workbench.panes.plot_frame import NotReady, draw_static, or_explain, ready
from tui.workbench.panes.scatter import highlight
from tui.workbench.targets import PointsArea
from tui.workbench.views.layout import around_lesson

ROOM_FOR_SIX = 18  # rows, which a lesson on a small screen does not leave
SMALL_SCREEN_CHECKS = (0, 1, 3)  # residuals, Q-Q and leverage
REMEDIES = {"hc3": "F chooses robust errors.", "hac": "If in time order, press F."}


def all_checks(display: Display) -> list[Check] | None:
    fit = display.fit
    if fit.is_exact:
        raise LinregError("The fit is perfect: there are no residuals to check.")
    return display.cache.derive("checks", (), lambda: checks(fit), queries.inference_is_heavy(display))


def draw(display: Display, canvas: Canvas) -> None:
    canvas = around_lesson(display, canvas)
    with or_explain(canvas):
        found = ready(all_checks(display))
        if alone := display.look.panel % (len(found) + 1):
            _draw_check(display, canvas, found[alone - 1], "alone")
            return
        if canvas.height >= ROOM_FOR_SIX + 2:
            canvas, below = canvas.split_top(-2)
            _draw_findings(display, below)
        grid = [(0, 1, 2), (3, 4, 5)] if canvas.height >= ROOM_FOR_SIX else [SMALL_SCREEN_CHECKS]
        hold_up: Exception | None = None  # they are worked out one at a time: together they would only compete
        for row, places in enumerate(grid):
            top, bottom = (canvas.height * k // len(grid) for k in (row, row + 1))
            for column, at in enumerate(places):
                left, right = (canvas.width * k // 3 for k in (column, column + 1))
                part = canvas.part(left, top, right - left, bottom - top)
                hold_up = _draw_check(display, part, found[at], str(at), hold_up)


def _draw_findings(display: Display, canvas: Canvas) -> None:
    found = queries.assumptions(display)
    for row, (text, remedy) in enumerate(findings(display.fit, found) if found else []):
        canvas.text(1, row, f"{text} {REMEDIES[remedy]}" if remedy else text, Ink.BAD if remedy else Ink.DIM)


def _draw_check(
    display: Display, canvas: Canvas, check: Check, place: str, hold_up: Exception | None = None
) -> Exception | None:
    """`hold_up` is why it must wait for an earlier plot. Returns why the next one must."""
    inside = canvas.box([(check.title, Ink.TITLE)], [(check.x_title, Ink.DIM)])
    if inside.height > 12:
        heading, inside = inside.split_top(1)
        heading.text(0, 0, check.y_title, Ink.DIM)
    slot = f"check {place}"
    with or_explain(inside):
        if hold_up:
            raise hold_up
        plot = (_draw_histogram if check.is_histogram else _draw_points)(display, inside, check, slot)
        if (row := queries.selected_row(display)) is not None:
            x, y = (float(values[0]) for values in check.points(slice(row, row + 1)))
            highlight(plot.area(inside), plot, x, plot.window.top / 100 if check.is_histogram else y)
    if not hold_up and display.cache.was_cancelled(slot):
        return LinregError(CANCELLED.message, CANCELLED.hint)
    return hold_up or (NotReady() if display.cache.is_working(slot) else None)


def _draw_histogram(display: Display, canvas: Canvas, check: Check, slot: str) -> Plot:
    window, total = check.extent.padded(), display.fit.n

    def count(low: float, high: float, bins: int) -> Ints:
        return ready(
            display.cache.derive(slot, (check, high, bins), lambda: histogram(check.points, total, low, high, bins))
        )

    return histogram_pane.draw(display.cache, canvas, slot, window.left, window.right, total, count)


def _draw_points(display: Display, canvas: Canvas, check: Check, slot: str) -> Plot:
    plot, total = lay_out(canvas.width, canvas.height, check.extent.padded()), display.fit.n
    grid = ready(
        display.cache.derive(slot, (check, plot), lambda: PointGrid.of(check.points, total, plot.window, plot.shape))
    )

    def draw_with_curves(part: Canvas) -> None:
        draw_static(display.cache, part, slot, plot, grid, lambda: marks_for(grid, plot))
        _draw_curves(plot.area(part), plot, check)

    display.cache.draw(f"drawn {slot}", (plot, grid), canvas, draw_with_curves)
    plot.area(canvas).mark(PointsArea(grid))
    return plot


def _draw_curves(area: Canvas, plot: Plot, check: Check) -> None:
    overlay = Overlay(plot)
    for guide in check.guides:
        overlay.path(*guide)
    free = (area.codes == SPACE) | (area.inks == Ink.DENSITY)
    overlay.stamp(area, Ink.BAND, free)
    if check.smoother is not None:
        trend = Overlay(plot)
        trend.path(*check.smoother)
        trend.stamp(area, Ink.BEST, free)


def status(display: Display) -> list[Span]:
    if (row := queries.selected_row(display)) is not None and display.look.selected is not None:
        table = row_table(display.fit, slice(row, row + 1))
        figures = {
            "residual": table.residual,
            "std.": table.std_residual,
            "leverage": table.leverage,
            "Cook's D": table.cooks_d,
        }
        title = display.analysis.row_title(display.look.selected, 18)
        spans = [
            span
            for name, values in figures.items()
            for span in ((f"  {name} ", Ink.DIM), (number(float(values[0]), 3), Ink.TEXT))
        ]
        return [(f"◉ {title}", Ink.SELECTED), *spans]
    found = all_checks(display)
    if found and (alone := display.look.panel % (len(found) + 1)):
        return [(found[alone - 1].reading, Ink.TEXT)]
    return [("For the least-squares line. m enlarges each plot and says how to read it.", Ink.DIM)]
