"""Robust covariances: heteroskedasticity-consistent (HC0 to HC3), clustered, and Newey–West.

Each is a sum of outer products of the scores qᵢ·eᵢ/σ, where qᵢ is a row of Q. QR of the stacked terms gives its square
root, which is the C of `Covariance`.
"""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

import numpy as np

from linreg_core.errors import LinregError
from linreg_core.model.frame import Frame
from linreg_core.model.solution import Solution
from linreg_core.model.specification import MAX_LAGS
from linreg_core.support.arrays import Floats, r_factor
from linreg_core.support.parallel import map_blocks

_TASK = "Estimating standard errors"
LEVERAGE_POWERS = {"hc2": 0.5, "hc3": 1.0}  # of 1 − h, by which a residual is divided


def robust_root(frame: Frame, solution: Solution, lags: int) -> Floats:
    """C, for the kind of standard error that the frame's specification names. The fit must not be exact."""
    kind, rank = frame.specification.errors.kind, len(solution.kept)
    factor = math.sqrt(small_sample_factor(frame, frame.n - rank))
    scores = map_blocks(partial(_scores, frame, solution), frame.n, _TASK)
    if frame.clusters is not None:
        sums = np.zeros((rank, frame.cluster_count))
        for rows, block in scores:
            for total, values in zip(sums, block, strict=True):
                np.add.at(total, frame.clusters[rows], values)
        return _root([sums], rank) * factor
    terms: Iterable[Floats] = (block for _, block in scores)
    if kind == "hac":
        terms = _moving_sums(terms, rank, lags)
    return _root(terms, rank) * factor


def small_sample_factor(frame: Frame, df_residual: int) -> float:
    """On the covariance."""
    if count := frame.cluster_count:
        return count / (count - 1) * (frame.n - 1) / df_residual
    return frame.n / df_residual if frame.specification.errors.kind in ("hc1", "hac") else 1.0


def _scores(frame: Frame, solution: Solution, rows: slice) -> tuple[slice, Floats]:
    matrix = solution.rows(rows)
    sigma = abs(solution.triangle[-1, -1]) / math.sqrt(frame.n - len(solution.kept))
    q, residuals = solution.orthonormal(matrix), solution.residuals(matrix) / sigma
    errors = frame.specification.errors
    if power := LEVERAGE_POWERS.get(errors.kind):
        free = 1 - np.einsum("ij,ij->j", q, q)
        if free.min() < 1e-10:
            row = int(frame.data_rows(rows.start + int(free.argmin()))) + 1
            raise LinregError(
                f"{errors.kind.upper()} is undefined here: row {row:,} has leverage 1, so it has no residual.",
                "HC1 does not divide by 1 − leverage.",
            )
        residuals /= free**power
    return rows, q * residuals


def _root(terms: Iterable[Floats], rank: int) -> Floats:
    """A lower triangle C, for which C·Cᵀ is the sum of the outer products of all these columns."""
    triangles = [r_factor(block.T) for block in terms if block.size]
    return r_factor(np.vstack([np.zeros((rank, rank)), *triangles])).T


def _moving_sums(scores: Iterable[Floats], rank: int, lags: int) -> Iterator[Floats]:
    """Bartlett's weight 1 − j/(L + 1) is the share of the windows of L + 1 rows that hold two rows j apart."""
    width = lags + 1
    before = np.zeros((rank, width))
    for block in chain(scores, [np.zeros((rank, lags))]):
        joined = np.hstack([before, block])
        sums = np.cumsum(joined, axis=1)
        yield (sums[:, width:] - sums[:, :-width]) / math.sqrt(width)
        before = joined[:, -width:]


def newey_west_lags(scores: Floats) -> int:
    """Newey and West's (1994) choice for Bartlett's kernel, from each row's sum of its slopes' scores xᵢ·eᵢ."""
    count = len(scores)
    scores = scores / (np.abs(scores).max() or 1.0)
    steps = np.arange(1, min(int(4 * (count / 100) ** (2 / 9)), count - 1) + 1)
    covariances = np.array([scores[:-step] @ scores[step:] for step in steps])
    long_run = scores @ scores + 2 * covariances.sum()
    ratio = 2 * steps @ covariances / long_run if long_run else 0.0
    return int(min(1.1447 * (ratio**2 * count) ** (1 / 3), MAX_LAGS))
