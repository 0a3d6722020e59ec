"""Wald F tests under the fit's covariance: of each term (type II), and of typed linear restrictions."""

import math
from typing import TypedDict

import numpy as np

from linreg_core.errors import LinregError
from linreg_core.inference import distributions
from linreg_core.inference.tables import square
from linreg_core.language.restrictions import parse_restrictions
from linreg_core.model.fit import Fit
from linreg_core.support.arrays import Floats, norm
from linreg_core.support.text import clean


class TermTest(TypedDict):
    term: str
    df: int
    sum_sq: float  # the rise in SSE without the term
    statistic: float
    p_value: float


class HypothesisTest(TypedDict):
    hypothesis: str
    df: int
    df_residual: int
    statistic: float
    p_value: float


def term_tests(fit: Fit) -> list[TermTest]:
    """Type II tests, as car::Anova: each term after all others, leaving aside the interactions that contain it."""
    columns: dict[str, list[int]] = {}
    for index, regressor in enumerate(fit.regressors):
        columns.setdefault(regressor.term, []).append(index)
    variables = {name: set(term) for term in fit.frame.formula.terms if (name := ":".join(term)) in columns}
    tests = []
    for name, own in variables.items():
        containing = [index for other in variables if variables[other] > own for index in columns[other]]
        directions = np.linalg.qr(_unit_columns(fit.whitener[containing + columns[name]].T))[0]
        effects, df = directions.T @ fit.effects, len(columns[name])
        statistic, p_value = wald_test(fit, directions, effects, df)
        sum_sq = square(float(norm(effects[-df:])))
        tests.append(TermTest(term=name, df=df, sum_sq=sum_sq, statistic=statistic, p_value=p_value))
    return tests


def hypothesis_test(fit: Fit, text: str) -> HypothesisTest:
    """A joint test of restrictions such as "a = b, c = 0", as car::linearHypothesis."""
    matrix, targets = parse_restrictions(text, [regressor.name for regressor in fit.all_regressors])
    for index, regressor in enumerate(fit.all_regressors):
        if index not in fit.solution.kept and matrix[:, index].any():
            raise LinregError(f"{regressor.name} is undefined in this model, so it cannot be tested.")
    matrix = matrix[:, fit.solution.kept]
    if len(matrix) > fit.rank or not matrix.any(axis=1).all() or _has_dependent_rows(matrix):
        raise LinregError(f"In “{clean(text)[:80]}”, a restriction says nothing new, or contradicts the others.")
    directions, triangle = np.linalg.qr(fit.whitener.T @ matrix.T)
    misses = np.linalg.solve(triangle.T, matrix @ fit.coefficients - targets)
    statistic, p_value = wald_test(fit, directions, misses, len(matrix))
    return HypothesisTest(
        hypothesis=clean(text), df=len(matrix), df_residual=fit.covariance.df, statistic=statistic, p_value=p_value
    )


def wald_test(fit: Fit, directions: Floats, estimates: Floats, count: int) -> tuple[float, float]:
    """F and p for the last `count` of these orthonormal combinations of the effects, given the ones before them."""
    statistic = fit.covariance.wald(directions, estimates, count)
    return statistic, distributions.f_upper_tail(statistic, count, fit.covariance.df) if count else math.nan


def _unit_columns(matrix: Floats) -> Floats:
    lengths = norm(matrix, 0)
    return np.asarray(matrix / np.where(lengths > 0, lengths, 1.0))


def _has_dependent_rows(matrix: Floats) -> bool:
    return bool(np.linalg.matrix_rank(_unit_columns(_unit_columns(matrix).T)) < len(matrix))
