"""Predictions transformed back. R's answers come from tests/reference/make_inverse_cases.R."""

import math

import pytest

import linreg_core
from tests.core.references import cases, close


@pytest.mark.parametrize("case", cases("inverse_cases.json")["original"], ids=lambda case: case["formula"])
def test_against_r(case):
    found = linreg_core.fit(case["data"], case["formula"]).predict(**case["at"]).iloc[0]
    assert {name: found[f"original_{name}"] for name in case["expect"]} == close(case["expect"])


def test_an_interval_stops_at_the_end_of_the_domain():
    assert linreg_core.fit("cars", "sqrt(dist) ~ speed").predict(speed=0).original_pred_low[0] == 0
    assert linreg_core.fit("mtcars", "I(1/mpg) ~ wt").predict(wt=0.5).original_pred_high[0] == math.inf


@pytest.mark.parametrize("response", ["mpg", "abs(mpg - 20)", "I((mpg - 20)^2)", "I(mpg / hp)"])
def test_there_is_no_way_back_without_an_inverse(response):
    assert "original_fit" not in linreg_core.fit("mtcars", f"{response} ~ wt").predict(wt=3)
