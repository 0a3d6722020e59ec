"""How much of what a model leaves another column explains: the partial R², 1 − SSE(with it) / SSE(without).

Both sums are on the rows that the model and the column share. For the model y ~ 1 it is the plain R².
Q and the residuals stand for X and y, since they span the same space on any rows and are already well scaled.
"""

import math
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from linreg_core.data.column import Column
from linreg_core.model.fit import Fit
from linreg_core.overview.summary import standardised
from linreg_core.support.arrays import Floats, Ints, Mask, Rows, norm, r_factor
from linreg_core.support.progress import blocks

BLOCK_ROWS = 8192
TASK = "Ranking"
MAX_HELD_CELLS = 12_000_000  # of Q. A larger one is worked out again for each column
NEGLIGIBLE = 1e-10  # a length, where the columns' own is 1


class Explained(NamedTuple):
    rows: int
    r_squared: float = math.nan  # NaN if nothing is left to explain on these rows
    df: int = 0  # that the column takes
    df_residual: int = 0


class Baseline:
    """A model that columns are tried against."""

    def __init__(self, fit: Fit) -> None:
        self.fit = fit
        self._weights = fit.frame.weights.values if fit.frame.weights else None
        self._held: Floats | None = None
        if fit.n * (fit.rank + 1) <= MAX_HELD_CELLS:
            self._held = np.hstack([self._matrix(rows) for rows in blocks(fit.n, TASK)])

    def explained_by(self, column: Column) -> Explained:
        rows = self.fit.frame.data_rows(slice(None))
        values = column.categories.codes[rows] if column.kind == "text" else column.numbers[rows]
        present = values >= 0 if column.kind == "text" else np.isfinite(values)
        if (count := int(np.count_nonzero(present))) < 2:
            return Explained(count)
        shared = None if count == self.fit.n else np.flatnonzero(present)
        values = values if shared is None else values[shared]
        weights = self._weights if shared is None or self._weights is None else self._weights[shared]
        if column.kind == "text":
            before = self._whole if shared is None else self._triangle(shared, lambda matrix, _: matrix)
            after, absorbed = self._within_groups(shared, values, weights)
        else:
            added = standardised(values, weights, self.fit.has_intercept)
            after = self._triangle(shared, lambda matrix, at: np.vstack([added[at], matrix]))
            before, absorbed = after[:, 1:], 0
        (left, rank), (left_after, rank_after) = _least_squares(before), _least_squares(after)
        rank_after += absorbed
        if left <= NEGLIGIBLE * norm(before[:, -1]):
            return Explained(count, math.nan, rank_after - rank, count - rank_after)
        share = max(1 - (left_after / left) ** 2, 0.0) if rank_after > rank else 0.0
        return Explained(count, share, rank_after - rank, count - rank_after)

    def _matrix(self, rows: Rows) -> Floats:
        """[Q e] on these rows, transposed, where e is the weighted residuals."""
        if self._held is not None:
            return self._held[:, rows]
        fit = self.fit
        return np.vstack([fit.q_rows(rows), fit.weighted_residuals(rows) / (fit.residual_length or 1.0)])

    def _blocks(self, shared: Ints | None) -> Iterator[tuple[Floats, slice]]:
        """Each block of the matrix, and its place among the shared rows."""
        for at in blocks(self.fit.n if shared is None else len(shared), TASK, BLOCK_ROWS):
            yield self._matrix(at if shared is None else shared[at]), at

    def _triangle(self, shared: Ints | None, change: Callable[[Floats, slice], Floats]) -> Floats:
        return r_factor(np.vstack([r_factor(change(matrix, at).T) for matrix, at in self._blocks(shared)]))

    @cached_property
    def _whole(self) -> Floats:
        return self._triangle(None, lambda matrix, _: matrix)

    def _within_groups(self, shared: Ints | None, codes: Ints, weights: Floats | None) -> tuple[Floats, int]:
        """The triangle once each group's mean is taken away, which needs no dummy columns; and the number of groups."""
        roots = np.ones(len(codes)) if weights is None else np.sqrt(weights)
        is_used: Mask = np.bincount(codes) > 0
        codes = (np.cumsum(is_used) - 1)[codes]
        totals = np.bincount(codes, weights)
        means = np.zeros((self.fit.rank + 1, len(totals)))
        for matrix, at in self._blocks(shared):
            means += [np.bincount(codes[at], row * roots[at], len(totals)) / totals for row in matrix]
        return self._triangle(shared, lambda matrix, at: matrix - means[:, codes[at]] * roots[at]), len(totals)


def _least_squares(triangle: Floats) -> tuple[float, int]:
    """The length of the last column's residuals on the others, and their rank."""
    vectors, lengths, _ = np.linalg.svd(triangle[:, :-1], full_matrices=False)
    basis, target = vectors[:, lengths > NEGLIGIBLE], triangle[:, -1]
    return float(norm(target - basis @ (basis.T @ target))), basis.shape[1]
