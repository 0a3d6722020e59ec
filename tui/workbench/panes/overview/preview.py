"""The column under the cursor: y against it, or else its own distribution; and its summary."""

import math
from dataclasses import dataclass, replace

import numpy as np

from linreg_core.errors import LinregError
from linreg_core.lines.line import best_line
from linreg_core.model.fit import Fit
from linreg_core.overview.summary import ColumnSummary, finite
from linreg_core.overview.survey import Entry, Standing, Survey
from linreg_core.overview.trial import trial_projection
from linreg_core.plotdata.point_grid import PointGrid, Window
from linreg_core.plotdata.strips import StripProjection
from linreg_core.reports.overview import figure_cells, levels_text, reason
from linreg_core.support.arrays import Floats, Ints, bin_counts
from tui.drawing.canvas import SPACE, Canvas, clipped, padded, width_of
from tui.drawing.palette import Ink
from tui.drawing.plotting.plot import Plot, lay_out
from tui.drawing.plotting.static_layer import marks_for
from tui.drawing.plotting.stroke import stroke
from tui.drawing.wrap import draw_lines, plain, wrapped
from tui.workbench.display import Display
from tui.workbench.overview_queries import Listing, in_job, is_small
from tui.workbench.panes import histogram
from tui.workbench.panes.plot_frame import NotReady, draw_static, or_explain, ready

KEPT = 3  # previews: the cursor's and its neighbours'
SUMMARY_LINES = 2
SHORTEST_LEVEL = 4  # cells of a strip's label
PLOTTED = (Standing.IN_MODEL, Standing.RANKED, Standing.INFLATED, Standing.COPY)


@dataclass(frozen=True, eq=False)
class Preview:
    """Of screen size, so that the fit that it came from is freed."""

    y_title: str
    plot: Plot
    grid: PointGrid
    heights: Floats


def draw(display: Display, canvas: Canvas, listed: Listing, at: int) -> None:
    """On small data its neighbours are then drawn out of sight, so that a key finds its plot ready."""
    survey, entries = listed.survey, listed.entries
    if not is_small(display):  # one slot, so that a move cancels the reading of the last column
        _draw(display, canvas, survey, entries[at], "column")
        return
    _draw(display, canvas, survey, entries[at], f"column {at % KEPT}")

    def draw_neighbours() -> None:
        for near in (at + 1, at - 1):
            if 0 <= near < len(entries):
                _draw(display, canvas.copy(), survey, entries[near], f"column {near % KEPT}")

    if survey.is_complete:
        display.cache.prepare("columns beside", (listed, at, canvas.region), draw_neighbours)


def _draw(display: Display, canvas: Canvas, survey: Survey, entry: Entry, slot: str) -> None:
    title = clipped(survey.dataset.titled(entry.name), canvas.width - 6)
    inside = canvas.box([(title, Ink.TITLE)])
    body, below = inside.split_top(-SUMMARY_LINES)
    summary = entry.summary
    with or_explain(body):
        if summary and not summary.shape and entry.standing is not Standing.WAITING:
            raise LinregError(reason(entry))
        if summary is None or entry.standing is Standing.WAITING:
            raise NotReady
        if survey.model and entry.standing in PLOTTED:
            _draw_against_y(display, body, survey.model, entry.name, slot)
        elif summary.kind == "text":
            _draw_levels(body, summary)
        else:
            _draw_histogram(display, body, survey, summary, slot)
    if summary:
        _draw_summary(below, summary)


def _draw_against_y(display: Display, canvas: Canvas, model: Fit, name: str, slot: str) -> None:
    heading, body = canvas.split_top(1)
    size = body.width, body.height
    found = ready(in_job(display, slot, (model, name, size), lambda: _preview(model, name, *size)))
    heading.text(0, 0, found.y_title, Ink.DIM)
    marks = draw_static(display.cache, body, slot, found.plot, found, lambda: marks_for(found.grid, found.plot))
    points = marks.codes != SPACE if marks.kind == "points" else None
    stroke(found.plot.area(body), found.plot, found.heights, Ink.BEST, points)


def _preview(model: Fit, name: str, width: int, height: int) -> Preview:
    shown = trial_projection(model, name)
    dated = (shown.fit.frame.columns[name].kind == "date" and name in shown.fit.names, shown.dated[1])
    plot = lay_out(width, height, shown.extent.padded(), dated, bases=shown.scales)
    if isinstance(shown, StripProjection):
        plot = replace(plot, x_ticks=_level_ticks(shown.levels, plot.columns))
    with np.errstate(all="ignore"):
        heights = shown.curves(plot.xs)(best_line(shown.fit))
    return Preview(
        shown.axis_titles[1], plot, PointGrid.of(shown.points, shown.fit.n, plot.window, plot.shape), heights
    )


def _level_ticks(levels: list[str], columns: int) -> tuple[tuple[float, str], ...]:
    """Every level's name if there is room, and otherwise every few."""
    step = math.ceil(len(levels) * SHORTEST_LEVEL / columns)
    room = columns * step // len(levels) - 1
    return tuple((at, clipped(levels[at], room)) for at in range(step // 2, len(levels), step))


def _draw_histogram(display: Display, canvas: Canvas, survey: Survey, summary: ColumnSummary, slot: str) -> None:
    name = summary.name
    window = Window(summary.figures.min, summary.figures.max, 0.0, 1.0).padded(0.01)

    def count(low: float, high: float, bins: int) -> Ints:
        def counts() -> Ints:
            observed = survey.observed
            return bin_counts(finite(observed.column(name).numbers[observed.rows]), low, high, bins)

        return ready(in_job(display, slot, (survey, name, high, bins), counts))

    total = sum(summary.shape)
    histogram.draw(display.cache, canvas, slot, window.left, window.right, total, count, summary.kind == "date")


def _draw_levels(canvas: Canvas, summary: ColumnSummary) -> None:
    """The commonest levels, as bars."""
    most = summary.shape[0]
    name_width = min(max(width_of(level) for level, _ in summary.commonest), canvas.width // 2 - 1)
    room = canvas.width - name_width - len(f"{most:,}") - 4
    for y, (level, count) in enumerate(summary.commonest, start=1):
        bar = "▇" * math.ceil(room * count / most)
        canvas.spans(1, y, [(f"{padded(level, name_width)} ", Ink.TEXT), (bar, Ink.POINT), (f" {count:,}", Ink.DIM)])


def _draw_summary(canvas: Canvas, summary: ColumnSummary) -> None:
    if summary.kind == "text" or not summary.shape:
        draw_lines(canvas, plain(wrapped(levels_text(summary), canvas.width - 2), Ink.DIM))
        return
    cells = figure_cells(summary, 3 if canvas.width < 40 else 4)
    lines = [[("range ", Ink.DIM), (cells["min"], Ink.TEXT), (" to ", Ink.DIM), (cells["max"], Ink.TEXT)], []]
    for name in ("median", "mean", "sd"):  # each on the first line with room, the lower one first
        spans = [(f"{name} ", Ink.DIM), (cells[name], Ink.TEXT)]
        for line in reversed(lines):
            added = [("  ", Ink.DIM), *spans] if line else spans
            if canvas.measure([*line, *added]) < canvas.width:
                line += added
                break
    draw_lines(canvas, lines)
