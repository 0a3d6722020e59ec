"""Powers and products of variables far from zero, against exact rational arithmetic."""

import math
from fractions import Fraction

import numpy as np
import pytest

import linreg_core
from linreg_core.model.basis import Basis
from tests.core.exact import exact_fit
from tests.core.far_from_zero import CUBIC, EPOCH, MODELS, QUADRATIC, SCALES, close, design, heights, table
from tests.core.records import json_of_fit
from tests.support import SHARED, fit_of, needs_shared, shared_json


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("scale", SCALES)
def test_shifting_x_costs_no_digits(scale, model):
    data, new = table(scale, 16, f"{scale} {model}"), table(scale, 4, model)
    rows = design(model, data)
    columns = list(zip(*rows, strict=True))
    beta, variances, sse = exact_fit(columns, data["y"])
    found = linreg_core.fit(data, f"y ~ {model}")
    variance = sse / (len(rows) - len(beta))
    assert [found.statistics["sse"]] == close([sse])
    assert list(found.rows["fitted"]) == close(heights(rows, beta), abs=1e-11)
    assert list(found.predict(new)["fit"]) == close(heights(design(model, new), beta), abs=1e-10)
    assert list(found.coefficients["estimate"]) == close(beta)
    assert list(found.coefficients["std_error"] ** 2) == close([variance * each for each in variances])
    if ":" not in model:  # the last term adds what leaving it out loses
        assert [found.anova["sum_sq"].iloc[-2]] == close([exact_fit(columns[:-1], data["y"])[2] - sse], 1e-9)


@pytest.mark.parametrize("scale", ["years", "seconds", "milliseconds"])
def test_intervals_and_leverages_are_those_of_the_unshifted_fit(scale):
    data, start = table(scale, 12, 1), SCALES[scale][0]
    far, near = (linreg_core.fit(data | {"x": np.array(data["x"]) - shift}, CUBIC) for shift in (0, start))
    np.testing.assert_allclose(far.rows.iloc[:, -5:], near.rows.iloc[:, -5:], 1e-10)
    np.testing.assert_allclose(far.statistics, near.statistics, 1e-10)
    np.testing.assert_allclose(
        far.predict(x=start + 50).iloc[0, :5].tolist(), near.predict(x=50).iloc[0, :5].tolist(), 1e-10
    )


def test_variance_inflation_is_that_of_the_columns_as_written():
    data = table("seconds", 10, 1)
    ones, x, squares = zip(*design("x + I(x^2)", data), strict=True)
    inflation = exact_fit([ones], x)[2] / exact_fit([ones, squares], x)[2]
    assert list(linreg_core.fit(data, QUADRATIC).anova["vif"][:2]) == close([inflation] * 2)


def test_four_seconds_are_no_perfect_fit(write):
    found = json_of_fit(fit_of(write(EPOCH), QUADRATIC))
    assert (found["sse"], found["r_squared"], found["undefined"]) == (pytest.approx(2.45), pytest.approx(0.72), [])
    assert found["coefficients"][2]["estimate"] == -0.75


@needs_shared
@pytest.mark.parametrize("name", ["epoch-quadratic.csv", "hourly-cubic.csv"])
def test_the_reference_files(name):
    case = next(case for case in shared_json("reference/reading/cases.json") if case["file"] == name)
    found = json_of_fit(fit_of(SHARED / "reference/reading" / name, *case["args"]))
    assert (found["n"], found["sse"]) == (case["n"], pytest.approx(case["sse"], rel=1e-9))


@pytest.mark.parametrize("degree", [1, 2, 3])
@pytest.mark.parametrize("scale", SCALES)
def test_a_fit_that_is_exact_in_decimals_is_called_exact(scale, degree):
    start, step = (Fraction(value).limit_denominator(86400) for value in SCALES[scale])
    steps = [0, 1, 2, 4, 7, 8, 11, 13]
    data = {"x": [float(start + step * k) for k in steps], "y": [(k**degree + 3) / 10 for k in steps]}
    found = linreg_core.fit(data, CUBIC)
    assert found.statistics["sse"] == 0
    # y = 0.3 + ((x − start) / step)^degree / 10, multiplied out
    beta = [math.comb(degree, k) * (-start) ** max(degree - k, 0) / step**degree / 10 for k in range(4)]
    assert list(found.coefficients["estimate"]) == close([beta[0] + Fraction(3, 10), *beta[1:]], 1e-3)


