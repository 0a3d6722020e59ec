"""The scatter, with the lines, their residuals, bands and marks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import cycle

import numpy as np

from linreg_core.lines.line import Line
from linreg_core.plotdata.point_grid import PointGrid
from linreg_core.plotdata.projection import Curves, Projection, ScatterProjection
from linreg_core.plotdata.weight_classes import weight_classes
from linreg_core.reports.original_units import original_equation
from linreg_core.reports.sentences import equation, level_name
from linreg_core.support.arrays import Floats, Mask
from tui.drawing.canvas import SPACE, Canvas, Span, clipped, width_of
from tui.drawing.palette import GROUP_GLYPHS, GROUP_INKS, Ink, Paper
from tui.drawing.plotting.overlay import Overlay, mark
from tui.drawing.plotting.plot import DOTS_ACROSS, DOTS_DOWN, Plot, lay_out
from tui.drawing.plotting.static_layer import FEW_POINTS, WEIGHT_GLYPHS, MarkKind, Marks, marks_for, with_weights
from tui.workbench import queries
from tui.workbench.display import Display
from tui.workbench.panes import residuals
from tui.workbench.panes.lines import Shown, shown_lines
from tui.workbench.panes.plot_frame import NotReady, draw_static, or_explain, ready
from tui.workbench.panes.prediction import draw_bands, draw_prediction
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
    kind: MarkKind
    empty: Mask  # the cells without a point

    def heights(self, line: Line | Floats) -> Floats:
        """A row for each group; given several lines, for each group of each."""
        with np.errstate(all="ignore"):
            return self.curves(line)

    def draw_line(self, line: Line | Floats, ink: Ink, dash: int = 0) -> None:
        """The line is drawn behind the points if they are few, and over them if they are many."""
        Overlay(self.plot).curves(self.heights(line), dash).stamp(
            self.area, ink, self.empty if self.kind == "points" else None
        )


def draw_points(
    display: Display,
    canvas: Canvas,
    title: list[Span],
    legend: list[list[Span]],
    then: Callable[[Scatter], None],
    border: Ink = Ink.FRAME,
) -> None:
    """The box, axes and points, with `then` called to draw over them."""
    shown = queries.projection(display)
    x_title, y_title = shown.axis_titles
    inside = canvas.box(title, [(clipped(x_title, canvas.width - 8), Ink.DIM)], border)
    heading, body = inside.split_top(1)
    with or_explain(body):
        groups = ready(queries.grouping(display))
        weights = display.fit.frame.weights
        is_sized = groups.of is None and display.fit.n <= FEW_POINTS
        weight_key = [_WEIGHT_KEY if is_sized else [("dim: low weight", Ink.DIM)]] if weights else []
        _draw_legend(heading, y_title, legend, groups.levels, weight_key)
        plot = lay_out(body.width, body.height, ready(queries.window(display)), shown.dated, bases=shown.log_bases)
        slot = f"grid {display.look.view}"
        grid = _grid(display, slot, shown, plot)

        def make_marks() -> Marks:
            marks = marks_for(grid, plot, groups.of)
            if weights:
                return with_weights(marks, grid, plot, partial(weight_classes, weights), sized=groups.of is None)
            return marks

        marks = draw_static(display.cache, body, slot, plot, (grid, groups), make_marks)
        assert marks is not None
        curves = display.cache.keep(f"curves {slot}", (shown, plot), lambda: shown.curves(plot.xs))
        then(Scatter(plot.area(body), plot, shown, grid, curves, marks.kind, marks.codes == SPACE))


def _grid(display: Display, slot: str, shown: Projection, plot: Plot) -> PointGrid:
    """A pin or a zoom changes the plot's shape. On large data the last grid is rescaled until the next is ready."""

    def reduce() -> tuple[Projection, Plot, PointGrid]:
        group_of = shown.group_of if len(shown.groups) > 1 else None
        return (
            shown,
            plot,
            PointGrid.of(shown.points, shown.fit.n, plot.window, plot.shape, group_of, len(shown.groups)),
        )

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

    title_width = min(heading.width // 4, width_of(y_title))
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

    def over(scatter: Scatter) -> None:
        yours = scatter.heights(lines[0].line)
        residuals.draw(scatter.area, scatter.plot, scatter.grid, yours, look.residuals, scatter.empty)
        if has_bands and isinstance(scatter.projection, ScatterProjection):
            draw_bands(display, scatter.area, scatter.plot, scatter.projection, scatter.empty)
        for each in reversed(lines[1:]):
            scatter.draw_line(each.line, each.ink, dash=0 if each.kind == "optimum" else 3)
        _draw_yours(scatter, lines, yours)
        if look.residuals != "off" and scatter.kind in ("points", "many points"):
            residuals.mark_fitted(scatter.area, scatter.plot, scatter.grid, yours, scatter.empty)
        _draw_marks(display, scatter, lines)
        draw_prediction(display, scatter.area, scatter.plot)
        scatter.area.mark(ScatterArea(scatter.plot, scatter.grid, scatter.projection))

    title = equation(display.fit, display.shown_line, 7 if canvas.width > 44 and display.fit.rank < 3 else 4)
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


def _draw_yours(scatter: Scatter, lines: list[Shown], heights: Floats) -> None:
    at_optimum = any(each.kind == "optimum" and each.line == lines[0].line for each in lines)
    scatter.draw_line(lines[0].line, Ink.BEST if at_optimum else Ink.YOURS)
    for group, row in enumerate(heights if len(heights) > 1 else ()):
        _tag(scatter, row, GROUP_GLYPHS[group], GROUP_INKS[group % len(GROUP_INKS)], 0)
    # Where the line is out of view, an arrow at the edge says which way it went.
    down = scatter.plot.down(heights[0])[::DOTS_ACROSS]
    for outside, row, arrow in ((down < 0, 0, "▲"), (down >= scatter.plot.shape[0], scatter.plot.rows - 1, "▼")):
        if len(columns := np.flatnonzero(outside)) > 1:
            scatter.area.text(int(columns[len(columns) // 2]), row, arrow, Ink.YOURS)


def _tag(scatter: Scatter, heights: Floats, tag: str, ink: Ink, place: int) -> None:
    """Names a line on the line itself, some cells in from the right so that tags do not collide."""
    down = scatter.plot.down(heights)[::DOTS_ACROSS]
    columns = np.flatnonzero((down >= 0) & (down < scatter.plot.shape[0]))
    if len(columns):
        column = int(columns[max(len(columns) - 1 - 2 * place, 0)])
        scatter.area.text(column, int(down[column]) // DOTS_DOWN, tag, ink)
    elif np.isfinite(down).any():
        is_above = np.nanmin(down) < 0
        row = 0 if is_above else scatter.plot.rows - 1
        scatter.area.text(max(scatter.plot.columns - 3 * place, 0), row, f"{tag}{'▲' if is_above else '▼'}", ink)


def _draw_marks(display: Display, scatter: Scatter, lines: list[Shown]) -> None:
    area, plot, shown = scatter.area, scatter.plot, scatter.projection
    for place, each in enumerate(lines[1:], start=1):
        _tag(scatter, scatter.heights(each.line)[0], each.tag, each.ink, place)
    if isinstance(shown, ScatterProjection) and (aside := display.work.question.what_if.aside):
        for x, y in zip(*shown.original_positions(list(aside)), strict=True):
            mark(area, plot, x, y, "×", Ink.DIM)
    pivot = shown.pivot_x if display.look.about_mean and display.fit.has_intercept else 0.0
    if pivot is not None and len(shown.groups) == 1:
        with np.errstate(all="ignore"):
            height = float(shown.curves(np.array([pivot]))(lines[0].line)[0, 0])
        if plot.window.left <= pivot <= plot.window.right:
            mark(area, plot, pivot, height, "✛", Ink.TITLE)
        else:
            is_left = pivot < plot.window.left
            area.text(0 if is_left else plot.columns - 2, plot.rows - 1, "◀✛" if is_left else "✛▶", Ink.TITLE)
    if (row := queries.selected_row(display)) is not None:
        x, y = (float(values[0]) for values in shown.points(slice(row, row + 1)))
        column = np.floor(plot.across(np.array([x])))
        fitted = scatter.heights(lines[0].line)[
            shown.group_of(slice(row, row + 1))[0], np.clip(column, 0, plot.shape[1] - 1).astype(int)
        ]
        Overlay(plot).verticals(column, plot.down(np.array([y])), plot.down(fitted)).stamp(area, Ink.SELECTED)
        highlight(area, plot, x, y)


def highlight(area: Canvas, plot: Plot, x: float, y: float) -> None:
    mark(area, plot, x, y, "◉", Ink.SELECTED)
    if cell := plot.cell(x, y):
        area.papers[cell[1], cell[0]] = Paper.HIGHLIGHT
