"""Residuals on the scatter: every row's where there is room, and otherwise those of a sample of outer points."""

from typing import NamedTuple

import numpy as np

from linreg_core.plotdata.point_grid import PointGrid
from linreg_core.plotdata.projection import Projection
from linreg_core.support.arrays import Floats, Ints, Mask
from tui.drawing.canvas import SPACE, Canvas
from tui.drawing.palette import Ink
from tui.drawing.plotting.overlay import Overlay
from tui.drawing.plotting.plot import DOTS_ACROSS, DOTS_DOWN, Plot
from tui.drawing.plotting.static_layer import Marks

ALWAYS_DRAWN = 64  # rows
COLUMNS_APART = 4  # of a sample's segments


class Ends(NamedTuple):
    """The points whose residuals are drawn, in dots."""

    across: Ints
    down: Floats
    groups: Ints
    is_sample: bool


def ends_of(shown: Projection, plot: Plot, grid: PointGrid) -> Ends:
    is_sample = shown.fit.n > max(ALWAYS_DRAWN, plot.columns * 3 // 4)
    rows = grid.outer_rows(COLUMNS_APART * DOTS_ACROSS) if is_sample else np.arange(shown.fit.n)
    x, y = shown.points(rows)
    across = np.floor(plot.across(x))
    seen = (across >= 0) & (across < plot.shape[1])
    return Ends(across[seen].astype(int), np.floor(plot.down(y[seen])), shown.group_of(rows[seen]), is_sample)


def ink_over(marks: Marks) -> Ink:
    return Ink.RESIDUAL if marks.has_glyphs else Ink.SAMPLED


def draw(area: Canvas, plot: Plot, ends: Ends, heights: Floats, style: str, marks: Marks) -> None:
    """They pass behind points that have glyphs. They lie over dots and shading, with their own points picked out."""
    on_line = np.floor(plot.down(heights[ends.groups, ends.across]))
    ink, free = ink_over(marks), marks.codes == SPACE if marks.has_glyphs else None
    if style == "segments":
        segments(area, ends.across, ends.down, on_line, ink, free)
    else:
        # Dots are as wide as they are tall. Each square opens away from the line, so that it does not cross it.
        falls = not heights[0, -1] > heights[0, 0]
        far = ends.across + (on_line - ends.down) * (1 if falls else -1)
        overlay = Overlay(plot).verticals(np.append(ends.across, far), np.tile(ends.down, 2), np.tile(on_line, 2))
        overlay.horizontals(np.append(ends.down, on_line), np.tile(ends.across, 2), np.tile(far, 2))
        overlay.stamp(area, ink, free)
    if not marks.has_glyphs:
        seen = (ends.down >= 0) & (ends.down < plot.shape[0])
        area.stamp((ends.down[seen].astype(int) // DOTS_DOWN, ends.across[seen] // DOTS_ACROSS), ord("•"), ink)


def segments(area: Canvas, across: Ints, points: Floats, fitted: Floats, ink: Ink, free: Mask | None = None) -> None:
    """From beside each point's cell to the line. Positions are in dots."""
    rows, start, end = np.arange(float(area.height))[:, None], points // DOTS_DOWN, fitted // DOTS_DOWN
    down, which = (((rows - start) * (end - rows) >= 0) & (rows != start)).nonzero()
    columns = across[which] // DOTS_ACROSS
    kept = slice(None) if free is None else free[down, columns]
    area.stamp((down[kept], columns[kept]), ord("│"), ink)
