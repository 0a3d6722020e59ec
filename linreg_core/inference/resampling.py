"""Seeded resampling: the bootstrap of rows, clusters or runs, the shuffle test, and samples from a known population."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from linreg_core.errors import LinregError
from linreg_core.model.fit import Fit
from linreg_core.support.arrays import Floats, Ints
from linreg_core.support.progress import BLOCK_ROWS, report

Method = Literal["bootstrap", "shuffle", "population", "uneven"]
METHODS: tuple[Method, ...] = ("bootstrap", "shuffle", "population", "uneven")
MAX_DRAWS = 100_000


def most_draws(fit: Fit) -> int:
    return min(MAX_DRAWS, 10_000_000 // fit.rank)


@dataclass(frozen=True, eq=False)
class Draws:
    lines: Floats  # one a row; NaN where a resample could not be fitted
    sigmas: Floats  # each draw's own estimate, for the population and uneven methods
    robust_errors: Floats  # each draw's HC3 standard error of the tested coefficient, for the uneven method
    truth: Floats  # the line that the draws scatter about


@dataclass(eq=False)
class Sampler:
    """Draws resamples in separately seeded batches, so that the first k are the same however many are requested."""

    fit: Fit
    method: Method
    index: int  # the coefficient that the shuffle tests, or along which the spread is uneven
    seed: int
    _batches: dict[int, Floats] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.seed < 0:
            raise LinregError("A seed cannot be negative.")
        if self.fit.is_exact:
            raise LinregError("The fit is perfect, so every sample would give the same line.")

    @cached_property
    def _batch_size(self) -> int:
        n, rank = self.fit.n, self.fit.rank
        return max((1 << 16) // (n * rank), min(16, 4_000_000 // (n * rank)), 1)

    @cached_property
    def _population(self) -> tuple[Floats, float]:
        """The true line and σ: the fit's own, unless the data was drawn from a population that we know."""
        frame = self.fit.frame
        known = frame.dataset.population
        is_plain = self.fit.is_simple and all(node.kind == "name" for node in frame.nodes.values())
        if known and is_plain and not frame.weights and frame.formula.columns == [known.y, known.x]:
            return np.array([known.intercept, known.slope]), known.sigma
        return self.fit.coefficients, self.fit.sigma

    @cached_property
    def _direction(self) -> Floats:
        """The unit vector along which the effects Qᵀy move the tested coefficient."""
        return np.asarray(self.fit.whitener[self.index] / self.fit.sensitivities[self.index])

    @cached_property
    def _without_term(self) -> Floats:
        """Qᵀ(ŷ − ŷ₀), where ŷ₀ is the fit without the tested coefficient."""
        change: Floats = self._direction * (self.fit.coefficients[self.index] / self.fit.sensitivities[self.index])
        return change

    @cached_property
    def _null_residuals(self) -> Floats:
        """The residuals of the model without the term (Freedman–Lane). With one x, permuting these permutes y."""
        return np.concatenate(
            [self.fit.weighted_residuals(rows) + self._without_term @ self._q(rows) for rows in self._blocks]
        )

    @property
    def truth(self) -> Floats:
        if self.method == "shuffle":
            null = self.fit.coefficients - self.fit.whitener @ self._without_term
            null[self.index] = 0.0
            return null
        return self._population[0] if self.method != "bootstrap" else self.fit.coefficients

    def draw(self, count: int) -> Draws:
        if not 0 <= count <= most_draws(self.fit):
            raise LinregError(f"The number of draws must be from 0 to {most_draws(self.fit):,}.")
        needed = range(math.ceil(count / self._batch_size))
        for number in needed:
            if number not in self._batches:
                self._batches[number] = self._batch(np.random.default_rng([self.seed, number]), number / len(needed))
        drawn = np.concatenate([np.zeros((0, self.fit.rank + 2)), *map(self._batches.__getitem__, needed)])[:count]
        return Draws(self.truth + drawn[:, :-2] @ self.fit.whitener.T, drawn[:, -2], drawn[:, -1], self.truth)

    @cached_property
    def _blocks(self) -> list[slice]:
        return [slice(start, min(start + BLOCK_ROWS, self.fit.n)) for start in range(0, self.fit.n, BLOCK_ROWS)]

    def _q(self, rows: slice) -> Floats:
        return self._small_q if len(self._blocks) == 1 else self.fit.q_rows(rows)

    @cached_property
    def _small_q(self) -> Floats:
        return self.fit.q_rows(slice(None))

    def _batch(self, random: "np.random.Generator", share_done: float) -> Floats:
        """For each draw, its coefficients' change in orthonormal coordinates, then its σ and its robust error."""
        fit, size = self.fit, self._batch_size
        gram, moment, squares = (np.zeros((size, fit.rank, fit.rank)), np.zeros((size, fit.rank)), np.zeros(size))
        lengths = np.array([rows.stop - rows.start for rows in self._blocks])
        times_drawn = _related_counts(random, fit, size) if self.method == "bootstrap" else None
        if self.method == "bootstrap" and times_drawn is None:
            picks = random.multinomial(fit.n, lengths / fit.n, size)
        elif self.method == "shuffle":
            shuffled = random.permuted(np.broadcast_to(self._null_residuals, (size, fit.n)), axis=1)
            if fit.frame.weights:  # weighted residuals need not sum to zero, which would put the draws off centre
                shuffled *= random.choice([-1.0, 1.0], shuffled.shape)
        drawn: list[Floats] = []
        for block, rows in enumerate(self._blocks):
            report("Drawing samples", share_done)
            q = self._q(rows)
            if self.method == "bootstrap":
                if times_drawn is None:
                    weights = _resample_counts(random, picks[:, block], lengths[block])
                else:
                    weights = times_drawn[:, rows]
                gram += ((weights[:, None] * q).reshape(-1, lengths[block]) @ q.T).reshape(gram.shape)
                moment += weights @ (q * fit.weighted_residuals(rows)).T
            elif self.method == "shuffle":
                moment += shuffled[:, rows] @ q.T
            else:
                errors = random.standard_normal((size, lengths[block]))
                if self.method == "uneven":  # in proportion to the distance from x̄, with a mean square of 1
                    errors *= np.abs(self._direction @ q) * math.sqrt(fit.n)
                    drawn.append(errors)
                moment += errors @ q.T
                squares += np.einsum("ij,ij->i", errors, errors)
        if self.method == "bootstrap":
            return np.column_stack([_solve_each(gram, moment), squares, squares])
        if self.method == "shuffle":
            return np.column_stack([moment, squares, squares])
        variances = np.maximum(squares - np.square(moment).sum(axis=1), 0) / fit.df_residual
        return np.column_stack([moment, np.sqrt(variances), self._hc3(drawn, moment)]) * self._population[1]

    def _hc3(self, errors: list[Floats], moment: Floats) -> Floats:
        """Each draw's HC3 standard error, from its errors block by block."""
        total = np.zeros(len(moment))
        for rows, block in zip(self._blocks, errors, strict=False):
            q = self._q(rows)
            free = 1 - np.square(q).sum(axis=0)
            total += np.square(block - moment @ q) @ np.square(
                self._direction @ q / np.where(free > 1e-10, free, np.inf)
            )
        return np.asarray(np.sqrt(total) * self.fit.sensitivities[self.index])


