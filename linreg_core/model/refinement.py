"""Iterative refinement in double-double, for a fit whose precision is at risk."""

from dataclasses import replace

import numpy as np

from linreg_core.language.double_double import DoubleDouble
from linreg_core.model.basis import Basis
from linreg_core.model.solution import EPSILON, LARGE_WORK, Solution
from linreg_core.model.tsqr import rows_at_once, stacked_r
from linreg_core.support.arrays import Floats, norm
from linreg_core.support.parallel import map_blocks

MAX_REFINEMENTS = 8


def double_double_rows(basis: Basis, rows: slice) -> DoubleDouble:
    return basis.frame.weighted(basis.double_double_matrix(basis.values(rows, double_double=True)), rows)


def needs_refinement(first: Solution, work: int) -> bool:
    """Whether X is ill-conditioned or the residuals are tiny. The thresholds are lower where refinement is cheap."""
    triangle = first.triangle
    growth, unexplained = first.condition, abs(triangle[-1, -1]) / (norm(triangle[:, -1]) or 1.0)
    return bool(
        first.kept and (work <= 1e5 or growth > (10 if work <= LARGE_WORK else 1e4) or unexplained < 1e-5 * growth)
    )


def second_pass(first: Solution, work: int) -> Floats:
    """R of X·R⁻¹ and the residuals, formed in double-double.

    That matrix is nearly orthonormal, so standard errors lose nothing to X's condition. A large fit is spared this pass
    if it would change them by less than 1e-9.
    """
    if work > LARGE_WORK and first.condition < 1e7:
        return np.eye(len(first.triangle))
    transform = DoubleDouble.of(np.vstack([np.pad(first.inverse.T, ((0, 0), (0, 1))), first.residual_map.high]))
    basis = first.basis
    return stacked_r(lambda rows: (transform @ double_double_rows(basis, rows)).high, basis, "Refining", True)


def _gradient(basis: Basis, residual_map: DoubleDouble) -> tuple[DoubleDouble, float]:
    """[X y]ᵀe and ‖e‖ for the residuals e."""

    def of_block(rows: slice) -> tuple[DoubleDouble, float]:
        matrix = double_double_rows(basis, rows)
        residuals = residual_map @ matrix
        return matrix @ residuals.T, norm(residuals.high)

    size = rows_at_once(basis, double_double=True)
    gradients, lengths = zip(*map_blocks(of_block, basis.frame.n, "Refining", size), strict=True)
    return sum(gradients[1:], gradients[0]), norm(np.array(lengths))


def refined(first: Solution, second: Floats) -> Solution:
    """The first pass corrected by the second, then by iterative refinement on Xᵀe in double-double."""
    basis = first.basis
    correction = np.linalg.inv(second[:-1, :-1])
    whitener = first.inverse @ correction
    residual_map = first.residual_map - np.append(whitener @ second[:-1, -1], 0.0)
    contraction, unresolved = 10 * EPSILON * first.condition, 1e-28 * norm(first.triangle[:, -1])
    for _ in range(MAX_REFINEMENTS):
        gradient, length = _gradient(basis, residual_map)
        move = correction.T @ (DoubleDouble.of(first.inverse.T) @ gradient[:-1]).high[:, 0]
        residual_map -= np.append(whitener @ move, 0.0)
        # Done when this move barely changed the residuals, and the next would change no coefficient's last digit.
        moved = norm(move)
        tolerances = 0.01 * EPSILON * np.abs(residual_map.high[0, :-1]) / norm(whitener, 1) + unresolved
        if moved <= 1e-8 * length + unresolved and (contraction * moved <= tolerances).all():
            break
    triangle = second.copy()
    triangle[:-1, :-1] = second[:-1, :-1] @ first.triangle[:-1, :-1]
    triangle[:-1, -1] += second[:-1, :-1] @ first.triangle[:-1, -1]
    triangle[-1, -1] = length
    return replace(first, triangle=triangle, residual_map=residual_map, correction=correction, refined=True)
