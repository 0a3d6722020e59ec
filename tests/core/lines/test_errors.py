"""A candidate line's squared and absolute errors."""

import numpy as np
import pytest
from hypothesis import given

from linreg_core.lines.absolute import least_absolute_line, mean_absolute_error
from linreg_core.lines.line import best_line, residual_sums, score
from tests.core.exact import points, small
from tests.support import fit_of, table_text


@given(points, small, small)
def test_any_lines_sse_is_the_least_plus_height_plus_tilt(pairs, intercept, slope):
    x, y = zip(*pairs, strict=True)
    fit = fit_of(table_text(x=x, y=y), "y ~ x")
    found, errors = score(fit, (intercept, slope)), [b - intercept - slope * a for a, b in pairs]
    assert found.length**2 == pytest.approx(sum(e * e for e in errors), rel=1e-9, abs=1e-12)
    assert found.height**2 == pytest.approx(sum(errors) ** 2 / len(x), rel=1e-6, abs=1e-6)
    expected = [sum(errors), sum(a * e for a, e in zip(x, errors, strict=True))]
    assert list(residual_sums(fit, (intercept, slope))) == pytest.approx(expected, rel=1e-6, abs=1e-3)
    assert not residual_sums(fit, best_line(fit)).any()


@pytest.mark.parametrize("sample", ["mtcars", "cars", "anscombe"])
def test_the_least_absolute_line_is_as_good_as_the_best_through_two_points(sample):
    fit = fit_of(sample)
    x, y = fit.design(slice(None))[1], fit.frame.y
    pairs = [(i, j) for i in range(fit.n) for j in range(i) if x[i] != x[j]]
    least = min(np.abs(y - y[i] - (y[j] - y[i]) / (x[j] - x[i]) * (x - x[i])).mean() for i, j in pairs)
    assert mean_absolute_error(fit, least_absolute_line(fit)) == pytest.approx(least, rel=1e-5)
