"""Points that stand apart: beyond all the others along an axis, or off the trend that the others follow."""

import numpy as np

from linreg_core.descriptions.trend import PATTERN_CHANCE, chance, curve, curve_degree, polynomials
from linreg_core.descriptions.weighing import drawn_in_range, roots_of
from linreg_core.support.arrays import Floats, Ints

MAX_OUTLIERS = 5  # of each kind, and at most a tenth of the rows
MOST_WEIGHT = 0.1  # points that hold more of it make the trend, and are not off it
VISIBLE_RESIDUAL = 0.1  # of y's range
CLEAR_GAP = 1.25  # an outlier's residual over the largest of the other points'


def _most(count: int) -> int:
    return 0 if count < 6 else min(max(count // 10, 1), MAX_OUTLIERS)


def largest(values: Floats, count: int) -> Ints:
    """The places of the largest values, from the top down."""
    top = np.argpartition(values, -count)[-count:] if count < len(values) else np.arange(len(values))
    return top[np.argsort(-values[top], kind="stable")]


def far_above(values: Floats) -> list[int]:
    """The top few, if the gap below them is wider than the range of all the rest, by a margin for small samples."""
    top = largest(values, _most(len(values)) + 1)
    heights = values[top] - values.min()
    wide = np.flatnonzero(-np.diff(heights) > (1 + 10 / len(values)) * heights[1:])
    return [int(row) for row in top[: wide[-1] + 1]] if len(wide) else []


def off_trend(x: Floats, y: Floats, count: int, shares: Floats | None = None) -> dict[int, bool]:
    """Each outlier, and whether it is above the trend. x and y run from 0 to 1, and were picked from `count` points.

    The worst points are removed one by one, so that they cannot mask each other. Each removal is a t test of the
    studentised residual, with Bonferroni's correction. `shares` are the points' shares of all the weight.
    """
    rows, degree = np.arange(len(x)), min(curve_degree(x), 3)
    roots = roots_of(shares, len(x))
    least = VISIBLE_RESIDUAL * (1.0 if shares is None else drawn_in_range(y, curve(x, y, degree, roots), roots))
    y = y * roots
    removed: dict[int, bool] = {}
    found: dict[int, bool] = {}
    for _ in range(_most(count)):
        basis = np.linalg.qr(polynomials(x[rows], degree) * roots[rows, None])[0]
        residuals, room = y[rows] - basis @ (basis.T @ y[rows]), 1 - np.square(basis).sum(axis=1)
        deleted = np.where(room > 1e-9, residuals / np.maximum(room, 1e-9), 0.0)  # from the curve of the others
        worst = int(np.argmax(deleted * residuals))
        others = np.delete(residuals + basis @ basis[worst] * deleted[worst], worst)
        removed[int(rows[worst])] = bool(residuals[worst] > 0)
        if shares is not None and shares[list(removed)].sum() > max(MOST_WEIGHT, 1.5 / count):
            break
        is_visible = abs(deleted[worst]) >= max(least, CLEAR_GAP * np.abs(others).max())
        p_value = chance(float(residuals @ residuals), float(others @ others), 1, len(others) - degree - 1)
        if is_visible and count * p_value < PATTERN_CHANCE:
            found = dict(removed)
        rows = np.delete(rows, worst)
    return found
