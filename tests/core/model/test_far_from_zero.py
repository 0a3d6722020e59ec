"""Powers and products of variables far from zero, against exact rational arithmetic."""

import math
import random
from fractions import Fraction

import numpy as np
import pytest

import linreg_core
from linreg_core.errors import LinregError
from linreg_core.lines.line import best_line, error_lengths, flat_line, nudged, residuals, score, step_size
from linreg_core.model.basis import Basis
from linreg_core.plotdata.projection import Partial, direct_projection, other_slopes
from linreg_core.plotdata.surface import Surface
from tests.core.model.test_exactness import exact_fit
from tests.support import SHARED, cli, fit_of, needs_shared, shared_json, table_text

SCALES = {  # where x starts, and its step
    "near zero": (0, 1),
    "years": (1990, 1),
    "months": (1990, 1 / 12),
    "hours, in days": (20577, 1 / 24),
    "seconds, in days": (20577, 1 / 86400),
    "seconds": (1_700_000_000, 1),
    "tenths of a second": (1_700_000_000, 0.1),
    "milliseconds": (1_700_000_000_000, 1),
    "microseconds, negative": (-1_700_000_000_000_000, 1),
    "nanoseconds": (1.7e18, 1e6),
}
MODELS = {  # w is also far from zero, z is near it, and b is 1 in group b
    "x + I(x^2)": lambda x, w, z, b: [1, x, x**2],
    "x + I(x^2) + I(x^3)": lambda x, w, z, b: [1, x, x**2, x**3],
    "x + I(x^2) + I(x^3) + I(x^4) + I(x^5)": lambda x, w, z, b: [1, x, x**2, x**3, x**4, x**5],
    "I(x^3) + z + I(x * x) + x": lambda x, w, z, b: [1, x**3, z, x**2, x],
    "I(x^2) + I(x^3)": lambda x, w, z, b: [1, x**2, x**3],
    "I(x^2)": lambda x, w, z, b: [1, x**2],
    "0 + x + I(x^2) + I(x^3)": lambda x, w, z, b: [x, x**2, x**3],
    "I(x / 60) + I((x / 60 - 5)^2)": lambda x, w, z, b: [1, x / 60, (x / 60 - 5) ** 2],
    "x * z": lambda x, w, z, b: [1, x, z, x * z],
    "x * w + I(x^2) + I(w^2)": lambda x, w, z, b: [1, x, w, x**2, w**2, x * w],
    "x * w * z": lambda x, w, z, b: [1, x, w, z, x * w, x * z, w * z, x * w * z],
    "x * g": lambda x, w, z, b: [1, x, b, x * b],
    "(x + I(x^2)) * g": lambda x, w, z, b: [1, x, x**2, b, x * b, x**2 * b],
    "0 + g + g:x + g:I(x^2)": lambda x, w, z, b: [1 - b, b, (1 - b) * x, b * x, (1 - b) * x**2, b * x**2],
}
EPOCH = table_text(x=range(1_700_000_000, 1_700_000_004), y=[0, 1, 4, 2])
QUADRATIC, CUBIC = "y ~ x + I(x^2)", "y ~ x + I(x^2) + I(x^3)"


def table(scale, count, seed):
    (start, step), draw = SCALES[scale], random.Random(seed)
    return {
        "x": [float(start + step * k) for k in draw.sample(range(3 * count), count)],
        "w": [float(1_600_000_000 + draw.randrange(500)) for _ in range(count)],
        "z": [round(draw.gauss(0, 1), 2) for _ in range(count)],
        "g": ["ab"[k % 2] for k in range(count)],
        "y": [round(draw.gauss(10, 3), 1) for _ in range(count)],
    }


def design(model, data):
    rows = zip(*(map(Fraction, data[name]) for name in "xwz"), data["g"], strict=True)
    return [MODELS[model](x, w, z, int(g == "b")) for x, w, z, g in rows]


def heights(rows, line):
    return [sum(value * Fraction(b) for value, b in zip(row, line, strict=True)) for row in rows]


def close(expected, rel=1e-11, abs=0):
    return pytest.approx(list(map(float, expected)), rel=rel, abs=abs)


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
    found = cli("fit", write(EPOCH), QUADRATIC, "--json").json
    assert (found["sse"], found["r_squared"], found["undefined"]) == (pytest.approx(2.45), pytest.approx(0.72), [])
    assert found["coefficients"][2]["estimate"] == -0.75


@needs_shared
@pytest.mark.parametrize("name", ["epoch-quadratic.csv", "hourly-cubic.csv"])
def test_the_reference_files(name):
    case = next(case for case in shared_json("reference/reading/cases.json") if case["file"] == name)
    found = cli("fit", SHARED / "reference/reading" / name, *case["args"], "--json").json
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


@pytest.mark.parametrize("scale", ["years", "hours, in days", "seconds", "milliseconds"])
def test_lines_are_scored_and_drawn_rightly(scale):
    data = table(scale, 12, 1)
    rows, fit = design("x + I(x^2) + I(x^3)", data), fit_of(table_text(**data), CUBIC)
    beta = exact_fit(list(zip(*rows, strict=True)), data["y"])[0]
    tilted = nudged(fit, flat_line(fit), 2, step_size(fit, 2, 0), about_mean=True)
    rounded = tuple(float(f"{value:.15g}") for value in best_line(fit))
    curves = direct_projection(fit).curves(np.array(data["x"]))
    for line, exact in [(best_line(fit), beta), *((each, each) for each in (flat_line(fit), tilted, rounded))]:
        errors = [Fraction(y) - height for y, height in zip(data["y"], heights(rows, exact), strict=True)]
        lengths = [score(fit, line).length, *error_lengths(fit, np.array([line]))]
        assert list(np.square(lengths)) == close([sum(e * e for e in errors)] * 2)
        assert list(residuals(fit, line, slice(None))) == close(errors, abs=1e-10)
        assert list(curves(line)[0]) == close(heights(rows, exact), abs=1e-10)


def test_a_partial_plot_shows_the_true_residuals():
    data = table("milliseconds", 12, 1)
    rows, fit = design("I(x^3) + z + I(x * x) + x", data), fit_of(table_text(**data), "y ~ I(x^3) + z + I(x * x) + x")
    fitted = heights(rows, exact_fit(list(zip(*rows, strict=True)), data["y"])[0])
    shown = Partial(fit, 2, other_slopes(fit, best_line(fit), 2))
    across, up = shown.points(slice(None))
    assert list(up - shown.curves(across)(best_line(fit))[0]) == close(np.subtract(data["y"], fitted), abs=1e-10)


def test_on_the_surface_the_optimum_stands_at_the_mean_of_y():
    fit = fit_of(EPOCH, QUADRATIC)
    surface = Surface(fit, across=2, up=0, centred=True)
    assert surface.place(best_line(fit)) == pytest.approx((-0.75, 1.75))
    reach = math.sqrt(2 * 199.5 * 2.45 / 4)  # 199.5 is the 95% point of F(2, 1)
    assert surface.confidence_region(0.95)[1].max() == pytest.approx(1.75 + reach)


def test_a_move_that_the_coefficients_cannot_hold_is_refused():
    fit = fit_of(EPOCH, QUADRATIC)
    with pytest.raises(LinregError, match=r"\(x - 1700000002\) for x"):
        nudged(fit, best_line(fit), 0, step_size(fit, 0, 0), about_mean=True)
