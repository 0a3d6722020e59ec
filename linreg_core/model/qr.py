"""Least squares by QR, a block of rows at a time, refined in double-double where digits are at risk."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linreg_core.language.arithmetic import roundings
from linreg_core.language.double_double import DoubleDouble
from linreg_core.model.basis import Basis
from linreg_core.model.design import Regressor
from linreg_core.model.frame import Frame
from linreg_core.support.arrays import Floats, Rows, norm, r_factor
from linreg_core.support.progress import blocks

EPSILON = float(np.finfo(float).eps)
ALIASED_BELOW = 3e-13  # what QR in floats cannot tell from zero; R's 1e-7 drops terms that exist
SAVED_DIGITS = 4e-15  # the rounding of a column that was computed, then saved with 15 digits
FAR_FROM_ZERO = 1e4  # a variable's size over its range
MOST_EXCUSED = 1e-3  # of y's spread: a longer residual is never put down to the rounding of x
BLOCK_ROWS = 8192
MOST_STEPS = 8


@dataclass(frozen=True, eq=False)
class Solution:
    """A fit in the basis's units. The basis holds only the columns that are not aliased, then the response."""

    basis: Basis
    kept: list[int]
    triangle: Floats  # R of [X y]: its last column holds the effects Qᵀy, and its corner is √SSE
    weights: DoubleDouble  # the row (−β, 1), whose product with [X y] is the residual
    inverse: Floats  # of the first pass's R
    correction: Floats  # what makes X · inverse exactly orthonormal
    noise: Floats  # Basis.noise of these columns
    refined: bool = False
    rounding: float = 0.0  # the length of residual that the data's own rounding could make

    def matrix(self, values: Mapping[str, Any]) -> Any:
        return self.basis.doubled_matrix(values) if self.refined else self.basis.matrix(values)

    def rows(self, rows: Rows) -> Any:
        return self.matrix(self.basis.values(rows, doubled=self.refined))

    def residuals(self, matrix: Any) -> Floats:
        return np.asarray(_product(self.weights, matrix)[0])

    def orthonormal(self, matrix: Any) -> Floats:
        """Q's rows for these rows of X: the sum of their squares is the leverage."""
        return self.correction.T @ _product(DoubleDouble.of(self.inverse.T), matrix[:-1])


def _product(left: DoubleDouble, right: DoubleDouble | Floats) -> Floats:
    return (left @ right).high if isinstance(right, DoubleDouble) else left.high @ right


def solve(basis: Basis) -> Solution:
    work = basis.frame.n * len(basis.columns) ** 2
    if _is_far_from_zero(basis):
        basis = _centred(basis)
        # A ratio, say, cannot be multiplied out, so its digits must be there before it is centred.
        if any(node not in roundings(node) for node in basis.variables.values()):
            return _solve_doubled(basis, work)
    first, is_rounded = _first_pass(basis, doubled=False), _has_rounded_columns(basis)
    # Whether a column is aliased, or the fit perfect, may hang on the rounding of a power or a product.
    if is_rounded and _is_in_doubt(first, len(basis.columns)):
        return _solve_doubled(basis, work)
    if not _loses_digits(first, work):
        return _with_rounding(first)
    second = _second_pass(first)
    if is_rounded and not np.allclose(np.abs(np.diag(second))[:-1], 1, atol=0.01):  # a column was mostly rounding
        return _solve_doubled(basis, work)
    return _with_rounding(_refined(first, second))


def _centred(basis: Basis) -> Basis:
    from linreg_core.model.centring import centred  # few fits need it, so launch does not wait for it

    return centred(basis)


def _solve_doubled(basis: Basis, work: int) -> Solution:
    first = _first_pass(_centred(basis), doubled=True)
    return _with_rounding(_refined(first, _second_pass(first)) if _loses_digits(first, work) else first)


def _with_rounding(solution: Solution) -> Solution:
    return replace(solution, rounding=_rounding(solution))


