"""The scatter, with the lines, their residuals, bands and marks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import cycle

import numpy as np

from linreg_core.lines.line import Line
from linreg_core.plotdata.point_grid import PointGrid
from linreg_core.plotdata.projection import Curves, Projection, ScatterProjection
from linreg_core.plotdata.strips import StripProjection
from linreg_core.plotdata.weight_classes import weight_classes
from linreg_core.reports.original_units import original_equation
from linreg_core.reports.sentences import equation, level_name
from linreg_core.support.arrays import Floats, Mask
from tui.drawing.canvas import SPACE, Canvas, Span, clipped, width_of
from tui.drawing.palette import GROUP_GLYPHS, GROUP_INKS, LINE_PAPERS, Ink, Paper
from tui.drawing.plotting.overlay import Overlay, mark
from tui.drawing.plotting.plot import Plot, lay_out
from tui.drawing.plotting.static_layer import WEIGHT_GLYPHS, Marks, marks_for, with_weights
from tui.drawing.plotting.stroke import stroke
from tui.workbench import queries
from tui.workbench.display import Display
from tui.workbench.panes import residuals, strips
from tui.workbench.panes.lines import shown_lines
from tui.workbench.panes.plot_frame import NotReady, draw_static, or_explain, ready
from tui.workbench.panes.prediction import draw_bands, draw_prediction
from tui.workbench.panes.scatter_marks import draw_pivot, draw_set_aside, draw_tags
from tui.workbench.targets import ScatterArea

_WEIGHT_KEY: list[Span] = [(WEIGHT_GLYPHS[:0:-1], Ink.POINT), (f"{WEIGHT_GLYPHS[0]} weight", Ink.DIM)]


@dataclass(frozen=True, eq=False)
class Scatter:
    """A scatter plot whose points are drawn, ready for lines to be drawn over it."""

    area: Canvas
    plot: Plot
    projection: Projection
    grid: PointGrid
    curves: Curves
    marks: Marks
    empty: Mask  # the cells without a point

    def heights(self, line: Line | Floats) -> Floats:
        """A row for each group; given several lines, for each group of each."""
        with np.errstate(all="ignore"):
            return self.curves(line)

    def draw_line(self, line: Line | Floats, ink: Ink, dash: int = 0) -> None:
        """A fine line, behind the points if they are few, and over them if they are many."""
        Overlay(self.plot).curves(self.heights(line), dash).stamp(
            self.area, ink, self.empty if self.marks.kind == "points" else None
        )

    def draw_solid(self, line: Line | Floats, ink: Ink) -> Mask:
        """The main line, over everything but a few points. Returns its cells."""
        points = ~self.empty if self.marks.kind == "points" else None
        return stroke(self.area, self.plot, self.heights(line), ink, points)


def draw_points(
    display: Display,
    canvas: Canvas,
    title: list[Span],
    legend: list[list[Span]],
    then: Callable[[Scatter], list[list[Span]] | None],
    border: Ink = Ink.FRAME,
) -> None:
    """The box, axes and points, with `then` called to draw over them. It may return more entries for the legend."""
    shown = queries.projection(display)
    x_title, y_title = shown.axis_titles
    heading, body = canvas.box(title, [], border).split_top(1)
    with or_explain(body):
        groups, weights = ready(queries.grouping(display)), display.fit.frame.weights
        window, levels = ready(queries.window(display)), 0
        if isinstance(shown, StripProjection):
            window, levels = strips.page_of(display, shown, window, body.width), len(shown.levels)
        plot = lay_out(body.width, body.height, window, shown.dated, bases=shown.scales, strips=levels)
        slot = f"grid {display.look.view}"
        grid = _grid(display, slot, shown, plot)

        def make_marks() -> Marks:
            marks = marks_for(grid, plot, groups.of)
            if weights:
                return with_weights(marks, grid, plot, partial(weight_classes, weights), sized=groups.of is None)
            return marks

        marks = draw_static(display.cache, body, slot, plot, (grid, groups), make_marks)
        if isinstance(shown, StripProjection):
            strips.draw_names(display, shown, body, plot)
            x_title += strips.in_view(shown, plot)
        curves = display.cache.keep(f"curves {slot}", (shown, plot), lambda: shown.curves(plot.xs))
        keys = then(Scatter(plot.area(body), plot, shown, grid, curves, marks, marks.codes == SPACE)) or []
        if weights and marks.kind != "density":
            keys.append(_WEIGHT_KEY if groups.of is None and marks.has_glyphs else [("dim: low weight", Ink.DIM)])
        _draw_legend(heading, y_title, legend, groups.levels, keys)
    canvas.footer([(clipped(x_title, canvas.width - 8), Ink.DIM)], border)


def _grid(display: Display, slot: str, shown: Projection, plot: Plot) -> PointGrid:
    """A pin or a zoom changes the plot's shape. On large data the last grid is rescaled until the next is ready."""

    def reduce() -> tuple[Projection, Plot, PointGrid]:
        return shown, plot, PointGrid.of(shown.points, shown.fit.n, plot.window, plot.shape)

    made_of, made_for, grid = ready(display.cache.derive(slot, (shown, plot), reduce, stale=True))
    if made_for == plot and made_of is shown:
        return grid
    if made_of is not shown:
        raise NotReady
    return display.cache.keep(
        f"rescaled {slot}", (grid, plot), lambda: grid.redrawn(made_for.window, plot.window, plot.shape)
    )


