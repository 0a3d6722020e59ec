"""A solid line. Terminals draw braille as separate dots, so each cell takes the block that is most like the line."""

from typing import NamedTuple

import numpy as np

from linreg_core.support.arrays import Floats, Ints, Mask
from tui.drawing.canvas import Canvas
from tui.drawing.palette import Ink
from tui.drawing.plotting.overlay import concatenated_ranges
from tui.drawing.plotting.plot import DOTS_ACROSS, DOTS_DOWN, Plot

EIGHTHS = 8  # of a cell's height
THICKNESS = 3.5  # in eighths, and near the half block that most of the line is made of
THIN = 2.5  # for a level line, for letters, and for several lines, which would run together
ENOUGH_BESIDE = 1.0  # of the sixteenths of a cell, for the line to look whole without its neighbour
Shape = tuple[range, range]  # the eighths that a glyph fills in its left half and its right, counted from the top

_HALVES = (range(0), range(4), range(4, 8), range(8))
_BLOCKS: dict[str, Shape] = {
    **{glyph: (_HALVES[at // 4], _HALVES[at % 4]) for at, glyph in enumerate(" ▝▗▐▘▀▚▜▖▞▄▟▌▛▙█")},
    **{glyph: (range(7 - at, 8),) * 2 for at, glyph in enumerate("▁▂▃")},
    "▔": (range(1), range(1)),
}
_BAR = {"━": (range(3, 5), range(3, 5))}  # between half blocks it would pinch a sloping line
_LETTERS: dict[str, Shape] = {
    " ": (range(0), range(0)),
    '"': (range(3), range(3)),
    "=": (range(2, 6), range(2, 6)),
    "_": (range(5, 8), range(5, 8)),
    "#": (range(1, 7), range(1, 7)),
}


class _Glyphs(NamedTuple):
    codes: Ints  # the first is a space
    filled: Floats  # a column for each glyph, and a row for each eighth of each half

    @classmethod
    def of(cls, shapes: dict[str, Shape]) -> "_Glyphs":
        filled = [[at in half for half in shape for at in range(EIGHTHS)] for shape in shapes.values()]
        return cls(np.array([*map(ord, shapes)]), np.array(filled, float).T)


_THICK_GLYPHS, _THIN_GLYPHS, _ASCII_GLYPHS = map(_Glyphs.of, (_BLOCKS, _BLOCKS | _BAR, _LETTERS))


def stroke(area: Canvas, plot: Plot, heights: Floats, ink: Ink, points: Mask | None = None) -> Mask:
    """Draws a curve for each row of `heights`, which gives y at every column of dots. Returns the cells drawn on.

    It hides none of the cells in `points`: it passes beside one that it only grazes, and makes a bead of the rest.
    """
    middle = plot.down(heights) * (EIGHTHS / DOTS_DOWN)
    halves = middle.reshape(-1, DOTS_ACROSS)
    middle = np.where(np.isnan(halves), halves[:, ::-1], halves).reshape(middle.shape)  # it ends on a whole cell
    rise = np.full((len(middle), plot.shape[1] + 1), np.nan)
    rise[:, 1:-1] = np.abs(middle[:, 1:] - middle[:, :-1])
    # A steep line is taller in each column, so that it is as thick across its length. Dots are two eighths wide.
    slope = np.fmax(np.fmin(rise[:, 1:], rise[:, :-1]), 0) / 2
    is_thick = len(middle) == 1 and slope.any()
    glyphs = _ASCII_GLYPHS if area.ascii_only else _THICK_GLYPHS if is_thick else _THIN_GLYPHS
    least = (THICKNESS if glyphs is _THICK_GLYPHS else THIN) / 2
    reach = np.maximum(least * np.hypot(1, slope), slope + THIN / 2)
    top, bottom = middle - reach, middle + reach
    if points is not None and not slope.all():  # a level line keeps to one row of cells, and so meets half as many
        ceiling = np.where(slope == 0, np.floor(middle / EIGHTHS) * EIGHTHS, np.nan)
        top, bottom = np.fmax(top, ceiling), np.fmin(bottom, ceiling + EIGHTHS)
    top, bottom = (np.fmin(np.fmax(edge, 0), plot.rows * EIGHTHS) for edge in (top, bottom))
    top, bottom = top.reshape(-1, DOTS_ACROSS), bottom.reshape(-1, DOTS_ACROSS)

    first = (np.where(top < bottom, top, plot.rows * EIGHTHS).min(axis=1) // EIGHTHS).astype(int)
    counts = np.maximum(np.ceil(bottom.max(axis=1) / EIGHTHS).astype(int) - first, 0)
    lanes = np.arange(len(counts)).repeat(counts)
    rows = first[lanes] + concatenated_ranges(counts)
    edges = (rows * EIGHTHS)[:, None, None] + np.arange(EIGHTHS)
    covered = np.maximum(np.minimum(bottom[lanes, :, None], edges + 1) - np.maximum(top[lanes, :, None], edges), 0)

    # A glyph gains by each part of the line that it fills, and loses by whatever else it fills.
    best = ((covered.reshape(-1, DOTS_ACROSS * EIGHTHS) - 0.45) @ glyphs.filled).round(6).argmax(axis=1)
    drawn = best > 0
    lanes, rows, codes = lanes[drawn], rows[drawn], glyphs.codes[best[drawn]]
    columns = lanes % plot.columns
    if points is not None:
        hits, shares = points[rows, columns], covered[drawn].sum(axis=(1, 2))
        beside = np.bincount(lanes, np.where(hits, 0, shares))[lanes] >= ENOUGH_BESIDE
        kept = ~(hits & (beside | (shares < np.bincount(lanes, shares)[lanes] / 2)))
        rows, columns, codes = rows[kept], columns[kept], np.where(hits, ord("●"), codes)[kept]
    area.stamp((rows, columns), codes, ink)
    cells = np.zeros(area.codes.shape, bool)
    cells[rows, columns] = True
    return cells
