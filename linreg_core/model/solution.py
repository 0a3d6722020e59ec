"""A factorised least-squares problem, from which any rows' residuals and Q can be had."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from linreg_core.language.double_double import DoubleDouble
from linreg_core.model.basis import Basis
from linreg_core.model.tsqr import rows_at_once
from linreg_core.support.arrays import Floats, Rows, norm

EPSILON = float(np.finfo(float).eps)
LARGE_WORK = 1e7  # rows × columns²


@dataclass(frozen=True, eq=False)
class Solution:
    """A fit in the basis's units. The basis holds only the columns that are not aliased, then the response."""

    basis: Basis
    kept: list[int]
    triangle: Floats  # R of [X y]: its last column holds the effects Qᵀy, and its corner is √SSE
    residual_map: DoubleDouble  # the row (−β, 1): times [X y]ᵀ it gives the residuals
    inverse: Floats  # of the first pass's R
    correction: Floats  # C, such that X · inverse · C is orthonormal to full precision
    noise: Floats  # Basis.noise of these columns
    refined: bool = False
    rounding: float = 0.0  # the residual norm that rounding error alone could produce

    @cached_property
    def condition(self) -> float:
        """Of X."""
        return condition(self.triangle[:-1, :-1])

    @property
    def block_rows(self) -> int:
        """How many rows a pass over the data should take at once."""
        return rows_at_once(self.basis, self.refined)

    def matrix(self, values: Mapping[str, Any]) -> Any:
        return self.basis.double_double_matrix(values) if self.refined else self.basis.matrix(values)

    def rows(self, rows: Rows) -> Any:
        """[X y] as it was factorised: each row times the root of its weight."""
        return self.basis.frame.weighted(self.unweighted_rows(rows), rows)

    def unweighted_rows(self, rows: Rows) -> Any:
        return self.matrix(self.basis.values(rows, double_double=self.refined))

    def in_floats(self) -> "Solution":
        """The same for a pass over many rows: without double-double, if the residuals keep eleven digits of √SSE."""
        is_large = self.basis.frame.n * len(self.triangle) ** 2 > LARGE_WORK
        if not (self.refined and is_large and type(self.basis) is Basis):  # a centred one has its own error bound
            return self
        error = 8 * EPSILON * np.abs(self.residual_map.high[0]) @ (norm(self.triangle, 0) + self.noise)
        return replace(self, refined=bool(error > 1e-11 * abs(self.triangle[-1, -1])))

    def residuals(self, matrix: Any) -> Floats:
        return np.asarray(_product(self.residual_map, matrix)[0])

    def orthonormal(self, matrix: Any) -> Floats:
        """Q's rows for these rows of X: the sum of their squares is the leverage."""
        return self.correction.T @ _product(DoubleDouble.of(self.inverse.T), matrix[:-1])


def condition(triangle: Floats) -> float:
    """The condition number of the matrix that has this R, with its columns scaled to unit norm."""
    return float(np.linalg.cond(triangle / norm(triangle, 0))) if len(triangle) else 1.0


def _product(left: DoubleDouble, right: DoubleDouble | Floats) -> Floats:
    return (left @ right).high if isinstance(right, DoubleDouble) else left.high @ right
