"""Equations, slopes and ticks in original units, on data that follow a known law."""

import math
from datetime import datetime, timedelta

import pytest

from linreg_core.inference.tables import coefficient_table
from linreg_core.plotdata.ticks import ticks
from linreg_core.reports.original_units import original_equation
from linreg_core.reports.sentences import in_original_units, meaning
from tests.support import fit_of, table_text

X = [1, 2, 3, 4, 6, 9]


def sentence(fit, index=1):
    return meaning(fit, index, coefficient_table(fit, 0.95)[index], 0.95)


@pytest.mark.parametrize("y", ["log", "log2", "log10"])
@pytest.mark.parametrize("x", ["log", "log10"])
def test_a_power_law_is_the_same_in_any_base(x, y):
    fit = fit_of(table_text(x=X, y=[3 * v**2 for v in X]), f"{y}(y) ~ {x}(x)")
    assert original_equation(fit, tuple(fit.coefficients)) == "y = 3·x^2"
    assert "Where x is 1% higher, y is typically 2.01% higher" in sentence(fit)


@pytest.mark.parametrize("log", ["log", "log10"])
def test_a_growth_rate(log):
    text = sentence(fit_of(table_text(x=X, y=[512 * 0.5**v for v in X]), f"{log}(y) ~ x"))
    assert "y is typically 50% lower" in text
    assert text.endswith("median y = 512·0.5^x. It halves with each rise of 1 in x.")


@pytest.mark.parametrize(("formula", "count"), [("mpg ~ wt", 0), ("mpg ~ log(wt) + hp", 1), ("log(mpg) ~ wt * hp", 0)])
def test_only_what_gains_from_it_is_put_in_original_units(formula, count):
    fit = fit_of("mtcars", formula)
    assert len(in_original_units(fit, coefficient_table(fit, 0.95), 0.95)) == count


def test_percentages_and_their_intervals_match_r():
    # 100 * expm1(cbind(coef(m), confint(m))) for m <- lm(log(mpg) ~ factor(am), mtcars)
    text = sentence(fit_of("mtcars", "log(mpg) ~ factor(am)"))
    assert "mpg is typically 41.4% higher" in text
    assert "from 18% to 69.5%" in text


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (timedelta(seconds=2), "one second later, y is on average 3 higher"),
        (timedelta(hours=2), "one hour later, y is on average 3 higher"),
        (timedelta(days=2), "one day later, y is on average 3 higher"),
        (timedelta(days=1461), "one year later, y is on average 1.5 higher"),
    ],
)
def test_a_slope_on_time_has_a_unit_to_suit(step, words):
    times = [(datetime(2001, 3, 1, 9) + v * step).isoformat() for v in X]
    assert words in sentence(fit_of(table_text(t=times, y=[6 * v for v in X]), "y ~ t"))


@pytest.mark.parametrize("base", [math.e, 2, 10])
@pytest.mark.parametrize(("low", "high"), [(0.004, 7000), (8, 120), (101, 103), (1e-200, 1e200), (3, 40), (1.1, 1.9)])
@pytest.mark.parametrize("most", [2, 4, 8])
def test_log_ticks_stand_at_their_labels(base, low, high, most):
    found = ticks(math.log(low, base), math.log(high, base), most, base=base)
    assert found
    assert all(low * 0.999 <= float(label) <= high * 1.001 for _, label in found)
    assert [base**place for place, _ in found] == pytest.approx([float(label) for _, label in found], abs=0, rel=1e-9)
