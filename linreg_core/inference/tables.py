"""Result tables by coefficient, by term and for the model. NaN means undefined."""

import math
from dataclasses import replace
from itertools import groupby
from typing import Any, TypedDict

import numpy as np

from linreg_core.errors import LinregError
from linreg_core.inference import distributions
from linreg_core.model.covariance import Covariance
from linreg_core.model.design import INTERCEPT
from linreg_core.model.fit import Fit
from linreg_core.support.arrays import Floats, norm, r_factor
from linreg_core.support.order_statistics import order_statistics


class CoefficientRow(TypedDict):
    term: str
    estimate: float
    std_error: float
    statistic: float
    p_value: float
    conf_low: float
    conf_high: float


class TermRow(TypedDict):
    term: str
    df: int
    sum_sq: float
    mean_sq: float
    statistic: float
    p_value: float
    vif: float


class ModelRow(TypedDict):
    n: int
    dropped: int
    df_model: int
    df_residual: int
    sse: float
    sigma: float
    r_squared: float
    adj_r_squared: float
    f_statistic: float
    f_p_value: float
    aic: float
    bic: float


def check_level(level: float) -> None:
    if not 0 < level < 1:
        raise LinregError(f"A confidence level of {level:g} is not between 0 and 1.", "For 95% write 0.95.")


def critical_t(fit: Fit, level: float) -> float:
    check_level(level)
    return distributions.t_critical(level, fit.covariance.df) if fit.covariance.df else math.nan


def square(length: float) -> float:
    """length², or NaN where a float would overflow or underflow."""
    return length * length if not length or 1e-154 < length < 1e154 else math.nan


