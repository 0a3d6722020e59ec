"""Transforms that are fitted to a variable's values, and then apply to any others: R's scale, poly and ns."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg_core.support.arrays import Floats, norm
from linreg_core.support.progress import blocks, report

BLOCK_ROWS = 16384  # few enough to stay in the processor's cache


def mean(x: Floats) -> float:
    """In two passes, so that it is right to the last digit far from zero."""
    first = x.mean()
    return float(first + (x - first).mean())


def root_mean_square(x: Floats) -> float:
    """With the divisor n − 1, so that for centred values it is the standard deviation."""
    return float(norm(x)) / math.sqrt(len(x) - 1)


@dataclass(frozen=True)
class Scaling:
    centre: float
    spread: float

    def __call__(self, x: Floats) -> Floats:
        return (x - self.centre) / self.spread


@dataclass(frozen=True, eq=False)
class OrthogonalPolynomials:
    """With u = x − centre: norms[k+1]·p[k+1] = (u − shifts[k])·p[k] − norms[k]·p[k−1], and p[0] = 1/norms[0]."""

    centre: float
    shifts: list[float]
    norms: list[float]

    @classmethod
    def of(cls, x: Floats, degree: int) -> "OrthogonalPolynomials":
        """Orthonormal on x, by the Stieltjes procedure."""
        centre, shifts, norms = mean(x), [], [math.sqrt(len(x))]
        u, previous, current = x - centre, np.zeros(len(x)), np.full(len(x), 1 / norms[0])
        for done in range(degree):
            report("Making polynomials", done / degree)
            shifts.append(float((u * current) @ current))
            following = (u - shifts[-1]) * current - norms[-1] * previous
            norms.append(float(norm(following)))
            previous, current = current, following / norms[-1]
        return cls(centre, shifts, norms)

    @property
    def width(self) -> int:
        return len(self.shifts)

    def _up_to(self, degree: int, x: Floats) -> Iterator[Floats]:
        u, previous, current = x - self.centre, np.zeros(len(x)), np.full(len(x), 1 / self.norms[0])
        yield current
        for k in range(degree):
            previous, current = current, ((u - self.shifts[k]) * current - self.norms[k] * previous) / self.norms[k + 1]
            yield current

    def column(self, index: int, x: Floats) -> Floats:
        return deque(self._up_to(index + 1, x), maxlen=1)[0]

    def orthogonality_error(self, x: Floats) -> float:
        """The largest entry of PᵀP − I, which grows where the recurrence is unstable."""
        error = -np.eye(self.width + 1)
        for rows in blocks(len(x), "Making polynomials", BLOCK_ROWS):
            matrix = np.array(list(self._up_to(self.width, x[rows])))
            error += matrix @ matrix.T
        return float(np.abs(error).max())


@dataclass(frozen=True, eq=False)
class NaturalSplines:
    """Cubic B-splines but the first, combined so as to be straight at the boundary knots and beyond them."""

    knots: Floats  # in order, with a boundary knot at each end

    @property
    def width(self) -> int:
        return len(self.knots) - 1

    @property
    def _range(self) -> float:
        return float(self.knots[-1] - self.knots[0])

    @cached_property
    def combination(self) -> Floats:
        """A row for each B-spline and a column for each natural spline: the null space that R's QR chooses."""
        knots = np.pad(self.knots, 1, mode="edge")
        curvatures = np.zeros((self.width + 3, 2))  # second derivatives at the two ends, up to a positive factor
        near, far = (knots[2:4] - knots[0]) / self._range
        curvatures[:3, 0] = far, -near - far, near
        far, near = (knots[-1] - knots[-4:-2]) / self._range
        curvatures[-3:, 1] = near, -near - far, far
        constraints, q = curvatures[1:], np.eye(self.width + 2)
        for k in range(2):  # Householder reflections, signed as LINPACK's
            v = constraints[k:, k] / (norm(constraints[k:, k]) * (-1 if constraints[k, k] < 0 else 1))
            v[0] += 1
            constraints[k:] -= np.outer(v, v @ constraints[k:]) / v[0]
            q[:, k:] -= np.outer(q[:, k:] @ v, v) / v[0]
        return np.vstack([np.zeros(self.width), q[:, 2:]])

    @cached_property
    def _pieces(self) -> Floats:
        """Shaped (column, power, piece): cubics in the distance from each piece's knot, as a share of the range."""
        pieces = np.zeros((self.width, 4, self.width + 2))
        knots = np.pad(self.knots, 3, mode="edge")
        for at in np.flatnonzero(np.diff(self.knots)):
            splines = _b_splines((knots[at : at + 8] - self.knots[at]) / self._range)
            pieces[:, :, at + 1] = self.combination[at : at + 4].T @ splines
        pieces[:, :2, 0] = pieces[:, :2, 1]
        last = (self.knots[-1] - self.knots[-2]) / self._range
        pieces[:, 0, -1] = pieces[:, :, -2] @ [1, last, last**2, last**3]
        pieces[:, 1, -1] = pieces[:, :, -2] @ [0, 1, 2 * last, 3 * last**2]
        return pieces

    def column(self, index: int, x: Floats) -> Floats:
        piece = np.searchsorted(self.knots, x, side="right")
        t = (x - self.knots[np.maximum(piece - 1, 0)]) / self._range
        a, b, c, d = self._pieces[index].take(piece, axis=1)
        values: Floats = a + t * (b + t * (c + t * d))
        return values


def _b_splines(knots: Floats) -> Floats:
    """The coefficients of the four cubic B-splines between the middle two of eight knots, by Cox and de Boor."""
    splines = np.zeros((7, 4))
    splines[3, 0] = 1.0
    for degree in (1, 2, 3):
        starts, spans = knots[:-degree, None], (knots[degree:] - knots[:-degree])[:, None]
        times_t = np.roll(splines, 1, axis=1)
        rising = (times_t - starts * splines) / np.where(spans > 0, spans, 1.0)
        splines = rising[:-1] + (splines - rising)[1:]
    return splines


@dataclass(frozen=True)
class BasisColumn:
    basis: OrthogonalPolynomials | NaturalSplines
    index: int

    def __call__(self, x: Floats) -> Floats:
        flat = np.ravel(x)
        values = np.empty(len(flat))
        for start in range(0, len(flat), BLOCK_ROWS):
            values[start : start + BLOCK_ROWS] = self.basis.column(self.index, flat[start : start + BLOCK_ROWS])
        return values.reshape(np.shape(x))
