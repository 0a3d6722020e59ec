"""Residuals on the scatter, from each column's outermost points."""

import numpy as np

from linreg_core.plotdata.point_grid import PointGrid
from linreg_core.support.arrays import Floats, Mask
from tui.drawing.canvas import Canvas
from tui.drawing.palette import Ink
from tui.drawing.plotting.overlay import Overlay
from tui.drawing.plotting.plot import DOTS_ACROSS, DOTS_DOWN, Plot

MAX_SQUARES = 80
MAX_SEGMENTS = 0.4  # of the columns of dots; more would paint a solid wall


def draw(area: Canvas, plot: Plot, grid: PointGrid, heights: Floats, style: str, free: Mask) -> None:
    if style == "off":
        return
    line, overlay = np.floor(plot.down(heights)), Overlay(plot)
    groups, columns = np.nonzero(grid.first <= grid.last)
    if style == "segments":
        if len(set(columns.tolist())) > MAX_SEGMENTS * plot.shape[1]:
            groups, columns = groups[columns % 4 == 0], columns[columns % 4 == 0]
        on_line = line[groups, columns]
        overlay.verticals(
            columns, np.minimum(grid.first[groups, columns], on_line), np.maximum(grid.last[groups, columns], on_line)
        )
    else:
        rows, across = np.nonzero(grid.counts)
        if len(heights) > 1 or len(rows) > MAX_SQUARES:
            some = slice(None, None, len(columns) * 4 // MAX_SQUARES + 1)
            groups, columns = groups[some], columns[some]
            rows, across = (np.append(grid.first[groups, columns], grid.last[groups, columns]), np.tile(columns, 2))
            on_line = np.tile(line[groups, columns], 2)
        else:
            on_line = line[0, across]
        # Dots are as wide as they are tall. Each square opens away from the line, so that it does not cross it.
        falls = line[0, -1] >= line[0, 0]
        far = across + (on_line - rows) * (1 if falls else -1)
        overlay.verticals(np.append(across, far), np.tile(rows, 2), np.tile(on_line, 2))
        overlay.horizontals(np.append(rows, on_line), np.tile(across, 2), np.tile(far, 2))
    overlay.stamp(area, Ink.RESIDUAL, free)


def mark_fitted(area: Canvas, plot: Plot, grid: PointGrid, heights: Floats, free: Mask) -> None:
    """A ring on the line at each fitted value, unless there are so many that they would hide the line."""
    groups, columns = np.nonzero(grid.first <= grid.last)
    down = plot.down(heights[groups, columns])
    inside = (down >= 0) & (down < plot.shape[0])
    cells = (down[inside].astype(int) // DOTS_DOWN, columns[inside] // DOTS_ACROSS)
    if len(set(cells[1].tolist())) <= 0.55 * plot.columns:
        shown = free[cells]
        area.codes[cells[0][shown], cells[1][shown]] = ord("∘")
