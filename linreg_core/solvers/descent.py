"""Gradient descent on J = SSE/2n. It works from the moments, so a step costs the same at any number of rows."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from linreg_core.errors import LinregError
from linreg_core.lines.line import Line
from linreg_core.solvers.moments import Moments
from linreg_core.support.arrays import Floats, norm
from linreg_core.support.progress import report

MAX_STEPS = 1_000_000
MAX_STEPS_AT_GIVEN_RATE = 100_000
DIVERGENCE_FACTOR = 1e4  # descent stops as diverged once the gradient's norm has grown by this factor
Outcome = Literal["converged", "not converged", "diverged"]


@dataclass(frozen=True)
class Settings:
    """A rate alone means plain descent on raw x. No rate means standardised x, and a rate that converges."""

    start: Line | None = None  # zeros
    rate: float | None = None
    steps: int | None = None  # until it converges
    standardise: bool | None = None

    def __post_init__(self) -> None:
        if self.rate is not None and not 0 < self.rate < math.inf:
            raise LinregError("The rate must be a number above zero.")
        if self.steps is not None and not 0 <= self.steps <= MAX_STEPS:
            raise LinregError(f"The steps must be from 0 to {MAX_STEPS:,}.")

    @property
    def standardised(self) -> bool:
        return self.rate is None if self.standardise is None else self.standardise


@dataclass(frozen=True, eq=False)
class Run:
    path: Floats  # the line after each step, from step 0, in the data's own units
    outcome: Outcome
    rate: float
    largest_rate: float  # the stability limit: 2 / the largest eigenvalue of J's Hessian
    standardised: bool
    first_gradient: Floats

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    def line(self, step: int) -> Line:
        return tuple(self.path[min(step, self.steps)].tolist())


class QuadraticCost:
    """The quadratic cost J, in raw or standardised coordinates: ∇J = hessian·b − moment, or XᵀX/n·b − Xᵀy/n."""

    def __init__(self, moments: Moments, standardised: bool) -> None:
        means, scales = moments.means[:-1].copy(), moments.scales[:-1].copy()
        self._hessian = moments.correlations[:-1, :-1].copy()
        self._moment = moments.correlations[:-1, -1] * moments.scales[-1]
        if moments.has_intercept:
            self._hessian[0, 0], self._moment[0], scales[0], means[0] = 1.0, moments.means[-1], 1.0, 0.0
        self._standardise = np.diag(scales)
        self._standardise[0] += means
        self._unstandardise = np.diag(1 / scales)
        self._unstandardise[0] -= means / scales
        self._floor = 1e-6 * (moments.scales[-1] or abs(moments.means[-1]) or 1.0) / scales
        identity = np.eye(len(scales))
        self._to_standard = identity if standardised else self._standardise
        self.from_line = self._standardise if standardised else identity
        self.to_line = self._unstandardise if standardised else identity
        with np.errstate(all="ignore"):
            self.hessian = self._to_standard.T @ self._hessian @ self._to_standard
            self.moment = self._to_standard.T @ self._moment
        if not (np.isfinite(self.hessian).all() and np.isfinite(self.moment).all() and self.hessian.max() > 1e-300):
            raise LinregError("On raw x the gradient is beyond the range of floating point.", "Standardise x.")
        self.largest_rate = 2 / float(np.linalg.eigvalsh(self.hessian)[-1])
        values, vectors = np.linalg.eigh(self._hessian)
        self._inverse_hessian = vectors / np.maximum(values, 1e-17) @ vectors.T

    def gradients(self, points: Floats) -> Floats:
        """∇J at each point, in standardised coordinates so that its size does not depend on x's units."""
        return np.asarray(points @ self._to_standard.T @ self._hessian - self._moment)

    def relative_errors(self, points: Floats) -> Floats:
        """For each point, the largest relative error of a coefficient, estimated by the Newton step H⁻¹·∇J."""
        newton_steps = self.gradients(points) @ self._inverse_hessian @ self._unstandardise.T
        shares: Floats = (np.abs(newton_steps) / (np.abs(points @ self.to_line.T) + self._floor)).max(axis=1)
        return shares


def descend(moments: Moments, settings: Settings) -> Run:
    bowl = QuadraticCost(moments, settings.standardised)
    count = len(bowl.moment)
    if settings.start is not None and len(settings.start) != count:
        raise LinregError(f"The start needs {count} numbers, intercept first, not {len(settings.start)}.")
    # For one x, a tenth of the stable limit is slow enough to watch. Collinear columns need a rate near the limit.
    rate = settings.rate or bowl.largest_rate * (0.1 if count <= 2 and settings.standardised else 0.9)
    most = MAX_STEPS_AT_GIVEN_RATE if settings.rate else MAX_STEPS
    most = min(most if settings.steps is None else settings.steps, 20_000_000 // count)
    start = np.zeros(count) if settings.start is None else np.array(settings.start)
    with np.errstate(all="ignore"):
        pieces = [(bowl.from_line @ start)[None]]
        first_gradient = bowl.hessian @ pieces[0][0] - bowl.moment
        divergence_limit = DIVERGENCE_FACTOR * max(norm(bowl.gradients(pieces[0])), 1e-6 * moments.scales[-1])
        done, unstable = 0, rate > bowl.largest_rate
        while done < most:
            report("Descending", done / most)
            piece = _steps(bowl, pieces[-1][-1], rate, min(most - done, max(done // 4, 64), 4096))
            if unstable:
                ends = ~(norm(bowl.gradients(piece), 1) <= divergence_limit)
            else:
                ends = (bowl.relative_errors(piece) < 1e-12) & (settings.steps is None)
            pieces.append(piece[: ends.argmax() + 1] if ends.any() else piece)
            done += len(piece)
            if ends.any() or (settings.steps is None and (piece[-1] == piece[-min(3, len(piece))]).all()):
                break
        points = np.concatenate(pieces)
        points = (
            points[: max(int((norm(bowl.gradients(points), 1) <= divergence_limit * 1e20).sum()), 1)]
            if unstable
            else points
        )
        converged = bowl.relative_errors(points[-1:])[0] < 1e-7
        path = points @ bowl.to_line.T
    path[0] = start
    outcome: Outcome = "diverged" if unstable and done else "converged" if converged else "not converged"
    return Run(path, outcome, rate, bowl.largest_rate, settings.standardised, first_gradient)


def _steps(bowl: QuadraticCost, point: Floats, rate: float, count: int) -> Floats:
    """b ← b − rate·∇J, all coefficients together."""
    path = np.empty((count, len(point)))
    hessian, moment = rate * bowl.hessian, rate * bowl.moment
    for step in range(count):
        path[step] = point = point - (hessian.dot(point) - moment)
    return path
