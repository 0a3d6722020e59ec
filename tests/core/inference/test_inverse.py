"""Inverse prediction. R's answers come from tests/reference/make_inverse_cases.R."""

import math

import numpy as np
import pandas as pd
import pytest

import linreg_core
from tests.core.references import cases, close

NOISE = np.array([1, -1, -1, 1] * 3)  # orthogonal to a constant and to an evenly spaced x


@pytest.mark.parametrize("case", cases("inverse_cases.json")["invert"], ids=lambda case: case["formula"])
def test_against_r(case):
    model = linreg_core.fit(case["data"], case["formula"], level=case["level"])
    found = model.invert(case["y"], **case["held"] or {})
    expected = [{name: float(value) for name, value in row.items()} for row in case["expect"]]
    assert found[["x", "x_low", "x_high"]].to_dict("records") == [close(row) for row in expected]
    assert list(found.unbounded) == [math.isinf(row["x_high"] - row["x_low"]) for row in expected]


def test_two_crossings_beside_a_vertex_are_both_found():
    x = np.arange(12.0)
    model = linreg_core.fit({"x": x, "y": (x - 4.321) ** 2}, "y ~ x + I(x^2)")
    assert list(model.invert(1e-6).x) == close([4.320, 4.322])
    assert model.invert(-1e-6).empty


def test_a_pole_or_a_jump_is_not_a_crossing():
    x = np.arange(1.0, 13)
    assert list(linreg_core.fit({"x": x, "y": 6 / x}, "y ~ I(1/x)").invert(2).x) == close([3])
    assert linreg_core.fit({"x": x, "y": x + 10 * (x > 6)}, "y ~ x + I(x > 6)").invert(11).empty


@pytest.mark.parametrize(("origin", "unit"), [(0, 1e-30), (0, 1e30), (1.7e9, 1), (-5, 1)])
def test_at_any_scale(origin, unit):
    steps = np.arange(12.0)
    found = linreg_core.fit(x=origin + unit * steps, y=2 * steps + NOISE).invert([11, 100])
    assert list((found.x - origin) / unit) == close([5.5, 50], 1e-7)
    assert list(found.extrapolates) == [False, True]


def test_an_exact_fit_has_no_width_and_two_points_have_no_interval():
    assert list(linreg_core.fit(x=[1, 2, 3], y=[2, 4, 6]).invert(5).iloc[0, 1:4]) == close([2.5] * 3)
    assert list(linreg_core.fit(x=[1, 2], y=[2, 4]).invert(5).iloc[0, 1:4]) == close([2.5, math.nan, math.nan])


def test_dates_come_back_as_dates():
    disk = {"day": pd.date_range("2024-01-01", periods=12), "used": 10 * np.arange(12) + NOISE}
    (found,) = linreg_core.fit(disk, "used ~ day").invert(315).itertuples()
    assert found.x_low < found.x == pd.Timestamp("2024-02-01 12:00") < found.x_high
    assert list(linreg_core.fit(disk, "day ~ used").invert(pd.Timestamp("2024-01-06 12:00")).x) == close([55])


@pytest.mark.parametrize(
    ("formula", "y", "others", "words"),
    [
        ("mpg ~ wt + hp", 20, {}, "hp=…"),
        ("mpg ~ wt", 20, {"wt": 3}, "no x left"),
        ("mpg ~ wt", 20, {"hp": 3}, "does not use hp"),
        ("mpg ~ factor(cyl)", 20, {}, "no numeric x"),
        ("mpg ~ wt + factor(cyl)", 20, {"cyl": 5}, "no cyl"),
        ("mpg ~ sin(wt)", 20, {}, "periodic"),
        ("log(mpg) ~ wt", -1, {}, "not defined"),
        ("abs(mpg - 20) ~ wt", 3, {}, "cannot be turned back"),
        ("mpg ~ wt", "much", {}, "must be a number"),
        ("mpg ~ wt", math.nan, {}, "not defined"),
        ("mpg ~ wt", [], {}, "one value"),
    ],
)
def test_what_cannot_be_solved_is_refused(formula, y, others, words):
    with pytest.raises(linreg_core.LinregError, match=words):
        linreg_core.fit("mtcars", formula).invert(y, **others)
