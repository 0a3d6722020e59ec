"""Plots of variables far from zero, against exact rational arithmetic."""

import math

import numpy as np
import pytest

from linreg_core.lines.line import best_line
from linreg_core.plotdata.projection import PartialProjection, other_slopes
from linreg_core.plotdata.surface import Surface
from tests.core.exact import exact_fit
from tests.core.far_from_zero import EPOCH, QUADRATIC, close, design, heights, table
from tests.support import fit_of, table_text


def test_a_partial_plot_shows_the_true_residuals():
    data = table("milliseconds", 12, 1)
    rows, fit = design("I(x^3) + z + I(x * x) + x", data), fit_of(table_text(**data), "y ~ I(x^3) + z + I(x * x) + x")
    fitted = heights(rows, exact_fit(list(zip(*rows, strict=True)), data["y"])[0])
    shown = PartialProjection(fit, 2, other_slopes(fit, best_line(fit), 2))
    across, up = shown.points(slice(None))
    assert list(up - shown.curves(across)(best_line(fit))[0]) == close(np.subtract(data["y"], fitted), abs=1e-10)


def test_on_the_surface_the_optimum_stands_at_the_mean_of_y():
    fit = fit_of(EPOCH, QUADRATIC)
    surface = Surface(fit, across=2, up=0, centred=True)
    assert surface.place(best_line(fit)) == pytest.approx((-0.75, 1.75))
    reach = math.sqrt(2 * 199.5 * 2.45 / 4)  # 199.5 is the 95% point of F(2, 1)
    assert surface.confidence_region(0.95)[1].max() == pytest.approx(1.75 + reach)
