import pytest

from linreg_core.lessons.format import Goal, Step
from linreg_core.lessons.goals import judge_number
from tests.support import fit_of


@pytest.mark.parametrize(("number", "typed", "says"), [("0.75", "3/4", None), ("r_squared", "0.7446", "adjusted")])
def test_fractions_and_adjusted_r_squared(number, typed, says):
    fit = fit_of("mtcars")
    feedback = judge_number(Step(text="-", goal=Goal(number=number)), typed, fit, (0.0, 0.0))
    assert feedback is None if says is None else says in feedback
