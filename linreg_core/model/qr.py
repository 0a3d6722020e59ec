"""Least squares by QR: which columns to keep, and how much precision the problem needs."""

from dataclasses import replace

import numpy as np

from linreg_core.language.arithmetic import rounded_parts
from linreg_core.language.double_double import DoubleDouble
from linreg_core.model.basis import Basis
from linreg_core.model.design import Regressor
from linreg_core.model.frame import Frame
from linreg_core.model.refinement import double_double_rows, needs_refinement, refined, second_pass
from linreg_core.model.solution import EPSILON, Solution
from linreg_core.model.tsqr import stacked_r
from linreg_core.support.arrays import Floats, norm, r_factor

ALIAS_TOLERANCE = 3e-13  # relative; the limit of QR in floats. R's 1e-7 drops terms that are estimable
TEXT_ROUNDING = 4e-15  # relative error of a column that was computed, then saved with 15 digits
FAR_FROM_ZERO = 1e4  # a variable's magnitude / range, above which it is centred
MAX_X_ROUNDING = 1e-3  # times √SST: a larger residual norm is never attributed to the rounding of x


def solve(basis: Basis) -> Solution:
    work = basis.frame.n * len(basis.columns) ** 2
    if _is_far_from_zero(basis):
        basis = _centred(basis)
        # A variable that cannot be expanded, such as a ratio, must be computed in double-double before centring.
        if any(node not in rounded_parts(node) for node in basis.variables.values()):
            return _solve_double_double(basis, work)
    first, is_rounded = _first_pass(basis, double_double=False), _has_rounded_columns(basis)
    # The rounding of a power or a product can decide whether a column is aliased, or the fit exact.
    if is_rounded and _depends_on_rounding(first, len(basis.columns)):
        return _solve_double_double(basis, work)
    if not needs_refinement(first, work):
        return _with_rounding_bound(first)
    second = second_pass(first, work)
    if is_rounded and not np.allclose(np.abs(np.diag(second))[:-1], 1, atol=0.01):  # mostly rounding error
        return _solve_double_double(basis, work)
    return _with_rounding_bound(refined(first, second))


def _centred(basis: Basis) -> Basis:
    from linreg_core.model.centring.basis import centred  # deferred to keep launch quick: few fits need it

    return centred(basis)


def _solve_double_double(basis: Basis, work: int) -> Solution:
    first = _first_pass(_centred(basis), double_double=True)
    return _with_rounding_bound(refined(first, second_pass(first, work)) if needs_refinement(first, work) else first)


def _with_rounding_bound(solution: Solution) -> Solution:
    return replace(solution, rounding=_rounding_bound(solution))


def _is_far_from_zero(basis: Basis) -> bool:
    """Whether a variable is far from zero in a column that a shift cannot centre."""
    frame = basis.frame
    far = {label for label, (low, high) in frame.ranges.items() if abs(low) / FAR_FROM_ZERO > high - low > 0}
    return any(
        far.intersection(column.numeric)
        and (column.levels or _is_rounded(column, frame) or not frame.formula.intercept)
        for column in basis.columns[:-1]
    )


def _depends_on_rounding(first: Solution, width: int) -> bool:
    if len(first.triangle) < width or first.condition > 1e5:
        return True
    if (np.abs(np.diag(first.triangle)) < 1e-12 * first.noise)[:-1].any():  # e.g. z·(1/z), which is 1 up to rounding
        return True
    # Uncentred terms cancel, so the bound on their rounding error may exceed a real residual.
    return bool(1e-11 * _spread_of_y(first) < abs(first.triangle[-1, -1]) <= 2 * _rounding_bound(first))


def _spread_of_y(solution: Solution) -> float:
    return float(norm(solution.triangle[solution.basis.frame.formula.intercept :, -1]))


def _first_pass(basis: Basis, double_double: bool) -> Solution:
    """QR in floats, of columns that are formed in floats or in double-double."""

    def matrix(rows: slice) -> Floats:
        if double_double:
            return double_double_rows(basis, rows).high
        return basis.frame.weighted(basis.matrix(basis.values(rows)), rows)

    noise = basis.noise()
    kept, triangle = _without_aliased(stacked_r(matrix, basis, "Fitting", double_double), basis, noise)
    if basis.depends_on_others(kept):
        again = _first_pass(basis.select([*kept, -1]), double_double)
        return replace(again, kept=[kept[index] for index in again.kept])
    inverse = np.linalg.inv(triangle[:-1, :-1])
    residual_map = DoubleDouble.of(np.append(-inverse @ triangle[:-1, -1], 1.0)[None])
    return Solution(
        basis.select([*kept, -1]), kept, triangle, residual_map, inverse, np.eye(len(kept)), noise[[*kept, -1]]
    )


def _rounding_bound(solution: Solution) -> float:
    """A bound on the residual norm that rounding in x, in y and in the arithmetic could produce."""
    basis, triangle, residual_map = solution.basis, solution.triangle, solution.residual_map.high[0]
    of_x = 2 * EPSILON * basis.fitted_noise(residual_map[:-1], solution.noise[:-1])
    # Capped: where only x's last digits vary, the bound would exceed any residual.
    of_x = min(of_x, MAX_X_ROUNDING * _spread_of_y(solution))
    of_arithmetic = (1e-26 if solution.refined else 8 * EPSILON) * (np.abs(residual_map) @ norm(triangle, 0))
    return float(of_x + 2 * EPSILON * solution.noise[-1] + of_arithmetic)


def _has_rounded_columns(basis: Basis) -> bool:
    return any(_is_rounded(column, basis.frame) for column in basis.columns)


def _is_rounded(column: Regressor, frame: Frame) -> bool:
    return len(column.numeric) > 1 or any(frame.nodes[label].kind != "name" for label in column.numeric)


def _without_aliased(triangle: Floats, basis: Basis, noise: Floats) -> tuple[list[int], Floats]:
    """Drops each column that is a linear combination of earlier ones, up to rounding. As in R, the later one goes."""
    nodes = basis.frame.nodes
    sources = [{each for label in column.numeric for each in rounded_parts(nodes[label])} for column in basis.columns]
    lengths = norm(triangle, 0)
    inverse = np.zeros_like(triangle)
    kept: list[int] = []
    for index in range(len(basis.columns) - 1):
        at = len(kept)
        coefficients = inverse[:at, :at] @ triangle[:at, at]
        # Powers of one column share its rounding error. Only another column's or a function's can hide collinearity.
        has_other_source = np.array([not sources[other] <= sources[index] for other in kept], bool)
        floor = ALIAS_TOLERANCE * (lengths[index] + np.abs(coefficients) @ lengths[kept])
        if has_other_source.any():
            floor += TEXT_ROUNDING * (noise[index] + np.abs(coefficients) @ (noise[kept] * has_other_source))
        elif not any(sources[other] >= sources[index] for other in kept):
            floor += EPSILON * noise[index]
        if abs(triangle[at, at]) <= floor or at == basis.frame.n:
            triangle = r_factor(np.delete(triangle, at, axis=1))
        else:
            inverse[: at + 1, at] = np.append(-coefficients, 1.0) / triangle[at, at]
            kept.append(index)
    return kept, triangle