def _is_far_from_zero(basis: Basis) -> bool:
    """Whether a variable is far from zero in a column that a shift cannot centre."""
    frame = basis.frame
    far = {label for label, (low, high) in frame.ranges.items() if abs(low) / FAR_FROM_ZERO > high - low > 0}
    return any(
        far.intersection(column.numeric)
        and (column.levels or _is_rounded(column, frame) or not frame.formula.intercept)
        for column in basis.columns[:-1]
    )


def _is_in_doubt(first: Solution, width: int) -> bool:
    if len(first.triangle) < width or _condition(first.triangle) > 1e5:
        return True
    if (np.abs(np.diag(first.triangle)) < 1e-12 * first.noise)[:-1].any():  # as z·(1/z) is 1 but for its rounding
        return True
    # Uncentred terms cancel, so the bound on their rounding may cover a residual that is real.
    return bool(1e-11 * _spread_of_y(first) < abs(first.triangle[-1, -1]) <= 2 * _rounding(first))


def _spread_of_y(solution: Solution) -> float:
    return float(norm(solution.triangle[solution.basis.frame.formula.intercept :, -1]))


def _first_pass(basis: Basis, doubled: bool) -> Solution:
    """QR in floats, of columns that are formed in floats or in double-double."""
    if doubled:
        matrices = (matrix.high for matrix in _doubled_blocks(basis))
    else:
        matrices = (basis.matrix(basis.values(rows)) for rows in blocks(basis.frame.n, "Fitting", BLOCK_ROWS))
    noise = basis.noise()
    kept, triangle = _without_aliased(_triangle(matrices, len(basis.columns)), basis, noise)
    if basis.depends_on_others(kept):
        again = _first_pass(basis.only([*kept, -1]), doubled)
        return replace(again, kept=[kept[index] for index in again.kept])
    inverse = np.linalg.inv(triangle[:-1, :-1])
    weights = DoubleDouble.of(np.append(-inverse @ triangle[:-1, -1], 1.0)[None])
    return Solution(basis.only([*kept, -1]), kept, triangle, weights, inverse, np.eye(len(kept)), noise[[*kept, -1]])


def _rounding(solution: Solution) -> float:
    """The length of residual that the rounding of x, of y and of the arithmetic could make."""
    basis, triangle, weights = solution.basis, solution.triangle, solution.weights.high[0]
    of_x = 2 * EPSILON * basis.fitted_noise(weights[:-1], solution.noise[:-1])
    # Where x has only a few digits that vary, its rounding could excuse any residual at all.
    of_x = min(of_x, MOST_EXCUSED * _spread_of_y(solution))
    of_arithmetic = (1e-26 if solution.refined else 8 * EPSILON) * (np.abs(weights) @ norm(triangle, 0))
    return float(of_x + 2 * EPSILON * solution.noise[-1] + of_arithmetic)


def _triangle(matrices: Iterable[Floats], width: int) -> Floats:
    """R of all the blocks stacked: the R of their own Rs."""
    stack: list[Floats] = [np.zeros((width, width))]
    for matrix in matrices:
        stack.append(r_factor(matrix.T))
        if len(stack) * width > 2000:
            stack = [r_factor(np.vstack(stack))]
    return r_factor(np.vstack([*stack[1:], stack[0]]))


def _doubled_blocks(basis: Basis) -> Iterator[DoubleDouble]:
    for rows in blocks(basis.frame.n, "Refining", BLOCK_ROWS):
        yield basis.doubled_matrix(basis.values(rows, doubled=True))


def _has_rounded_columns(basis: Basis) -> bool:
    return any(_is_rounded(column, basis.frame) for column in basis.columns)


def _is_rounded(column: Regressor, frame: Frame) -> bool:
    return len(column.numeric) > 1 or any(frame.nodes[label].kind != "name" for label in column.numeric)


