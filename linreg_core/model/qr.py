"""Least squares by QR, a block of rows at a time, refined in double-double where digits are at risk."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linreg_core.arrays import Floats, Rows, norm, r_factor, spread_rows
from linreg_core.language.doubled import Doubled
from linreg_core.model.basis import Basis
from linreg_core.progress import blocks

EPSILON = float(np.finfo(float).eps)
ALIASED_BELOW = 3e-13  # what QR in floats cannot tell from zero; R's 1e-7 drops terms that exist
SAVED_DIGITS = 4e-15  # the rounding of a column that was computed, then saved with 15 digits
BLOCK_ROWS = 8192
MOST_STEPS = 8


@dataclass(frozen=True, eq=False)
class Solution:
    """A fit in the basis's units. The basis holds only the columns that are not aliased, then the response."""

    basis: Basis
    kept: list[int]
    triangle: Floats  # R of [X y]: its last column holds the effects Qᵀy, and its corner is √SSE
    weights: Doubled  # the row (−β, 1), whose product with [X y] is the residual
    inverse: Floats  # of the first pass's R
    correction: Floats  # what makes X · inverse exactly orthonormal
    refined: bool
    rounding: float = 0.0  # the length of residual that the data's own rounding could make

    def matrix(self, values: Mapping[str, Any]) -> Any:
        return self.basis.doubled_matrix(values) if self.refined else self.basis.matrix(values)

    def rows(self, rows: Rows) -> Any:
        return self.matrix(self.basis.frame.values(rows, doubled=self.refined))

    def residuals(self, matrix: Any) -> Floats:
        return np.asarray(_product(self.weights, matrix)[0])

    def orthonormal(self, matrix: Any) -> Floats:
        """Q's rows for these rows of X: the sum of their squares is the leverage."""
        return self.correction.T @ _product(Doubled.of(self.inverse.T), matrix[:-1])


def _product(left: Doubled, right: Doubled | Floats) -> Floats:
    return (left @ right).high if isinstance(right, Doubled) else left.high @ right


def solve(basis: Basis) -> Solution:
    frame = basis.frame
    work = frame.n * len(basis.columns) ** 2
    noise = _rounding_noise(basis)
    plain = (basis.matrix(frame.values(rows)) for rows in blocks(frame.n, "Fitting", BLOCK_ROWS))
    kept, triangle = _without_aliased(_triangle(plain, len(basis.columns)), basis, noise)
    # Whether a column is aliased may hang on the rounding of a power or a product.
    if (len(kept) + 1 < len(basis.columns) or _condition(triangle) > 1e5) and _has_rounded_columns(basis):
        exact = (matrix.high for matrix in _doubled_blocks(basis))
        kept, triangle = _without_aliased(_triangle(exact, len(basis.columns)), basis, noise)
    at_risk = _loses_digits(triangle, work)
    inverse = np.linalg.inv(triangle[:-1, :-1])
    weights = Doubled.of(np.append(-inverse @ triangle[:-1, -1], 1.0)[None])
    solution = Solution(basis.only([*kept, -1]), kept, triangle, weights, inverse, np.eye(len(kept)), False)
    if at_risk and kept:
        solution = _refined(solution)
    rounding = 2 * EPSILON * float(np.abs(solution.weights.high[0]) @ noise[[*kept, -1]])
    # Past these shares of the response's length, the arithmetic itself is the noise.
    rounding += (1e-26 if at_risk else 8 * EPSILON) * float(np.abs(solution.weights.high[0]) @ norm(triangle, 0))
    return replace(solution, rounding=rounding)


def _triangle(matrices: Iterable[Floats], width: int) -> Floats:
    """R of all the blocks stacked: the R of their own Rs."""
    stack: list[Floats] = [np.zeros((width, width))]
    for matrix in matrices:
        stack.append(r_factor(matrix.T))
        if len(stack) * width > 2000:
            stack = [r_factor(np.vstack(stack))]
    return r_factor(np.vstack([*stack[1:], stack[0]]))


def _doubled_blocks(basis: Basis) -> Iterator[Doubled]:
    for rows in blocks(basis.frame.n, "Refining", BLOCK_ROWS):
        yield basis.doubled_matrix(basis.frame.values(rows, doubled=True))


