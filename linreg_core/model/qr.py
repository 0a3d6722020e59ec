"""Least squares by blockwise QR (TSQR), with iterative refinement in double-double where precision is at risk."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linreg_core.language.arithmetic import rounded_parts
from linreg_core.language.double_double import DoubleDouble
from linreg_core.model.basis import Basis
from linreg_core.model.design import Regressor
from linreg_core.model.frame import Frame
from linreg_core.support.arrays import Floats, Rows, norm, r_factor
from linreg_core.support.parallel import map_blocks

EPSILON = float(np.finfo(float).eps)
ALIAS_TOLERANCE = 3e-13  # relative; the limit of QR in floats. R's 1e-7 drops terms that are estimable
TEXT_ROUNDING = 4e-15  # relative error of a column that was computed, then saved with 15 digits
FAR_FROM_ZERO = 1e4  # a variable's magnitude / range, above which it is centred
MAX_X_ROUNDING = 1e-3  # times √SST: a larger residual norm is never attributed to the rounding of x
BLOCK_ROWS = 1024  # for every 64 columns
COLUMNS_AT_ONCE = 500  # of all the blocks in one call: up to this many, NumPy's QR keeps other threads waiting
DOUBLE_DOUBLE_COLUMNS_AT_ONCE = 200  # fewer, so that its many temporary arrays stay in the processor's cache
MAX_REFINEMENTS = 8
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

    @property
    def block_rows(self) -> int:
        """How many rows a pass over the data should take at once."""
        return _rows_at_once(self.basis, self.refined)

    def matrix(self, values: Mapping[str, Any]) -> Any:
        return self.basis.double_double_matrix(values) if self.refined else self.basis.matrix(values)

    def rows(self, rows: Rows) -> Any:
        """[X y] as it was factorised: each row times the root of its weight."""
        return self.basis.frame.weighted(self.unweighted_rows(rows), rows)

    def unweighted_rows(self, rows: Rows) -> Any:
        return self.matrix(self.basis.values(rows, double_double=self.refined))

    def in_floats(self) -> "Solution":
        """The same for a pass over many rows: without double-double, if the residuals keep eleven digits of √SSE."""
        if (
            not self.refined
            or type(self.basis) is not Basis
            or self.basis.frame.n * len(self.triangle) ** 2 <= LARGE_WORK
        ):
            return self
        error = 8 * EPSILON * np.abs(self.residual_map.high[0]) @ (norm(self.triangle, 0) + self.noise)
        return replace(self, refined=bool(error > 1e-11 * abs(self.triangle[-1, -1])))

    def residuals(self, matrix: Any) -> Floats:
        return np.asarray(_product(self.residual_map, matrix)[0])

    def orthonormal(self, matrix: Any) -> Floats:
        """Q's rows for these rows of X: the sum of their squares is the leverage."""
        return self.correction.T @ _product(DoubleDouble.of(self.inverse.T), matrix[:-1])


def _product(left: DoubleDouble, right: DoubleDouble | Floats) -> Floats:
    return (left @ right).high if isinstance(right, DoubleDouble) else left.high @ right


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
    if not _needs_refinement(first, work):
        return _with_rounding_bound(first)
    second = _second_pass(first, work)
    if is_rounded and not np.allclose(np.abs(np.diag(second))[:-1], 1, atol=0.01):  # mostly rounding error
        return _solve_double_double(basis, work)
    return _with_rounding_bound(_refined(first, second))


def _centred(basis: Basis) -> Basis:
    from linreg_core.model.centring.basis import centred  # deferred to keep launch quick: few fits need it

    return centred(basis)


def _solve_double_double(basis: Basis, work: int) -> Solution:
    first = _first_pass(_centred(basis), double_double=True)
    return _with_rounding_bound(_refined(first, _second_pass(first, work)) if _needs_refinement(first, work) else first)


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
    if len(first.triangle) < width or _condition(first.triangle) > 1e5:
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
            return _double_double_rows(basis, rows).high
        return basis.frame.weighted(basis.matrix(basis.values(rows)), rows)

    noise = basis.noise()
    kept, triangle = _without_aliased(_stacked_r(matrix, basis, "Fitting", double_double), basis, noise)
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