def _without_aliased(triangle: Floats, basis: Basis, noise: Floats) -> tuple[list[int], Floats]:
    """Drops each column that earlier ones explain to within rounding. As in R, the later column goes."""
    nodes = basis.frame.nodes
    sources = [{each for label in column.numeric for each in roundings(nodes[label])} for column in basis.columns]
    lengths = norm(triangle, 0)
    inverse = np.zeros_like(triangle)
    kept: list[int] = []
    for index in range(len(basis.columns) - 1):
        at = len(kept)
        recipe = inverse[:at, :at] @ triangle[:at, at]
        # Powers of one column share its rounding, so only another column's or a function's can hide a relation.
        foreign = np.array([not sources[other] <= sources[index] for other in kept], bool)
        floor = ALIASED_BELOW * (lengths[index] + np.abs(recipe) @ lengths[kept])
        if foreign.any():
            floor += SAVED_DIGITS * (noise[index] + np.abs(recipe) @ (noise[kept] * foreign))
        elif not any(sources[other] >= sources[index] for other in kept):
            floor += EPSILON * noise[index]
        if abs(triangle[at, at]) <= floor or at == basis.frame.n:
            triangle = r_factor(np.delete(triangle, at, axis=1))
        else:
            inverse[: at + 1, at] = np.append(-recipe, 1.0) / triangle[at, at]
            kept.append(index)
    return kept, triangle


def condition(triangle: Floats) -> float:
    """The condition number of the matrix that has this R, with its columns scaled to one length."""
    return float(np.linalg.cond(triangle / norm(triangle, 0))) if len(triangle) else 1.0


def _condition(augmented: Floats) -> float:
    return condition(augmented[:-1, :-1])


def _loses_digits(first: Solution, work: int) -> bool:
    """By the condition of X, and by how nearly X explains y. The less work refining is, the sooner it is done."""
    triangle = first.triangle
    growth, unexplained = _condition(triangle), abs(triangle[-1, -1]) / (norm(triangle[:, -1]) or 1.0)
    return bool(first.kept and (work <= 1e5 or growth > (10 if work <= 1e7 else 1e4) or unexplained < 1e-5 * growth))


def _second_pass(first: Solution) -> Floats:
    """R of X·R⁻¹ and the residuals, formed in double-double.

    That matrix is nearly orthonormal, so standard errors lose nothing to X's condition.
    """
    transform = DoubleDouble.of(np.vstack([np.pad(first.inverse.T, ((0, 0), (0, 1))), first.weights.high]))
    return _triangle(((transform @ matrix).high for matrix in _doubled_blocks(first.basis)), len(first.triangle))


def _refined(first: Solution, second: Floats) -> Solution:
    """The first pass corrected by the second, then by steps on the double-double gradient Xᵀe."""
    basis, width = first.basis, len(first.triangle)
    correction = np.linalg.inv(second[:-1, :-1])
    whitener = first.inverse @ correction
    weights = first.weights - np.append(whitener @ second[:-1, -1], 0.0)
    contraction, unresolved = 10 * EPSILON * _condition(first.triangle), 1e-28 * norm(first.triangle[:, -1])
    for _ in range(MOST_STEPS):
        gradient, lengths = DoubleDouble.of(np.zeros((width, 1))), []
        for matrix in _doubled_blocks(basis):
            residuals = weights @ matrix
            gradient += matrix @ residuals.T
            lengths.append(norm(residuals.high))
        move = correction.T @ (DoubleDouble.of(first.inverse.T) @ gradient[:-1]).high[:, 0]
        weights -= np.append(whitener @ move, 0.0)
        # Done when this move barely changed the residuals, and the next would change no coefficient's last digit.
        length, moved = norm(np.array(lengths)), norm(move)
        tolerances = 0.01 * EPSILON * np.abs(weights.high[0, :-1]) / norm(whitener, 1) + unresolved
        if moved <= 1e-8 * length + unresolved and (contraction * moved <= tolerances).all():
            break
    triangle = second.copy()
    triangle[:-1, :-1] = second[:-1, :-1] @ first.triangle[:-1, :-1]
    triangle[:-1, -1] += second[:-1, :-1] @ first.triangle[:-1, -1]
    triangle[-1, -1] = length
    return replace(first, triangle=triangle, weights=weights, correction=correction, refined=True)
