"""Millions of points, thinned to an even sample and the few that might stand out."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.polynomial import Legendre

from linreg_core.descriptions.outliers import MAX_OUTLIERS, largest
from linreg_core.descriptions.trend import curve_degree
from linreg_core.descriptions.weighing import Weighed, roots_of
from linreg_core.plotdata.point_grid import Points, Window
from linreg_core.support.arrays import Floats, Ints, sample_rows
from linreg_core.support.progress import blocks

SAMPLED_ROWS = 20_000
_TASK = "Describing the plot"


class Thinned(NamedTuple):
    total: int  # of the points in view
    sample: Ints  # rows
    extremes: Ints  # rows at the ends of each axis, and farthest from the sample's curve
    weighed: Weighed | None  # a second sample, for what depends on the weights
    total_weight: float


def thinned(points: Points, count: int, within: Window | None, weights: Floats | None = None) -> Thinned:
    def seen(block: slice) -> tuple[Ints, Floats, Floats]:
        x, y = points(block)
        is_seen = np.isfinite(x) & np.isfinite(y)
        if within:
            is_seen &= (within.left <= x) & (x <= within.right) & (within.bottom <= y) & (y <= within.top)
        return np.flatnonzero(is_seen) + block.start, x[is_seen], y[is_seen]

    def gathered(pick: Callable[[Ints, Floats, Floats], Ints]) -> Ints:
        return np.concatenate([rows[pick(rows, x, y)] for rows, x, y in map(seen, blocks(count, _TASK))])

    total = sum(len(seen(block)[0]) for block in blocks(count, _TASK))
    sample = gathered(lambda rows, *_: sample_rows(len(rows), math.ceil(len(rows) * SAMPLED_ROWS / max(total, 1))))
    weighed, total_weight = None, float(total)
    if weights is not None and total:
        in_view = gathered(lambda rows, *_: np.arange(len(rows)))
        weighed = Weighed.of(points, in_view, weights[in_view], SAMPLED_ROWS)
        total_weight = float(weights[in_view].sum())
    if len(sample) == total:
        return Thinned(total, sample, sample[:0], weighed, total_weight)
    _, x, y, sampled = weighed or Weighed(sample, *points(sample))
    roots, degree = roots_of(sampled, len(x)), min(curve_degree(x), 3)
    trend = Legendre.fit(x, y, degree, w=roots, full=True)[0] if np.ptp(x) else Legendre([y.mean()])

    def extremes(rows: Ints, x: Floats, y: Floats) -> Ints:
        sizes = np.abs(y - trend(x)) * (1.0 if weights is None else np.sqrt(weights[rows]))
        return np.concatenate([largest(each, MAX_OUTLIERS + 1) for each in (x, -x, y, -y, sizes)])

    found = np.unique(gathered(extremes))
    return Thinned(total, sample, found[extremes(found, *points(found))], weighed, total_weight)
