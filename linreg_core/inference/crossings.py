"""Finds where curves of any shape cross zero, on a grid that is refined wherever one may."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from linreg_core.support.arrays import Floats, Mask

ROUNDS, PARTS = 10, 64  # 64¹⁰ parts exhaust a float's precision
DOMAIN_ROUNDS = 6  # spent on finding where a curve stops being defined
MAX_SPLIT = 500  # intervals in one round


class Crossings(NamedTuple):
    x: Floats
    gap: Floats  # the curve's change across the crossing, which stays large at a jump or a pole


def search_grid(low: float, high: float) -> Floats:
    """Dense from `low` to `high`, then geometric: outwards on both sides, and towards zero."""
    size = max(abs(low), abs(high)) or 1.0
    with np.errstate(all="ignore"):
        beyond = (high - low or size) * np.logspace(-3, 9, 361)
        magnitudes = size * np.concatenate([np.logspace(-100, 100, 201), np.logspace(-12, 0, 241)])
        parts = [np.linspace(low, high, 501), low - beyond, high + beyond, magnitudes, -magnitudes, np.zeros(1)]
    grid = np.unique(np.concatenate(parts))
    return np.asarray(grid[np.isfinite(grid)])


def refine(curves: Callable[[Floats], Floats], xs: Floats, tolerance: float) -> tuple[Floats, Floats]:
    """Adds points until no curve changes by over `tolerance` across a zero. `curves` gives a row for each curve."""
    heights = curves(xs)
    for done in range(ROUNDS):
        split = _may_cross(heights, tolerance)
        if done < DOMAIN_ROUNDS:
            split |= np.diff(np.isfinite(heights)).any(axis=0)
        at = np.flatnonzero(split)[:MAX_SPLIT]
        new = np.setdiff1d(np.linspace(xs[at], xs[at + 1], PARTS + 1), xs)
        if not len(new):
            break
        xs = np.concatenate([xs, new])
        order = np.argsort(xs)
        xs, heights = xs[order], np.hstack([heights, curves(new)])[:, order]
    return xs, heights


def _may_cross(heights: Floats, tolerance: float) -> Mask:
    """The intervals with a change of sign, and those beside a turn near zero, which may hide two crossings."""
    with np.errstate(all="ignore"):
        is_coarse = np.abs(np.diff(heights)) > tolerance
        slopes = np.diff(np.abs(heights))
    changes_sign = np.diff(heights > 0)
    turns = (slopes[:, :-1] < 0) & (slopes[:, 1:] >= 0) & (is_coarse[:, :-1] | is_coarse[:, 1:])
    turns &= ~(changes_sign[:, :-1] | changes_sign[:, 1:])
    beside_turn = np.pad(turns, ((0, 0), (0, 1))) | np.pad(turns, ((0, 0), (1, 0)))
    return np.asarray(((changes_sign & is_coarse) | beside_turn).any(axis=0))


def crossings(xs: Floats, heights: Floats) -> Crossings:
    """Each change of sign of one curve, placed by linear interpolation."""
    is_defined = np.isfinite(heights)
    xs, heights = xs[is_defined], heights[is_defined]
    at = np.flatnonzero(np.diff(heights > 0))
    with np.errstate(all="ignore"):
        change = heights[at + 1] - heights[at]
        return Crossings(xs[at] - heights[at] / change * (xs[at + 1] - xs[at]), np.abs(change))
