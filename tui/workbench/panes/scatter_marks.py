"""Single glyphs on the scatter: the lines' tags, the pivot, and rows set aside."""

import numpy as np

from linreg_core.plotdata.projection import Projection, ScatterProjection
from linreg_core.plotdata.strips import StripProjection
from linreg_core.support.arrays import Floats
from tui.drawing.canvas import Canvas
from tui.drawing.palette import GROUP_GLYPHS, GROUP_INKS, Ink
from tui.drawing.plotting.overlay import mark
from tui.drawing.plotting.plot import DOTS_ACROSS, DOTS_DOWN, Plot
from tui.workbench.display import Display
from tui.workbench.panes.lines import Shown


def _tag(area: Canvas, plot: Plot, heights: Floats, tag: str, ink: Ink, place: int) -> None:
    """Names a line on the line itself, some cells in from the right so that tags do not collide."""
    down = plot.down(heights)[::DOTS_ACROSS]
    columns = np.flatnonzero((down >= 0) & (down < plot.shape[0]))
    if len(columns):
        column = int(columns[max(len(columns) - 1 - 2 * place, 0)])
        area.text(column, int(down[column]) // DOTS_DOWN, tag, ink)
    elif np.isfinite(down).any():
        is_above = np.nanmin(down) < 0
        row = 0 if is_above else plot.rows - 1
        area.text(max(plot.columns - 3 * place, 0), row, f"{tag}{'▲' if is_above else '▼'}", ink)


def draw_tags(area: Canvas, plot: Plot, lines: list[Shown], heights: list[Floats], ink: Ink) -> None:
    """`heights` has those of each line, and `ink` is the first line's."""
    for group, row in enumerate(heights[0] if len(heights[0]) > 1 else ()):
        _tag(area, plot, row, GROUP_GLYPHS[group], GROUP_INKS[group % len(GROUP_INKS)], 0)
    # Where the line is out of view, an arrow at the edge says which way it went.
    down = plot.down(heights[0][0])[::DOTS_ACROSS]
    for outside, edge, arrow in ((down < 0, 0, "▲"), (down >= plot.shape[0], plot.rows - 1, "▼")):
        if len(columns := outside.nonzero()[0]) > 1:
            area.text(int(columns[len(columns) // 2]), edge, arrow, ink)
    for place, each in enumerate(lines[1:], start=1):
        if each.kind == "pin" or each.line != lines[0].line:
            _tag(area, plot, heights[place][0], each.tag, each.ink, place)


def draw_set_aside(display: Display, area: Canvas, plot: Plot, shown: Projection) -> None:
    if isinstance(shown, ScatterProjection | StripProjection) and (aside := display.work.question.what_if.aside):
        for x, y in zip(*shown.original_positions(list(aside)), strict=True):
            mark(area, plot, x, y, "×", Ink.DIM)


def draw_pivot(display: Display, area: Canvas, plot: Plot, shown: Projection) -> None:
    pivot = shown.pivot_x if display.look.about_mean and display.fit.has_intercept else 0.0
    if display.has_controls and pivot is not None and len(shown.groups) == 1 and not isinstance(shown, StripProjection):
        with np.errstate(all="ignore"):
            at_pivot = display.cache.keep("pivot", (shown, pivot), lambda: shown.curves(np.array([pivot])))
            height = float(at_pivot(display.shown_line)[0, 0])
        if plot.window.left <= pivot <= plot.window.right:
            mark(area, plot, pivot, height, "✛", Ink.TITLE)
        else:
            is_left = pivot < plot.window.left
            area.text(0 if is_left else plot.columns - 2, plot.rows - 1, "◀✛" if is_left else "✛▶", Ink.TITLE)
