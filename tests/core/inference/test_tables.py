import numpy as np

import linreg_core
from tests.core.references import close


def test_vif_is_one_over_what_the_other_terms_leave_unexplained():
    table = linreg_core.read("mtcars")[["wt", "hp", "disp"]]
    expected = np.diag(np.linalg.inv(table.corr()))
    assert list(linreg_core.fit("mtcars", "mpg ~ wt + hp + disp").anova["vif"][:3]) == close(list(expected))
