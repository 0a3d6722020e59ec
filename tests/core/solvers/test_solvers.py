import numpy as np
import pytest

from linreg_core.reports.methods import method_record, methods_text
from linreg_core.solvers import solve_all
from linreg_core.solvers.answer import Problem
from linreg_core.solvers.descent import Settings
from linreg_core.solvers.moments import Moments
from tests.core.records import as_json
from tests.support import SHARED, fit_of, needs_shared, table_text


def answers(fit, **settings):
    return solve_all(Problem(fit, Moments.of(fit), Settings(**settings)))


def methods(data, formula=None, **settings):
    fit = fit_of(data, formula)
    return as_json({name: method_record(fit, answer) for name, answer in answers(fit, **settings).items()})


def test_all_four_agree_on_simulated():
    found = methods("simulated", start=(1.0, 1.0), rate=0.01, steps=10000)
    assert list(found) == ["correlation", "normal_equations", "gradient_descent", "qr"]
    assert {(round(m["intercept"], 6), round(m["slope"], 6)) for m in found.values()} == {(2.380452, 4.170181)}
    assert found["gradient_descent"]["steps"] == 10_000


@needs_shared
def test_an_unfinished_run_is_not_called_converged():
    found = methods(SHARED / "files/ex1data1.txt", start=(0.0, 0.0), rate=0.01, steps=1500)
    descent, qr = found["gradient_descent"], found["qr"]
    assert (round(descent["intercept"], 4), round(descent["slope"], 4), descent["converged"]) == (
        -3.6303,
        1.1664,
        False,
    )
    assert (round(qr["intercept"], 4), round(qr["slope"], 4)) == (-3.8958, 1.1930)
    assert round(descent["largest_stable_rate"], 4) == 0.0243


def test_given_a_rate_it_is_plain_descent_on_the_rows():
    fit = fit_of("mtcars")
    x, y, line = fit.design(slice(None)).T, fit.frame.y, np.array([-1.0, 2.0])
    for _ in range(50):
        line = line - 0.02 * x.T @ (x @ line - y) / len(y)
    found = methods("mtcars", start=(-1.0, 2.0), rate=0.02, steps=50)["gradient_descent"]
    assert [found["intercept"], found["slope"]] == pytest.approx(list(line), rel=1e-12)
    assert found["largest_stable_rate"] == pytest.approx(2 / np.linalg.eigvalsh(x.T @ x / len(y))[-1])
    assert found["converged"] is False


@pytest.mark.parametrize("rate", ["0.17", "5", "1e300"])
def test_divergence_is_stopped_and_explained(rate):
    found = methods("mtcars", rate=float(rate), steps=100_000)["gradient_descent"]
    assert (found["diverged"], found["converged"], found["slope"]) == (True, False, None)
    assert found["steps"] < 1000
    assert "0.164" in found["note"]


@pytest.mark.parametrize(
    "words",
    [
        *([sample] for sample in ("mtcars", "engel", "longley", "mammals", "penguins")),
        ["mtcars", "mpg ~ wt * hp + factor(cyl)"],
        ["cars", "dist ~ speed - 1"],
        ["cars", "dist ~ 1"],
        ["cars", "I(dist * 1e-9) ~ I(speed + 1.7e9)"],
    ],
    ids=" ".join,
)
def test_with_no_settings_descent_converges(words):
    found = methods(*words)
    assert found["gradient_descent"]["converged"] is True
    assert found["gradient_descent"]["coefficients"] == pytest.approx(found["qr"]["coefficients"], rel=1e-8, abs=0)


def test_a_method_that_fails_says_why(write):
    assert "2 slopes" in methods("mtcars", "mpg ~ wt + hp")["correlation"]["note"]
    timestamps = methods(write(table_text(x=[1_700_000_000 + 60 * k for k in range(4)], y=[1, 3, 4, 8])))
    assert timestamps["normal_equations"]["note"]
    assert timestamps["correlation"]["slope"] == pytest.approx(11 / 300, rel=1e-14)
    huge = methods(write(table_text(x=[1e200, 2e200, 4e200], y=[1, 2, 5])))
    assert "range of floating point" in huge["normal_equations"]["note"]


def test_the_working_is_in_the_datas_own_numbers(write):
    fit = fit_of(write(table_text(x=[1, 2, 3], y=[2, 2, 5])))
    text = methods_text(fit, answers(fit))
    assert "Sxy/Sxx = 3 / 2 = 1.5" in text
    assert "⎡3   6⎤" in text
    assert "⎣6  14⎦" in text
