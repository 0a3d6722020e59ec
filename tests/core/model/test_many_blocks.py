"""Fits of enough rows for every block and thread of the QR, on integers whose sums are exact."""

import math

import numpy as np
import pytest

import linreg_core
from linreg_core.inference.tables import residual_quantiles
from tests.core.exact import exact_fit


def test_a_small_table_many_times_over_has_its_coefficients_and_residuals():
    """v is nearly x, so the fit is refined."""
    random, copies = np.random.default_rng(5), 30_001
    x, y = random.integers(-(10**6), 10**6, (2, 29))
    v = x + random.integers(-9, 9, 29)
    estimates, variances, sse = exact_fit([[1] * 29, x.tolist(), v.tolist()], y.tolist())
    fit = linreg_core.fit({"x": x.repeat(copies), "v": v.repeat(copies), "y": y.repeat(copies)}, "y ~ x + v")._fit
    assert fit.solution.refined
    assert list(fit.coefficients) == pytest.approx(list(map(float, estimates)), rel=1e-13)
    assert fit.residual_length == pytest.approx(math.sqrt(sse * copies), rel=1e-13)
    assert list(fit.sensitivities) == pytest.approx([math.sqrt(each / copies) for each in variances], rel=1e-9)
    a, b, c = estimates
    residuals = sorted(int(each) - a - b * int(u) - c * int(w) for each, u, w in zip(y, x, v, strict=True))
    assert residual_quantiles(fit) == pytest.approx(list(map(float, residuals[::7])), abs=1e-10 * math.sqrt(sse / 29))


def test_seventy_groups_have_their_means():
    random, count = np.random.default_rng(6), 85_000
    groups, y = random.integers(0, 70, count), random.integers(1, 1000, count)
    table = linreg_core.fit({"g": groups, "y": y}, "y ~ factor(g) - 1").coefficients
    assert list(table["estimate"]) == pytest.approx(list(np.bincount(groups, y) / np.bincount(groups)), rel=1e-12)
