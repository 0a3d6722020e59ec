import math

import linreg_core


def test_a_prediction_far_from_the_data_is_flagged():
    found = linreg_core.fit("mtcars", "mpg ~ wt + disp").predict(wt=[3, 9, 1.6], disp=[200, 200, 470])
    assert list(found["extrapolates"]) == [False, True, True]  # the last by its combination alone
    assert math.isnan(linreg_core.fit("mammals", "brain ~ log(body)").predict(body=-1)["fit"][0])
