"""Diagnostics by row: fitted value, residual, leverage, standardised residual and Cook's distance."""

from typing import Literal, NamedTuple

import numpy as np

from linreg_core.model.fit import Fit
from linreg_core.support.arrays import Floats, Ints, Rows
from linreg_core.support.parallel import map_blocks


class RowTable(NamedTuple):
    fitted: Floats
    residual: Floats
    leverage: Floats
    std_residual: Floats
    cooks_d: Floats


def row_table(fit: Fit, rows: Rows) -> RowTable:
    solution = fit.solution
    matrix = solution.rows(rows)
    leverage = np.square(solution.orthonormal(matrix)).sum(axis=0)
    has_full_leverage = leverage > 1 - 1e-12  # the fit passes through such a row whatever its y
    leverage[has_full_leverage] = 1.0
    weighted = np.where(has_full_leverage | fit.is_exact, 0.0, solution.residuals(matrix) * fit.y_unit)
    residual = weighted / fit.frame.weights.roots[rows] if fit.frame.weights else weighted
    return RowTable(fit.frame.y[rows] - residual, residual, leverage, *influence(fit, weighted, leverage))


def influence(fit: Fit, residual: Floats, leverage: Floats) -> tuple[Floats, Floats]:
    """The standardised residual, e / (σ·√(1 − h)), and Cook's distance: its square · h / (p·(1 − h)).

    e is the weighted residual.
    """
    with np.errstate(divide="ignore", invalid="ignore"):
        standardised = residual / (fit.sigma * np.sqrt(1 - leverage))
        return standardised, standardised**2 * leverage / (fit.rank * (1 - leverage))


def most_extreme(fit: Fit, figure: Literal["leverage", "cooks_d"], count: int = 100) -> list[int]:
    """The model's rows with the largest values of a figure, the largest first."""

    def largest(rows: slice) -> tuple[Ints, Floats]:
        values = np.nan_to_num(getattr(row_table(fit, rows), figure))
        top = np.sort(np.argpartition(-values, min(count, len(values)) - 1)[:count])
        return top + rows.start, values[top]

    rows, values = map(
        np.concatenate, zip(*map_blocks(largest, fit.n, "Ranking rows", fit.solution.block_rows), strict=True)
    )
    return [int(row) for row in rows[np.argsort(-values, kind="stable")[:count]]]


def largest_leverage(fit: Fit) -> float:
    """The largest xᵀ(XᵀWX)⁻¹x: a row's leverage over its weight, which a new point can be compared with."""
    solution = fit.solution

    def largest(rows: slice) -> float:
        return float(np.square(solution.orthonormal(solution.unweighted_rows(rows))).sum(axis=0).max())

    return max(map_blocks(largest, fit.n, "Finding leverages", solution.block_rows))
