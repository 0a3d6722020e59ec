"""The cached part of a plot: axes, ticks and points. This is the only importer of plotext.

plotext has one global figure, so only the main thread may call this module. It aborts the process on a NaN, and
allocates without bound for a point out of view, so it is only ever given cell positions inside the plot.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

import numpy as np
import plotext
from textual.geometry import Size

from linreg_core.plotdata.point_grid import PointGrid
from linreg_core.plotdata.weight_classes import LIGHT
from linreg_core.support.arrays import Ints, Rows
from tui.drawing.canvas import SPACE, Canvas
from tui.drawing.palette import DENSITIES, GROUP_GLYPHS, GROUP_INKS, Ink, Paper
from tui.drawing.plotting.overlay import braille
from tui.drawing.plotting.plot import DOTS_ACROSS, DOTS_DOWN, Plot

DENSITY_GLYPHS = "░░▒▒▓▓"  # for each of the papers
LONE_POINTS = 2  # a cell with no more than these shows them, even in a shaded plot
WEIGHT_GLYPHS = "·•●"  # light to heavy
FEW_POINTS = 120  # up to this many always get a glyph each
MarkKind = Literal["points", "many points", "dots", "density"]


@dataclass(frozen=True, eq=False)
class Marks:
    """A glyph, an ink and a paper for each cell of a plot's area."""

    codes: Ints
    inks: Ints
    kind: MarkKind = "points"
    papers: Ints | Paper = Paper.BASE

    @property
    def has_glyphs(self) -> bool:
        return self.kind in ("points", "many points")


def _by_cell(dots: Ints, plot: Plot) -> Ints:
    split = dots.reshape(plot.rows, DOTS_DOWN, plot.columns, DOTS_ACROSS)
    return split.swapaxes(1, 2).reshape(plot.rows, plot.columns, -1)


def marks_for(grid: PointGrid, plot: Plot, group_of: Callable[[Rows], Ints] | None = None) -> Marks:
    """Few points get a glyph each, more get a braille dot each, and overplotted ones are shaded by density."""
    counts = _by_cell(grid.counts, plot).sum(axis=2)
    occupied = counts > 0
    groups = np.zeros(counts.shape, int)
    if group_of:
        # Each cell takes the group of one of its own rows, which favours neither the first group nor the last.
        members = _by_cell(grid.rows, plot)[occupied]
        choice = np.where(members >= 0, members % 1009 * 641 % 1009, -1).argmax(axis=1)
        groups[occupied] = group_of(members[np.arange(len(members)), choice])
    inks = np.where(groups < 0, Ink.DIM, np.array(GROUP_INKS)[groups % len(GROUP_INKS)])
    total, cells = int(counts.sum()), int(occupied.sum())
    if group_of or total <= max(counts.size / 4, min(FEW_POINTS, counts.size / 3)):  # or a small panel is a blot
        glyphs = np.array([*map(ord, GROUP_GLYPHS), ord("·")])
        return Marks(
            np.where(occupied, glyphs[np.where(groups < 0, -1, groups % len(GROUP_GLYPHS))], SPACE),
            inks,
            "points" if total <= FEW_POINTS else "many points",
        )
    dots = np.where(occupied, braille(grid.counts > 0), SPACE)
    if total <= max(4 * cells, FEW_POINTS):
        return Marks(dots, inks, "dots")
    # By the square root, so that both dense and sparse areas show.
    levels = np.minimum(np.sqrt(counts / counts.max()) * DENSITIES, DENSITIES - 1).astype(int)
    shaded = counts > LONE_POINTS
    codes = np.where(shaded, np.array([*map(ord, DENSITY_GLYPHS)])[levels], dots)
    papers = np.where(shaded, Paper.DENSITY + levels, Paper.BASE)
    return Marks(codes, np.where(shaded | ~occupied, Ink.DENSITY, inks), "density", papers)


def with_weights(marks: Marks, grid: PointGrid, plot: Plot, class_of: Callable[[Rows], Ints], sized: bool) -> Marks:
    """Dims each cell whose points are all light. If `sized`, a cell with a glyph shows its heaviest point's class."""
    if marks.kind == "density":
        return marks
    dots = np.full(grid.rows.shape, LIGHT)
    dots[grid.rows >= 0] = class_of(grid.rows[grid.rows >= 0])
    classes, codes = _by_cell(dots, plot).max(axis=2), marks.codes
    occupied = codes != SPACE
    if sized and marks.has_glyphs:
        codes = np.where(occupied, np.array([*map(ord, WEIGHT_GLYPHS)])[classes], SPACE)
    return Marks(codes, np.where(occupied & (classes == LIGHT), Ink.DIM, marks.inks), marks.kind)


def bar_marks(counts: Ints, plot: Plot) -> Marks:
    """A bar for each column of cells, in eighths of a cell. A count above zero always shows."""
    eighths = np.ceil(counts / plot.window.top * plot.rows * 8).astype(int)
    fill = np.clip(eighths - 8 * np.arange(plot.rows)[::-1, None], 0, 8)
    return Marks(np.array([*map(ord, " ▁▂▃▄▅▆▇█")])[fill], np.full(fill.shape, Ink.POINT))


def axes_layer(plot: Plot) -> Canvas:
    """With no points. The same ticks often come again, as when a histogram grows."""
    window = plot.window if plot.y_ticks else plot.window._replace(bottom=0.0, top=1.0)
    return _axes(replace(plot, window=window)).copy()


@lru_cache(maxsize=16)
def _axes(plot: Plot) -> Canvas:
    return static_layer(plot)


def static_layer(plot: Plot, marks: Marks | None = None) -> Canvas:
    figure = plotext.figure
    plotext.terminal.limit(False, False)
    figure.clear()
    size = Size(plot.margin + plot.columns, plot.rows + 2)
    figure.plot_size(*size)
    figure.axes(False, axis="x", side="upper")
    figure.axes(False, axis="y", side="right")
    x_ticks = {min(int(plot.across(x)) // DOTS_ACROSS, plot.columns - 1) + 0.5: label for x, label in plot.x_ticks}
    y_ticks = {
        max(plot.rows - int(plot.down(y)) // DOTS_DOWN, 1) - 0.5: label.rjust(plot.margin - 1)
        for y, label in plot.y_ticks
    }
    for axis, length, labels in (("x", plot.columns, x_ticks), ("y", plot.rows, y_ticks)):
        figure.ruler(axis).lim(0, length).alignment(lim="edge").ticks(list(labels), list(labels.values()))
    # Without a signal plotext would leave the ticks out.
    figure.draw(figure.signal([0.5], [0.5], marker=" "))
    if marks:
        for code in sorted(set(marks.codes[marks.codes != SPACE].tolist())):
            down, across = np.nonzero(marks.codes == code)
            figure.draw(figure.signal((across + 0.5).tolist(), (plot.rows - 0.5 - down).tolist(), marker=chr(code)))
    canvas = Canvas.blank(size)
    for row, line in enumerate(figure.build().string(colorless=True).splitlines()):
        canvas.text(0, row, line, Ink.DIM)
    canvas.inks[: plot.rows, plot.margin - 1] = canvas.inks[plot.rows] = Ink.FRAME
    if marks:
        area = plot.area(canvas)
        area.inks[:], area.papers[:] = marks.inks, marks.papers
    return canvas