def _has_rounded_columns(basis: Basis) -> bool:
    nodes = basis.frame.nodes
    return any(len(c.numeric) > 1 or any(nodes[label].kind != "name" for label in c.numeric) for c in basis.columns)


def _rounding_noise(basis: Basis) -> Floats:
    """Each column's length before shifting, or 0 where it is made of whole numbers, which floats hold exactly."""
    frame = basis.frame
    sample = frame.values(spread_rows(frame.n, 1001))
    whole = {label for label in frame.numbers if not (sample[label] % 1).any() and basis.variable_sizes[label] <= 53}
    unshifted = basis.matrix(sample) + (basis.shift * basis.stretch)[:, None]
    lengths: Floats = norm(unshifted, 1) * np.sqrt(frame.n / unshifted.shape[1])
    return lengths * [not whole.issuperset(column.numeric) for column in basis.columns]


def _without_aliased(triangle: Floats, basis: Basis, noise: Floats) -> tuple[list[int], Floats]:
    """Drops each column that earlier ones explain to within rounding. As in R, the later column goes."""
    nodes = basis.frame.nodes
    sources = [{name for label in column.numeric for name in nodes[label].names} for column in basis.columns]
    lengths = norm(triangle, 0)
    inverse = np.zeros_like(triangle)
    kept: list[int] = []
    for index in range(len(basis.columns) - 1):
        at = len(kept)
        recipe = inverse[:at, :at] @ triangle[:at, at]
        # Powers of one column share its rounding, so only other columns' rounding can hide a relation.
        foreign = np.array([not sources[other] <= sources[index] for other in kept], bool)
        floor = ALIASED_BELOW * (lengths[index] + np.abs(recipe) @ lengths[kept])
        if foreign.any():
            floor += SAVED_DIGITS * (noise[index] + np.abs(recipe) @ (noise[kept] * foreign))
        elif not any(sources[other] for other in kept):
            floor += EPSILON * noise[index]
        if abs(triangle[at, at]) <= floor or at == basis.frame.n:
            triangle = r_factor(np.delete(triangle, at, axis=1))
        else:
            inverse[: at + 1, at] = np.append(-recipe, 1.0) / triangle[at, at]
            kept.append(index)
    return kept, triangle


def _condition(triangle: Floats) -> float:
    design = triangle[:-1, :-1]
    return float(np.linalg.cond(design / norm(design, 0))) if len(design) else 1.0


def _loses_digits(triangle: Floats, work: int) -> bool:
    """By the condition of X, and by how nearly X explains y. The less work refining is, the sooner it is done."""
    condition, unexplained = _condition(triangle), abs(triangle[-1, -1]) / (norm(triangle[:, -1]) or 1.0)
    return bool(work <= 1e5 or condition > (10 if work <= 1e7 else 1e4) or unexplained < 1e-5 * condition)


def _refined(first: Solution) -> Solution:
    """A second QR, of X·R⁻¹ formed in double-double, then steps on the double-double gradient Xᵀe.

    The second QR sees a nearly orthonormal matrix, so standard errors lose nothing to X's condition.
    """
    basis, width = first.basis, len(first.triangle)
    transform = Doubled.of(np.vstack([np.pad(first.inverse.T, ((0, 0), (0, 1))), first.weights.high]))
    second = _triangle(((transform @ matrix).high for matrix in _doubled_blocks(basis)), width)
    correction = np.linalg.inv(second[:-1, :-1])
    whitener = first.inverse @ correction
    weights = first.weights - np.append(whitener @ second[:-1, -1], 0.0)
    contraction, unresolved = 10 * EPSILON * _condition(first.triangle), 1e-28 * norm(first.triangle[:, -1])
    for _ in range(MOST_STEPS):
        gradient, lengths = Doubled.of(np.zeros((width, 1))), []
        for matrix in _doubled_blocks(basis):
            residuals = weights @ matrix
            gradient += matrix @ residuals.T
            lengths.append(norm(residuals.high))
        move = correction.T @ (Doubled.of(first.inverse.T) @ gradient[:-1]).high[:, 0]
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