def _stacked_r(matrix: Callable[[slice], Floats], basis: Basis, task: str, double_double: bool) -> Floats:
    """R of all the rows of a transposed matrix, as the R of its blocks' stacked R factors."""
    width, height = len(basis.columns), _block_rows(basis)

    def factors(rows: slice) -> Floats:
        columns = matrix(rows)
        if columns.shape[1] % height:
            return r_factor(columns.T)
        return r_factor(r_factor(columns.reshape(width, -1, height).transpose(1, 2, 0)).reshape(-1, width))

    stack: list[Floats] = [np.zeros((width, width))]
    for each in map_blocks(factors, basis.frame.n, task, _rows_at_once(basis, double_double)):
        stack.append(each)
        if len(stack) * len(each) > 2000:
            stack = [r_factor(np.vstack(stack))]
    return r_factor(np.vstack([*stack[1:], stack[0]]))


def _block_rows(basis: Basis) -> int:
    return BLOCK_ROWS * (len(basis.columns) // 64 + 1)


def _rows_at_once(basis: Basis, double_double: bool) -> int:
    columns = DOUBLE_DOUBLE_COLUMNS_AT_ONCE if double_double else COLUMNS_AT_ONCE
    return _block_rows(basis) * (columns // len(basis.columns) + 1)


def _double_double_rows(basis: Basis, rows: slice) -> DoubleDouble:
    return basis.frame.weighted(basis.double_double_matrix(basis.values(rows, double_double=True)), rows)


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


def condition(triangle: Floats) -> float:
    """The condition number of the matrix that has this R, with its columns scaled to unit norm."""
    return float(np.linalg.cond(triangle / norm(triangle, 0))) if len(triangle) else 1.0


def _condition(augmented: Floats) -> float:
    return condition(augmented[:-1, :-1])


def _needs_refinement(first: Solution, work: int) -> bool:
    """Whether X is ill-conditioned or the residuals are tiny. The thresholds are lower where refinement is cheap."""
    triangle = first.triangle
    growth, unexplained = _condition(triangle), abs(triangle[-1, -1]) / (norm(triangle[:, -1]) or 1.0)
    return bool(
        first.kept and (work <= 1e5 or growth > (10 if work <= LARGE_WORK else 1e4) or unexplained < 1e-5 * growth)
    )


def _second_pass(first: Solution, work: int) -> Floats:
    """R of X·R⁻¹ and the residuals, formed in double-double.

    That matrix is nearly orthonormal, so standard errors lose nothing to X's condition. A large fit is spared this pass
    if it would change them by less than 1e-9.
    """
    if work > LARGE_WORK and _condition(first.triangle) < 1e7:
        return np.eye(len(first.triangle))
    transform = DoubleDouble.of(np.vstack([np.pad(first.inverse.T, ((0, 0), (0, 1))), first.residual_map.high]))
    basis = first.basis
    return _stacked_r(lambda rows: (transform @ _double_double_rows(basis, rows)).high, basis, "Refining", True)


def _gradient(basis: Basis, residual_map: DoubleDouble) -> tuple[DoubleDouble, float]:
    """[X y]ᵀe and ‖e‖ for the residuals e."""

    def of_block(rows: slice) -> tuple[DoubleDouble, float]:
        matrix = _double_double_rows(basis, rows)
        residuals = residual_map @ matrix
        return matrix @ residuals.T, norm(residuals.high)

    size = _rows_at_once(basis, double_double=True)
    gradients, lengths = zip(*map_blocks(of_block, basis.frame.n, "Refining", size), strict=True)
    return sum(gradients[1:], gradients[0]), norm(np.array(lengths))


def _refined(first: Solution, second: Floats) -> Solution:
    """The first pass corrected by the second, then by iterative refinement on Xᵀe in double-double."""
    basis = first.basis
    correction = np.linalg.inv(second[:-1, :-1])
    whitener = first.inverse @ correction
    residual_map = first.residual_map - np.append(whitener @ second[:-1, -1], 0.0)
    contraction, unresolved = 10 * EPSILON * _condition(first.triangle), 1e-28 * norm(first.triangle[:, -1])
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
