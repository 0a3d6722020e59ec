"""Lines on variables far from zero, against exact rational arithmetic."""

from fractions import Fraction

import numpy as np
import pytest

from linreg_core.errors import LinregError
from linreg_core.lines.line import best_line, error_lengths, flat_line, nudged, residuals, score, step_size
from linreg_core.plotdata.projection import direct_projection
from tests.core.exact import exact_fit
from tests.core.far_from_zero import CUBIC, EPOCH, QUADRATIC, close, design, heights, table
from tests.support import fit_of, table_text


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


def test_a_move_that_the_coefficients_cannot_hold_is_refused():
    fit = fit_of(EPOCH, QUADRATIC)
    with pytest.raises(LinregError, match=r"\(x - 1700000002\) for x"):
        nudged(fit, best_line(fit), 0, step_size(fit, 0, 0), about_mean=True)
