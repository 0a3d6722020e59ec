"""Expected values are from R's anova()."""

import math

import pytest

from linreg_core.errors import LinregError
from linreg_core.inference.comparison import compare_formulas, loo_rmse
from tests.core.references import close
from tests.support import fit_of, table_text


def f_tests(*formulas):
    return [model.against_previous for model in compare_formulas(fit_of("mtcars"), formulas).models[1:]]


def test_shrinking_models_take_sigma_from_the_largest():
    first, second = f_tests("mpg ~ wt + hp + qsec", "mpg ~ wt + hp", "mpg ~ I(wt + hp)")
    assert first["statistic"] == close(8.988457526 / (186.05929722 / 28))
    assert second["statistic"] == close(243.868865547 / (186.05929722 / 28))
    assert second["p_value"] == close(1.5658e-06, 1e-4)


def test_nesting_is_judged_by_column_spaces():
    assert f_tests("mpg ~ cyl", "mpg ~ factor(cyl)")[0]["statistic"] == close(7.0716377428 / (301.26259740 / 29))
    assert f_tests("mpg ~ wt - 1", "mpg ~ wt")[0]["statistic"] == close(3658.2941195 / (278.3219375 / 30))
    assert f_tests("mpg ~ wt", "mpg ~ log(wt) + hp", "log(mpg) ~ log(wt) + hp + am") == [None, None]
    assert compare_formulas(fit_of("mtcars"), ["mpg ~ wt + hp", "mpg ~ I(wt - hp) + hp"]).models[1].same_as_previous


def test_a_larger_model_that_lacks_the_pair_does_not_give_sigma():
    first, second = f_tests("mpg ~ wt", "mpg ~ wt + hp", "mpg ~ am + qsec + drat")
    assert first["statistic"] == close(83.274182802 / (195.04775474 / 29))
    assert second is None


def test_models_must_share_rows():
    data = table_text(y=[1, 2, 4, 3, 5, 9], a=[1, 2, 3, "", "", ""], b=["", "", "", 1, 2, 3])
    with pytest.raises(LinregError, match="share no rows"):
        compare_formulas(fit_of(data, "y ~ a"), ["y ~ a", "y ~ b"])


def test_a_row_of_leverage_one_has_no_leave_one_out_error():
    assert math.isnan(loo_rmse(fit_of("mtcars", "mpg ~ factor(carb)")))