def _draw_legend(
    heading: Canvas, y_title: str, lines: list[list[Span]], levels: list[str], extra: list[list[Span]]
) -> None:
    """The longest legend that fits. The lines lose their names first, since the table below has them too."""

    def groups(longest: int) -> list[list[Span]]:
        marks = zip(GROUP_GLYPHS, cycle(GROUP_INKS), levels, strict=False)
        return [[(glyph, ink), (f" {clipped(level, longest)}", Ink.DIM)] for glyph, ink, level in marks]

    title_width = min(heading.width // (4 if levels else 2), width_of(y_title))
    unnamed = [entry[:1] for entry in lines] + groups(12)
    for entries in (lines + groups(12) + extra, unnamed + extra, unnamed, groups(12), groups(5), groups(2)):
        spans = [span for entry in entries for span in (("  ", Ink.DIM), *entry)]
        if heading.measure(spans) + title_width <= heading.width:
            break
    end = heading.text(0, 0, clipped(y_title, max(heading.width - heading.measure(spans), title_width)), Ink.DIM)
    heading.split_left(end)[1].right(0, spans)


def draw(display: Display, canvas: Canvas) -> None:
    lines, look = shown_lines(display), display.look
    has_bands = look.bands and not display.hides_answer and display.analysis.direct is not None
    legend: list[list[Span]] = [
        [(f"{each.glyph} {each.name}", each.ink)]
        if each.kind == "pin"
        else [(each.glyph, each.ink), (f" {each.name}", Ink.DIM)]
        for each in lines
        if len(lines) > 1
    ]
    if has_bands and (direct := display.analysis.direct):
        case = "⠂⠂ new case" if direct.has_case_band else "new case: w unknown"
        legend += [[(f"⠒⠒ {level_name(look.level)} mean", Ink.BAND)], [(case, Ink.BAND)]]

    if factor := queries.strips(display):
        legend += strips.legend(display, factor)

    def over(scatter: Scatter) -> list[list[Span]]:
        area, plot, yours = scatter.area, scatter.plot, scatter.heights(lines[0].line)
        if has_bands and isinstance(scatter.projection, ScatterProjection):
            free = scatter.empty | (scatter.marks.kind != "points")
            draw_bands(display, area, plot, scatter.projection, free)
        keys = _draw_residuals(display, scatter, yours) if look.residuals != "off" else []
        twins = [each for each in lines if each.line == lines[0].line]
        for each in reversed(lines):
            if each not in twins:
                scatter.draw_line(each.line, each.ink, dash=0 if each.kind == "optimum" else 3)
        if point := _selected_point(display, scatter):
            _draw_selected_residual(scatter, yours, *point)
        ink = Ink.BEST if any(each.kind == "optimum" for each in twins) else Ink.YOURS
        covered = scatter.draw_solid(lines[0].line, ink)
        drawn = area.codes.copy()
        draw_tags(area, plot, lines, [yours, *(scatter.heights(each.line) for each in lines[1:])], ink)
        draw_set_aside(display, area, plot, scatter.projection)
        draw_pivot(display, area, plot, scatter.projection)
        draw_prediction(display, area, plot)
        # A mark that falls on the line is cut out of it, so that the line stays whole.
        on_line = covered & (area.codes != drawn)
        area.inks[on_line], area.papers[on_line] = Ink.CUT_OUT, LINE_PAPERS[ink]
        if factor:
            strips.draw_intervals(display, factor, area, plot)
        if point:
            highlight(area, plot, *point[:2])
        area.mark(ScatterArea(plot, scatter.grid, scatter.projection))
        return keys

    title = equation(display.fit, display.shown_line, 7 if canvas.width > 44 and display.fit.rank < 3 else 4)
    if factor and width_of(title) > canvas.width - 4:
        title = f"{'A' if factor.response_plot else 'An adjusted'} mean for each {factor.titles[0]}"
    draw_points(
        display, canvas, [(title, Ink.YOURS)], legend, over, Ink.KEY if look.mode in ("pan", "point") else Ink.FRAME
    )
    _draw_original_equation(display, canvas)


def _draw_original_equation(display: Display, canvas: Canvas) -> None:
    """At the left of the lower border, if the title of x leaves room."""
    room = canvas.width - width_of(queries.projection(display).axis_titles[0]) - 8
    for digits, names_y in ((4, True), (3, True), (3, False)):
        law = original_equation(display.fit, display.shown_line, digits, names_y)
        if not law:
            return
        if width_of(law) <= room:
            canvas.text(1, canvas.height - 1, f" {law} ", Ink.YOURS)
            return


def _draw_residuals(display: Display, scatter: Scatter, heights: Floats) -> list[list[Span]]:
    """Returns the legend's entry, if they are a sample."""
    area, plot, grid = scatter.area, scatter.plot, scatter.grid
    ends = display.cache.keep("residuals", (grid, plot), lambda: residuals.ends_of(scatter.projection, plot, grid))
    residuals.draw(area, plot, ends, heights, display.look.residuals, scatter.marks)
    return (
        [[("│", residuals.ink_over(scatter.marks)), (f" {len(ends.across)} of the residuals", Ink.DIM)]]
        if ends.is_sample
        else []
    )


def _selected_point(display: Display, scatter: Scatter) -> tuple[float, float, int] | None:
    """Its x, y and group."""
    if (row := queries.selected_row(display)) is None:
        return None
    rows = slice(row, row + 1)
    x, y = scatter.projection.points(rows)
    return float(x[0]), float(y[0]), int(scatter.projection.group_of(rows)[0])


def _draw_selected_residual(scatter: Scatter, heights: Floats, x: float, y: float, group: int) -> None:
    plot = scatter.plot
    if 0 <= (across := plot.across([x]))[0] < plot.shape[1]:
        column = across.astype(int)
        residuals.segments(scatter.area, column, plot.down([y]), plot.down(heights[group, column]), Ink.SELECTED)


def highlight(area: Canvas, plot: Plot, x: float, y: float) -> None:
    mark(area, plot, x, y, "◉", Ink.SELECTED)
    if cell := plot.cell(x, y):
        area.papers[cell[1], cell[0]] = Paper.HIGHLIGHT
