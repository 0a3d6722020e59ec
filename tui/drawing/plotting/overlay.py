"""What is redrawn in each frame: lines and segments as braille dots, clipped to the plot."""

from typing import Any

import numpy as np

from linreg_core.support.arrays import Floats, Ints, Mask
from tui.drawing.canvas import Canvas
from tui.drawing.palette import Ink
from tui.drawing.plain import BRAILLE, BRAILLE_BITS
from tui.drawing.plotting.plot import DOTS_DOWN, Plot


def braille(dots: Mask) -> Ints:
    bits = dots.view(np.uint8)
    pairs = (bits[row::DOTS_DOWN] * np.tile(BRAILLE_BITS[row], dots.shape[1] // 2) for row in range(DOTS_DOWN))
    columns: Any = sum(pairs)
    patterns: Ints = (columns[:, ::2] | columns[:, 1::2]).astype(np.uint32) + BRAILLE
    return patterns


class Overlay:
    """Dots of one ink. Positions are in dots, counted from the top left, and may be far out of view or NaN."""

    def __init__(self, plot: Plot) -> None:
        self.plot = plot
        self.height, self.width = plot.shape
        self.dots = np.zeros(plot.shape, bool)

    def verticals(self, columns: Any, one_end: Floats, other_end: Floats) -> "Overlay":
        _fill_runs(self.dots, columns, one_end, other_end)
        return self

    def horizontals(self, rows: Any, one_end: Floats, other_end: Floats) -> "Overlay":
        _fill_runs(self.dots.T, rows, one_end, other_end)
        return self

    def curves(self, heights: Floats, dash: int = 0) -> "Overlay":
        """Each row of `heights` gives y at every column of dots. A dash is that many dots on, and as many off."""
        down = np.floor(self.plot.down(np.atleast_2d(heights)))
        rise = np.zeros_like(down)
        rise[:, :-1] = np.nan_to_num(np.diff(down), copy=False)
        reach = down + rise - np.sign(rise)  # up to the next column's dot, so that steep lines have no gaps
        columns = np.arange(self.width)
        if dash:
            down = np.where(columns // dash % 2, np.nan, down)
        return self.verticals(columns, down, reach)

    def path(self, xs: Floats, ys: Floats) -> "Overlay":
        """A polyline through the points."""
        points = np.array([self.plot.across(xs), self.plot.down(ys)])
        start, stride = points[:, :-1], np.diff(points)
        # Liang and Barsky's clipping: the fractions of each segment at which it enters and leaves the view.
        with np.errstate(all="ignore"):
            near, far = -start / stride, (np.array([[self.width], [self.height]]) - start) / stride
            enters = np.fmax(np.fmin(near, far).max(axis=0), 0)
            leaves = np.fmin(np.fmax(near, far).min(axis=0), 1)
            lengths = np.abs(stride).max(axis=0) * (leaves - enters)
        shown = np.flatnonzero((leaves >= enters) & np.isfinite(lengths))
        counts = lengths[shown].round(6).astype(int) + 2
        which = np.repeat(shown, counts)
        shares = concatenated_ranges(counts) / np.repeat(counts - 1, counts)
        across, down = start[:, which] + stride[:, which] * (enters[which] + shares * (leaves - enters)[which])
        across, down = across.round(6), down.round(6)
        return self.verticals(np.floor(across), down, down)

    def stamp(self, area: Canvas, ink: Ink, free: Mask | None = None) -> None:
        """`free` limits the cells that may be drawn on."""
        codes = braille(self.dots)
        drawn = codes != BRAILLE
        if free is not None:
            drawn &= free
        area.stamp(drawn, codes[drawn], ink)


def concatenated_ranges(counts: Ints) -> Ints:
    """0 to count − 1 for each count, end to end."""
    starts: Ints = (counts.cumsum() - counts).repeat(counts)
    return np.arange(len(starts)) - starts


def _fill_runs(dots: Mask, lanes: Any, one_end: Floats, other_end: Floats) -> None:
    length, width = dots.shape
    low, high = np.minimum(one_end, other_end), np.maximum(one_end, other_end)
    shown = (high >= 0) & (low < length) & (lanes >= 0) & (lanes < width)
    lanes = np.broadcast_to(lanes, shown.shape)[shown].astype(int)
    first = np.maximum(low[shown], 0).astype(int)
    counts = np.minimum(high[shown], length - 1).astype(int) - first + 1
    dots[np.repeat(first, counts) + concatenated_ranges(counts), np.repeat(lanes, counts)] = True


def mark(area: Canvas, plot: Plot, x: float, y: float, glyph: str, ink: Ink) -> None:
    if cell := plot.cell(x, y):
        area.text(*cell, glyph, ink)