def _ratio(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator else math.nan


def coefficient_table(fit: Fit, level: float = 0.95) -> list[CoefficientRow]:
    estimates, errors = np.full((2, len(fit.all_regressors)), np.nan)
    estimates[fit.solution.kept] = fit.coefficients
    errors[fit.solution.kept] = fit.covariance.standard_errors
    critical = critical_t(fit, level)
    return [
        CoefficientRow(
            term=regressor.name,
            estimate=estimate,
            std_error=error,
            statistic=_ratio(estimate, error),
            p_value=distributions.t_two_sided(_ratio(estimate, error), fit.covariance.df),
            conf_low=estimate - critical * error,
            conf_high=estimate + critical * error,
        )
        for regressor, estimate, error in zip(fit.all_regressors, estimates.tolist(), errors.tolist(), strict=True)
    ]


def wald_test(covariance: Covariance, directions: Floats, estimates: Floats, count: int) -> tuple[float, float]:
    """F and p for the last `count` of these orthonormal combinations of the effects, given the ones before them."""
    statistic = covariance.wald(directions, estimates, count)
    return statistic, distributions.f_upper_tail(statistic, count, covariance.df) if count else math.nan


def model_table(fit: Fit) -> ModelRow:
    df_model, slopes = fit.slope_count, slice(fit.has_intercept, None)
    unexplained = _ratio(fit.residual_length, fit.total_length) ** 2
    f_statistic, f_p_value = wald_test(fit.covariance, np.eye(fit.rank)[:, slopes], fit.effects[slopes], df_model)
    # −2 log-likelihood = n·(log 2π + 1 + log(SSE/n)) − Σlog w, and σ counts as a parameter.
    log_variance = math.nan if fit.is_exact else 2 * math.log(fit.residual_length) - math.log(fit.n)
    deviance = fit.n * (math.log(2 * math.pi) + 1 + log_variance)
    if fit.frame.weights:
        deviance -= fit.frame.weights.log_sum
    return ModelRow(
        n=fit.n,
        dropped=fit.frame.dropped_count,
        df_model=df_model,
        df_residual=fit.df_residual,
        sse=square(fit.residual_length),
        sigma=fit.sigma,
        r_squared=fit.r_squared,
        adj_r_squared=1 - unexplained * _ratio(fit.n - fit.has_intercept, fit.df_residual),
        f_statistic=f_statistic,
        f_p_value=f_p_value,
        aic=deviance + 2 * (fit.rank + 1),
        bic=deviance + math.log(fit.n) * (fit.rank + 1),
    )


def term_table(fit: Fit) -> list[TermRow]:
    """The sequential analysis of variance, as R's anova() and so always classical, with each term's VIF."""

    def row(term: str, df: int, length: float, test: tuple[float, float], vif: float) -> TermRow:
        total = square(length)
        return TermRow(
            term=term, df=df, sum_sq=total, mean_sq=_ratio(total, df), statistic=test[0], p_value=test[1], vif=vif
        )

    rows = []
    for term, members in groupby(range(fit.rank), key=lambda index: fit.regressors[index].term):
        if term != INTERCEPT:
            indices = list(members)
            length = float(norm(fit.effects[indices]))
            inflation = (
                _generalised_vif(fit.triangle[1:, indices], fit.whitener[indices].T) if fit.has_intercept else math.nan
            )
            test = wald_test(fit.classical_covariance, np.eye(fit.rank)[:, indices], fit.effects[indices], len(indices))
            rows.append(row(term, len(indices), length, test, inflation))
    return [*rows, row("Residuals", fit.df_residual, fit.residual_length, (math.nan, math.nan), math.nan)]


def _generalised_vif(*roots: Floats) -> float:
    """Fox and Monette's generalised VIF, which is 1/(1 − R²ⱼ) for a term of one column.

    It is the determinant of the term's block of the centred XᵀX, times that of its block of the inverse.
    """
    logarithm = sum(2 * np.log(np.abs(np.diag(r_factor(root)))).sum() for root in roots)
    return math.exp(min(logarithm, 700))


def residual_quantiles(fit: Fit) -> list[float]:
    """The minimum, the quartiles and the maximum, of the weighted residuals as in R."""
    positions = np.linspace(0, fit.n - 1, 5)
    ranks = [*map(math.floor, positions), *map(math.ceil, positions)]
    quick = replace(fit, solution=fit.solution.in_floats())
    found = order_statistics(quick.weighted_residuals, fit.n, ranks, "Summarising residuals", quick.solution.block_rows)
    below, above = np.split(found, 2)
    quantiles: Any = below + (above - below) * (positions % 1)
    return [float(value) if abs(value) > 1e-14 * fit.residual_length / fit.n**0.5 else 0.0 for value in quantiles]


def why_undefined(fit: Fit) -> list[str]:
    """A sentence for each reason that a result is missing."""
    reasons = [why_aliased(fit, column.name) for column in fit.aliased[:5]]
    if len(fit.aliased) > 5:
        reasons.append(f"So are {len(fit.aliased) - 5} more coefficients.")
    if not fit.total_length:
        reasons.append(f"{fit.frame.response} is the same in every row, so R² and the tests are undefined.")
    if not fit.df_residual:
        reasons.append(
            "With as many coefficients as rows, nothing is left to estimate the error from: "
            "standard errors, tests and intervals are undefined."
        )
    elif fit.is_exact and fit.total_length:
        reasons.append("The fit is perfect, so t, F, their p-values, AIC and BIC are undefined.")
    elif fit.covariance.is_singular:
        reasons.append(
            "There are too few clusters, or rows in a group, for these errors to judge every coefficient. "
            "Tests that need them all are undefined."
        )
    if math.isnan(square(fit.residual_length)):
        reasons.append("The sums of squares are beyond the range of floating point; the other results stand.")
    return reasons


def why_aliased(fit: Fit, name: str) -> str:
    low, high = fit.frame.ranges.get(name, (0.0, 1.0))
    if high - low <= 1e-15 * abs(high):
        return f"{name} is constant ({high:.6g} in every row), so its slope is undefined."
    return f"{name} is undefined: the terms before it already determine its column."
