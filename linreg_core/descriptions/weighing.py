"""Points that count by their weights, as they do in a weighted fit."""

from typing import NamedTuple

import numpy as np

from linreg_core.plotdata.point_grid import Points
from linreg_core.support.arrays import Floats, Ints, Mask, spread_evenly

ROOTS = (1e-50, 1e8)  # beyond these, a root's reciprocal overflows or the other points are lost in rounding


class Weighed(NamedTuple):
    """A sample of a plot. Without weights, every point counts alike."""

    rows: Ints
    x: Floats
    y: Floats
    weights: Floats | None = None

    @classmethod
    def of(cls, points: Points, rows: Ints, weights: Floats, size: int) -> "Weighed":
        """`weights` has one for each of `rows`."""
        places, weights = weighted_sample(weights, size)
        return cls(rows[places], *points(rows[places]), weights)

    def only(self, mask: Mask) -> "Weighed":
        weights = None if self.weights is None else self.weights[mask]
        return Weighed(self.rows[mask], self.x[mask], self.y[mask], weights)


def weighted_sample(weights: Floats, size: int) -> tuple[Ints, Floats]:
    """Up to twice `size` places, with weights that make up for the rest. An even sample could miss the heavy rows."""
    if len(weights) <= size:
        return np.arange(len(weights)), weights
    chances = np.clip(weights * (size / weights.sum()), size / len(weights), 1.0)
    places = np.flatnonzero(spread_evenly(len(weights)) < chances)
    return places, weights[places] / chances[places]


def roots_of(weights: Floats | None, count: int) -> Floats:
    """What each row is multiplied by. A point of the median weight keeps its size."""
    if weights is None:
        return np.ones(count)
    roots = np.sqrt(weights)
    return np.asarray(np.clip(roots / np.median(roots), *ROOTS))


def drawn_in_range(y: Floats, fitted: Floats, roots: Floats) -> float:
    """The range of y, with light points drawn in to the curve, so that a wild one does not make all else look small."""
    return float(np.ptp(fitted + (y - fitted) * np.minimum(roots, 1)))


def weighted_median(values: Floats, weights: Floats) -> float:
    order = np.argsort(values)
    totals = np.cumsum(weights[order])
    low, high = totals.searchsorted(totals[-1] / 2, "left"), totals[:-1].searchsorted(totals[-1] / 2, "right")
    return float(values[order[low]] / 2 + values[order[high]] / 2)