def _related_counts(random: "np.random.Generator", fit: Fit, draws: int) -> Floats | None:
    """For each draw, how many times each row is sampled, where rows are related and so must be drawn together."""
    if (clusters := fit.frame.clusters) is not None:
        count = fit.frame.cluster_count
        return _resample_counts(random, np.full(draws, count), count)[:, clusters]
    return _run_counts(random, draws, fit.n, fit.lags + 1) if fit.lags else None


def _run_counts(random: "np.random.Generator", draws: int, n: int, run: int) -> Floats:
    """The circular block bootstrap. Runs of L + 1 rows give the variance that Newey and West's weights do."""
    lengths = np.diff(np.append(np.arange(0, n, run), n))
    starts = random.integers(0, n, (draws, len(lengths))) + np.arange(draws)[:, None] * 2 * n
    opened, closed = (np.bincount(each.ravel(), minlength=draws * 2 * n) for each in (starts, starts + lengths))
    counts: Floats = (opened - closed).cumsum().reshape(draws, 2, n).sum(axis=1, dtype=float)  # the ends wrap round
    return counts


def _resample_counts(random: "np.random.Generator", picks: Ints, length: int) -> Floats:
    """For each draw, how many times each of `length` rows is sampled, given the draw's number of picks."""
    cells = random.integers(0, length, int(picks.sum())) + np.repeat(np.arange(len(picks)) * length, picks)
    return np.bincount(cells, minlength=len(picks) * length).reshape(len(picks), length).astype(float)


def _solve_each(gram: Floats, moment: Floats) -> Floats:
    """Gaussian elimination across the whole batch, since LAPACK's cost for each tiny system would dominate."""
    system = np.concatenate([gram, moment[:, :, None]], axis=2).transpose(1, 2, 0).copy()
    for at in range(len(system)):
        pivot = system[at, at]
        row = system[at] / np.where(pivot > 1e-10, pivot, np.nan)  # singular, e.g. x is constant
        system -= system[:, at, None] * row
        system[at] = row
    return system[:, -1].T
