"""poly, ns, scale, mean, sd and nesting, against R and exact arithmetic."""

import json
from fractions import Fraction

import numpy as np
import pytest

from linreg_core.errors import LinregError
from linreg_core.inference.prediction import predict
from linreg_core.inference.tables import coefficient_table, term_table
from linreg_core.model.specification import WhatIf
from linreg_core.plotdata.projection import direct_projection
from tests.core.exact import exact_fit
from tests.support import REFERENCE, dataset_of, fit_of, session_of, table_text

CASES = json.loads((REFERENCE / "basis_cases.json").read_text())
X, Y = [1, 2, 3, 5, 8, 9, 12, 16], [2, 5, 4, 9, 7, 15, 11, 20]  # the mean of X is 7


def close(values):
    return pytest.approx(values, rel=1e-8, abs=1e-12)


def predicted(fit, **at):
    return predict(fit, dataset_of(table_text(**at, other=range(len(next(iter(at.values()))))))).intervals


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["formula"])
def test_a_fit_and_its_predictions_are_rs(case):
    fit = fit_of(case["sample"], case["formula"], case["where"])
    assert [column.name for column in fit.all_regressors] == case["terms"]
    rows = [row for row in coefficient_table(fit, 0.95) if row["term"] in fit.names]
    for field in ("estimate", "std_error"):
        assert [row[field] for row in rows] == close([value for value in case[field] if value is not None])
    anova = term_table(fit)
    assert [(row["term"], row["df"]) for row in anova] == list(zip(case["anova_terms"], case["df"], strict=True))
    assert [row["sum_sq"] for row in anova] == close(case["sum_sq"])
    if case["predicted"]:
        found = predicted(fit, **case["at"])
        assert np.column_stack([found.fit, found.pred_low, found.pred_high]) == close(np.array(case["predicted"]))


@pytest.mark.parametrize("start", [0, 2000, 1_700_000_000])
@pytest.mark.parametrize(
    "terms",
    [
        "poly(x, 3)",
        "poly(x, 3, raw = TRUE)",
        "poly(x, 3) + I(x^2) + x",
        "poly(x - mean(x), 3, raw = TRUE)",
        "scale(x) + I(scale(x)^2) + I(((x - mean(x)) / sd(x))^3)",
    ],
)
def test_every_way_to_write_a_cubic_gives_the_exact_curve(terms, start):
    beta, _, sse = exact_fit([[x**power for x in X] for power in range(4)], Y)
    curve = [float(sum(b * x**power for power, b in enumerate(beta))) for x in (4, 20)]
    fit = fit_of(table_text(x=[start + x for x in X], y=Y), f"y ~ {terms}")
    assert (fit.rank, fit.residual_length**2) == (4, close(float(sse)))
    assert list(predicted(fit, x=[start + 4, start + 20]).fit) == close(curve)
    assert list(direct_projection(fit).curves(start + np.array([4.0, 20.0]))(fit.coefficients)[0]) == close(curve)


def test_a_raw_power_that_is_lost_in_the_rounding_of_a_basis_is_undefined():
    fit = fit_of(table_text(x=[1_700_000_000 + x for x in X], y=Y), "y ~ poly(x, 2) + I(x^3)")
    assert [column.name for column in fit.aliased] == ["I(x^3)"]


def test_raw_coefficients_are_exact_far_from_zero():
    x = [1_700_000_000 + each for each in X]
    beta, _, _ = exact_fit([[Fraction(each) ** power for each in x] for power in range(4)], Y)
    fit = fit_of(table_text(x=x, y=Y), "y ~ poly(x, 3, raw = TRUE)")
    assert list(fit.coefficients) == pytest.approx(list(map(float, beta)), rel=1e-12)


def test_a_prediction_reuses_the_mean_and_needs_no_column_that_is_only_averaged():
    fit = fit_of(table_text(x=X, y=X, z=X), "y ~ 0 + I(x - mean(z) + 7)")
    assert list(predicted(fit, x=[100]).fit) == close([100])


def test_totals_and_rows_set_aside_never_enter_a_mean():
    text = table_text(name=[*"abcdefghi", "Total"], x=[*X, 99, sum(X) + 99], y=[*Y, 1, sum(Y) + 1])
    fit = session_of(text, "y ~ I(x - mean(x))", what_if=WhatIf(aside=(8,))).fit
    assert list(fit.frame.numbers["I(x - mean(x))"]) == [x - 7 for x in X]


def test_a_missing_x_is_dropped_and_a_missing_y_still_shapes_the_basis():
    fit = fit_of(table_text(x=[-1, 0, 1, "NA", -2, 2], y=[1, 2, 4, 3, 5, "NA"]), "y ~ poly(x, 2)")
    assert list(fit.frame.numbers["poly(x, 2)1"]) == close([x / 10**0.5 for x in (-1, 0, 1, -2)])
    assert np.isnan(predicted(fit, x=["NA", 1]).fit).tolist() == [True, False]


def test_a_date_can_be_compared_with_its_mean():
    text = table_text(day=[f"2024-01-{x:02}" for x in X], y=[0] * 4 + [3] * 4)
    assert list(fit_of(text, "y ~ I(day > mean(day))").coefficients) == close([0, 3])


@pytest.mark.parametrize(
    ("formula", "says"),
    [
        ("mpg ~ poly(wt, 0)", "from 1 to 20"),
        ("mpg ~ poly(wt, 2.5)", "from 1 to 20"),
        ("mpg ~ poly(wt, 21)", "from 1 to 20"),
        ("mpg ~ poly(cyl, 3)", "different values of cyl, 3"),
        ("mpg ~ poly(exp(hp / 10), 15)", "too unevenly spread"),
        ("mpg ~ poly(wt, hp, degree = 2)", "one variable"),
        ("mpg ~ poly(wt, hp)", "one variable"),
        ("mpg ~ poly(2, wt)", "variable first"),
        ("mpg ~ poly(wt, 2, raw = 3)", "TRUE or FALSE"),
        ("mpg ~ poly(model, 2)", "model is text"),
        ("mpg ~ log(poly(wt, 2))", "a term by itself"),
        ("poly(mpg, 2) ~ wt", "a term by itself"),
        ("mpg ~ ns(wt, df = 51)", "from 1 to 50"),
        ("mpg ~ ns(cyl, df = 5)", "many ties"),
        ("mpg ~ ns(wt, knots = c(3, 9))", "strictly between"),
        ("mpg ~ ns(wt, df = 3, knots = 3)", "not both"),
        ("mpg ~ ns(wt, 3, intercept = TRUE)", "takes only"),
        ("mpg ~ scale(wt * 0)", "divides by zero"),
        ("mpg ~ scale(wt, center = hp)", "must be a number"),
        ("mpg ~ scale(log(-wt))", "needs two rows"),
        ("mpg ~ mean(wt)", "one number"),
        ("mpg ~ I(wt - mean(wt, 0.1))", "cannot use 0.1"),
        ("mpg ~ wt / 2", "I(a / 2)"),
        ("mpg ~ 1 / wt", "use I()"),
    ],
)
def test_what_is_not_supported_is_refused(formula, says):
    with pytest.raises(LinregError) as raised:
        fit_of("mtcars", formula)
    assert says in raised.value.describe(200)


def test_a_filter_has_no_mean():
    with pytest.raises(LinregError) as raised:
        fit_of("mtcars", "mpg ~ wt", "hp > mean(hp)")
    assert "only in a formula" in raised.value.hint
