"""Robust standard errors, tests and checks, against sandwich, lmtest and car."""

import json

import numpy as np
import pandas as pd
import pytest

import linreg_core
from linreg_core import LinregError
from linreg_core.inference.assumptions import smooth
from linreg_core.inference.resampling import Sampler
from linreg_core.inference.sampling_distribution import Estimates
from tests.support import REFERENCE, fit_of

CASES = json.loads((REFERENCE / "inference_cases.json").read_text())


def close(expected):
    return pytest.approx(expected, rel=1e-7, abs=1e-300)


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['formula']} {case['options']}")
def test_as_in_r(case):
    model, expect = linreg_core.fit(case["sample"], case["formula"], **case["options"]), case["expect"]
    for name in ("std_error", "p_value", "conf_low"):
        assert list(model.coefficients[name]) == close(expect[name])
    assert list(model.statistics[["n", "f_statistic"]]) == close([expect["n"], expect["f_statistic"]])
    assert list(model.term_tests["statistic"]) == close(expect["term_statistics"])
    assert list(model.checks) == close([*expect["breusch_pagan"].values(), expect["durbin_watson"]])
    if case["test"]:
        assert dict(model.test(case["test"])) == close(expect["test"])


@pytest.fixture(scope="module")
def large():
    random = np.random.default_rng(4)
    x = random.normal(size=70_000).cumsum()
    return pd.DataFrame({"x": x, "y": x + random.normal(size=len(x)) * x, "g": random.integers(0, 900, len(x))})


@pytest.mark.parametrize("options", [{"se": "hc3"}, {"cluster": "g"}, {"se": "hac", "lags": 7}], ids=str)
@pytest.mark.parametrize("shift", [0, 2**30])
def test_many_blocks_agree_with_the_textbook_formula_wherever_x_starts(options, shift, large):
    x, y, n = (large.x + shift - shift).to_numpy(), large.y.to_numpy(), len(large)
    x = x - x.mean()
    residuals = y - y.mean() - x * (x @ y) / (x @ x)
    scores = x * residuals
    if "cluster" in options:
        meat = np.square(np.bincount(large.g, scores)).sum() * 900 / 899 * (n - 1) / (n - 2)
    elif "lags" in options:
        lagged = sum(2 * (1 - j / 8) * scores[j:] @ scores[:-j] for j in range(1, 8))
        meat = (scores @ scores + lagged) * n / (n - 2)
    else:
        meat = np.square(scores / (1 - 1 / n - x**2 / (x @ x))).sum()
    model = linreg_core.fit(large.assign(x=large.x + shift), "y ~ x", **options)
    assert model.coefficients["std_error"]["x"] == close(np.sqrt(meat) / (x @ x))
    assert model.checks["durbin_watson"] == close(np.square(np.diff(residuals)).sum() / (residuals @ residuals))


def test_the_sequential_table_stays_classical():
    robust, classical = (linreg_core.fit("mtcars", "mpg ~ wt + hp", se=se).anova for se in ("hc3", None))
    pd.testing.assert_frame_equal(robust, classical)


def test_rows_without_a_cluster_are_counted_and_the_kind_is_named():
    model = linreg_core.fit("penguins", cluster="SEX")
    assert list(model.dropped["reason"]).count("sex is missing") == 9
    assert "clustered by sex (2 clusters)" in model.summary()


def test_what_too_few_clusters_cannot_judge_is_undefined():
    model = linreg_core.fit("mtcars", "mpg ~ wt + hp + qsec", cluster="am")
    assert np.isnan(model.statistics["f_statistic"])
    assert "too few clusters" in model.notes[-1]
    assert linreg_core.fit("mtcars", "mpg ~ factor(cyl)", cluster="cyl").coefficients["std_error"].isna().all()


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"se": "hc9"}, "no standard errors called"),
        ({"se": "hc1", "cluster": "cyl"}, "no other kind"),
        ({"se": "cluster"}, "need a column"),
        ({"lags": 2}, "only for Newey"),
        ({"se": "hac", "lags": 32}, "at most 31"),
        ({"se": "hac", "lags": -1}, "from 0"),
        ({"cluster": "am", "where": "am == 1"}, "one cluster"),
        ({"cluster": "nothing"}, "no column"),
        ({"se": "hc3", "formula": "mpg ~ factor(carb)"}, "row 3[01] has leverage 1"),
    ],
)
def test_refusals(options, says):
    with pytest.raises(LinregError, match=says):
        linreg_core.fit("mtcars", **options)


@pytest.mark.parametrize(
    ("typed", "same_as"),
    [
        ("wt = hp = 0", "wt, hp"),
        ("wt+hp", "-(hp + wt) / 2 = 0"),
        ("I( wt ^ 2 ) = 1", "`I(wt^2)` - 1"),
        ("wt:hp = wt", "2 * wt == wt:hp * 2"),
    ],
)
def test_two_spellings_of_one_hypothesis(typed, same_as):
    model = linreg_core.fit("mtcars", "mpg ~ wt * hp + I(wt^2)")
    assert dict(model.test(typed)) == close(dict(model.test(same_as)))


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("wtt = 0", "Did you mean wt"),
        ("wt * hp = 0", "only add"),
        ("wt > 0", "only add"),
        ("wt = 0, wt = 1", "contradicts"),
        ("1 = 2", "nothing new"),
        ("wt / 0 = 1", "undefined"),
        ("I(2 * wt) = 0", "undefined in this model"),
        ("wt =", "Cannot read"),
        ("", "Cannot read"),
    ],
)
def test_hypotheses_that_cannot_be_tested(typed, says):
    with pytest.raises(LinregError, match=says):
        linreg_core.fit("mtcars", "mpg ~ wt + hp + I(2 * wt)").test(typed)


def test_under_uneven_spread_robust_intervals_hold_and_classical_ones_do_not():
    """For x uniform the slope's variance is 9/5 of the classical estimate, which makes the coverage 85.6%."""
    fit = fit_of("simulated")
    draws = Sampler(fit, "uneven", 1, 1).draw(10_000)
    classical, robust = (Estimates.of_draws(fit, draws, 1, 0.95, each).cover(draws.truth[1]).mean() for each in (0, 1))
    assert (classical, robust) == pytest.approx((0.856, 0.95), abs=0.02)


def test_the_smoother_keeps_a_line_and_finds_a_bend():
    x = np.linspace(-1, 1, 200)
    at, heights = smooth(x, 3 * x + 1)
    assert heights == pytest.approx(3 * at + 1)
    at, heights = smooth(x, x**2)
    assert heights == pytest.approx(at**2, abs=0.2)


def test_nested_models_are_compared_by_the_robust_test():
    case = next(case for case in CASES if case["options"].get("cluster") == "carb")
    found = linreg_core.fit("mtcars", "mpg ~ wt", cluster="carb").compare(". ~ . + hp")
    assert found["p_value"]["mpg ~ wt + hp"] == close(case["expect"]["p_value"][2])


def test_automatic_lags_beyond_the_rows_are_refused():
    with pytest.raises(LinregError, match="too many for 3 rows"):
        linreg_core.fit(x=[1, 2, 3], y=[2, 2, 5], se="hac")
