"""Summaries of many estimates of one coefficient, from resampling or from a class's own samples."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg_core.inference.distributions import t_critical
from linreg_core.inference.resampling import Draws, Method
from linreg_core.inference.tables import critical_t
from linreg_core.model.fit import Fit
from linreg_core.support.arrays import Floats, Mask, norm


@dataclass(frozen=True, eq=False)
class Estimates:
    """Estimates with their confidence intervals."""

    values: Floats
    half_widths: Floats
    typical_error: float  # a standard error, to set the scale of a plot

    @classmethod
    def of_draws(cls, fit: Fit, draws: Draws, index: int, level: float, robust: bool = False) -> "Estimates":
        """The estimates from repeated samples at the fit's own x, each with its own classical or HC3 interval."""
        error = float(fit.classical_covariance.standard_errors[index])
        errors = draws.robust_errors if robust else error * (draws.sigmas / fit.sigma)
        return cls(draws.lines[:, index], t_critical(level, fit.df_residual) * errors, error)

    @classmethod
    def of_fit(cls, fit: Fit, index: int, level: float) -> "Estimates":
        half_width = critical_t(fit, level) * float(fit.covariance.standard_errors[index])
        return cls(fit.coefficients[[index]], np.array([half_width]), half_width / 2)

    @classmethod
    def joined(cls, parts: Sequence["Estimates"]) -> "Estimates":
        return cls(
            np.concatenate([part.values for part in parts]),
            np.concatenate([part.half_widths for part in parts]),
            float(np.median([part.typical_error for part in parts])),
        )

    @property
    def mean(self) -> float:
        return float(self.values.mean())

    def cover(self, truth: float) -> Mask:
        return np.asarray(np.abs(self.values - truth) <= self.half_widths)


def standard_deviation(values: Floats) -> float:
    return float(norm(values - values.mean())) / math.sqrt(max(len(values) - 1, 1))


def percentile_interval(values: Floats, level: float) -> tuple[float, float]:
    low, high = np.quantile(values, [(1 - level) / 2, (1 + level) / 2]).tolist()
    return low, high


def expected_spread(fit: Fit, method: Method, index: int) -> float:
    """The theoretical standard deviation of the draws. Under permutation, all of y's variance is error variance."""
    error = float(fit.classical_covariance.standard_errors[index])
    if method == "bootstrap":
        return float(np.fmax(error, fit.covariance.standard_errors[index]))
    return error * (fit.total_length / math.sqrt(fit.n - 1) / fit.sigma if method == "shuffle" else 1.0)


def shuffle_p_value(fit: Fit, draws: Draws, index: int) -> tuple[int, float]:
    """The number k of permutations with |estimate| at least the data's, and p = (k + 1) / (permutations + 1)."""
    as_far = int((np.abs(draws.lines[:, index]) >= abs(fit.coefficients[index]) * (1 - 1e-9)).sum())
    return as_far, (as_far + 1) / (len(draws.lines) + 1)