@pytest.mark.parametrize(("start", "error"), [(3000.1, 1e-9), (20577.1, 1e-8), (1_700_000_000.1, 1e-4)])
def test_a_small_residual_above_the_rounding_of_x_is_kept(start, error):
    x = [start + k / 10 for k in range(9)]
    y = [(k / 10) ** 2 + error * (-1) ** k for k in range(9)]
    sse = exact_fit([[Fraction(v) ** power for v in x] for power in range(3)], y)[2]
    assert [linreg_core.fit({"x": x, "y": y}, QUADRATIC).statistics["sse"]] == close([sse], 1e-9)


def test_x_that_varies_only_in_its_last_digits_excuses_no_residual():
    x = [1.7e18 + 512 * k for k in range(6)]
    y = [0, 1, 4, 2, 5, 5]
    assert [linreg_core.fit(x=x, y=y).statistics["sse"]] == close([exact_fit([[1] * 6, x], y)[2]])


@pytest.mark.parametrize("term", ["log(x)", "sqrt(x)", "I(x^1.5)"])
def test_a_function_that_is_straight_to_within_its_rounding_is_aliased(term):
    data = table("seconds", 12, 1)
    found = linreg_core.fit(data, f"y ~ x + {term}")
    assert list(found.coefficients["estimate"].isna()) == [False, False, True]
    assert [found.statistics["sse"]] == close([exact_fit([[1] * 12, data["x"]], data["y"])[2]])


def test_a_ratio_far_from_zero_is_not_told_apart_by_its_rounding():
    data = table("milliseconds", 12, 1)
    found = linreg_core.fit(data, "y ~ I(1 / x) + x + I(x^2)")
    assert list(found.coefficients["estimate"].isna()) == [False, False, False, True]
    sse = exact_fit([[Fraction(x) ** power for x in data["x"]] for power in (0, -1, 1)], data["y"])[2]
    assert [found.statistics["sse"]] == close([sse], 1e-8)


@pytest.mark.parametrize("term", ["z:I(1 / z)", "I(z * (1 / z))", "I(z / 49 * 49 - z)", "I(z + 0.1 - z)"])
def test_a_term_that_varies_only_by_its_rounding_is_aliased(term):
    found = linreg_core.fit({"z": [49, 0.3, 1.9, 3.7, 7, 2], "y": [1, 2, 7, 3, 4, 9]}, f"y ~ z + {term}")
    assert list(found.coefficients["estimate"].isna()) == [False, False, True]


def test_terms_after_an_aliased_one_keep_their_meaning():
    data = table("seconds", 12, 1)
    found = linreg_core.fit(data | {"copy": data["x"]}, "y ~ x + copy + z + copy:z").coefficients["estimate"]
    assert list(found.isna()) == [False, False, True, False, False]
    assert list(found.dropna()) == close(exact_fit(list(zip(*design("x * z", data), strict=True)), data["y"])[0])


def test_powers_beyond_the_number_of_values_are_aliased():
    found = linreg_core.fit({"x": [1.7e12 + k % 3 for k in range(6)], "y": [1, 2, 7, 3, 4, 9]}, CUBIC)
    assert list(found.coefficients["estimate"].isna()) == [False, False, False, True]
    assert found.statistics["sse"] == pytest.approx(6)


def test_many_rows_need_no_double_double_arithmetic():
    steps = np.tile(np.arange(100), 3000)
    y = steps**2 // 50 + np.random.default_rng(1).integers(0, 200, len(steps))
    found = linreg_core.fit({"x": 1.7e12 + steps, "y": y}, CUBIC)
    assert not found._fit.solution.refined
    means = [Fraction(int(total), 3000) for total in y.reshape(3000, -1).sum(axis=0)]
    beta = exact_fit([[(17 * 10**11 + k) ** power for k in range(100)] for power in range(4)], means)[0]
    assert list(found.coefficients["estimate"]) == close(beta, 1e-9)


@pytest.mark.parametrize("formula", ["mpg ~ wt", "mpg ~ wt * hp + I(wt^2)", "log(mpg) ~ qsec * factor(cyl)"])
def test_ordinary_fits_are_not_centred(formula):
    assert type(fit_of("mtcars", formula).solution.basis) is Basis
