"""Standard errors, tests and intervals follow a fit's covariance, whatever it is.

Each fit is given the HC3 sandwich, whose root is full and not symmetric, and fewer degrees of freedom than it has.
The expected values come from the textbook formulas in exact arithmetic, with SciPy's distributions.
"""

from fractions import Fraction
from typing import NamedTuple

import numpy as np
import pytest
from scipy import stats

from linreg_core.inference.hypotheses import term_tests
from linreg_core.inference.prediction import predict
from linreg_core.inference.tables import coefficient_table, model_table
from linreg_core.model.covariance import Covariance
from linreg_core.model.fit import Fit
from linreg_core.plotdata.surface import Surface
from tests.core.exact import exact_fit
from tests.support import dataset_of, fit_of, table_text

DF, SCALE, LEVEL = 7, 3.0, 0.9
T = stats.t.ppf((1 + LEVEL) / 2, DF)
MODELS = {  # the columns of the design, and how many of them the last term has
    "y ~ x + z + g": (lambda x, z, g, time: [1, x, z, int(g == "b"), int(g == "c")], 2),
    "y ~ 0 + z + x": (lambda x, z, g, time: [z, x], 1),
    "y ~ x + I(2 * x) + z": (lambda x, z, g, time: [1, x, z], 1),
    "y ~ z + time + I(time^2)": (lambda x, z, g, time: [1, z, time, time**2], 1),  # fitted in centred variables
}
NEW = {
    "x": np.array([0.5, 14]),
    "z": np.array([-1.0, 2]),
    "g": np.array(["c", "a"]),
    "time": 1.7e9 + np.array([3, 33]),
}


class Case(NamedTuple):
    fit: Fit
    estimates: np.ndarray
    covariance: np.ndarray
    variance: float  # σ²
    new_rows: np.ndarray
    last_term: slice


def close(expected):
    return pytest.approx(expected, rel=1e-9, abs=0)


def exact_design(columns, data):
    rows = zip(data["x"], data["z"], data["g"], data["time"], strict=True)
    return np.array([columns(Fraction(x), Fraction(z), g, Fraction(time)) for x, z, g, time in rows])


@pytest.fixture(params=MODELS, scope="module")
def case(request):
    random, (columns, last_count) = np.random.default_rng(5), MODELS[request.param]
    data = {
        "x": random.uniform(1, 10, 24).round(2),
        "z": random.normal(size=24).round(2),
        "g": np.array([*"abc"] * 8),
        "time": 1.7e9 + random.permutation(24),
    }
    y = (2 + data["x"] - data["z"] + data["x"] * random.normal(size=24)).round(2)
    design, exact_y = exact_design(columns, data), np.array(list(map(Fraction, y)))
    solver = np.array([exact_fit(design.T, unit)[0] for unit in np.eye(len(y))]).T  # (XᵀX)⁻¹Xᵀ
    estimates = solver @ exact_y
    residuals = exact_y - design @ estimates
    weights = (residuals / (1 - np.diag(design @ solver))) ** 2
    variance = float(residuals @ residuals / (len(y) - len(estimates)))

    fit = fit_of(table_text(**data, y=y), request.param)
    assert fit.centring or "time" not in request.param
    q = fit.solution.orthonormal(fit.solution.rows(slice(None)))  # Qᵀ
    root = np.linalg.cholesky(q * weights.astype(float) @ q.T) / SCALE
    vars(fit)["covariance"] = Covariance(fit.whitener, root, SCALE, DF)
    covariance = solver * weights @ solver.T
    return Case(fit, estimates, covariance, variance, exact_design(columns, NEW), slice(-last_count, None))


def wald_test(case, tested):
    """bᵀV⁻¹b / q for the q coefficients tested, and its p-value."""
    estimates = case.estimates[tested]
    statistic = float(estimates @ exact_fit(case.covariance[tested, tested], estimates)[0]) / len(estimates)
    return statistic, stats.f.sf(statistic, len(estimates), DF)


def test_the_table_of_coefficients(case):
    rows = [row for row in coefficient_table(case.fit, LEVEL) if row["term"] in case.fit.names]
    estimates, errors = case.estimates.astype(float), np.sqrt(np.diag(case.covariance).astype(float))
    expected = {
        "std_error": errors,
        "statistic": estimates / errors,
        "p_value": 2 * stats.t.sf(np.abs(estimates / errors), DF),
        "conf_low": estimates - T * errors,
        "conf_high": estimates + T * errors,
    }
    for name, values in expected.items():
        assert [row[name] for row in rows] == close(list(values)), name


def test_the_f_of_the_model_is_walds(case):
    found = model_table(case.fit)
    slopes = slice(int(case.fit.has_intercept), None)
    assert (found["f_statistic"], found["f_p_value"]) == close(wald_test(case, slopes))


def test_the_f_of_the_last_term_is_walds(case):
    found = term_tests(case.fit)[-1]
    assert (found["statistic"], found["p_value"]) == close(wald_test(case, case.last_term))


def test_the_intervals_of_a_prediction(case):
    found = predict(case.fit, dataset_of(table_text(**NEW)), LEVEL).intervals
    centre = (case.new_rows @ case.estimates).astype(float)
    variances = np.diag(case.new_rows @ case.covariance @ case.new_rows.T).astype(float)
    mean, new_case = T * np.sqrt(variances), T * np.sqrt(variances + case.variance)
    expected = [centre, centre - mean, centre + mean, centre - new_case, centre + new_case]
    assert np.array(found) == close(np.array(expected))


def test_the_joint_region_ends_where_walds_f_is_critical(case):
    outline = np.array(Surface(case.fit, across=0, up=1, centred=False).confidence_region(LEVEL))
    offsets = outline - case.estimates[:2, None].astype(float)
    statistics = (offsets * np.linalg.solve(case.covariance[:2, :2].astype(float), offsets)).sum(axis=0) / 2
    assert statistics == close(stats.f.ppf(LEVEL, 2, DF))
