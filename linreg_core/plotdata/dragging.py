"""Moves a line so that it passes through a point of a plot."""

import numpy as np

from linreg_core.lines.line import Line, nudged
from linreg_core.model.fit import Fit
from linreg_core.plotdata.projection import Projection


def pulled_through(
    fit: Fit, projection: Projection, line: Line, index: int, x: float, y: float, about_mean: bool
) -> Line | None:
    """The line with one coefficient changed to reach (x, y), or None if that coefficient has too little effect at x."""
    at_x = projection.design(np.array([x]))[0, :, 0]
    derivative = at_x[index] - (fit.means[index] if about_mean and index else 0.0)
    if not (np.isfinite(at_x).all() and abs(derivative) > 0.02 * fit.spreads[index]):
        return None
    height = projection.curves(np.array([x]))(line)[0, 0]
    return nudged(fit, line, index, float((y - height) / derivative), about_mean)
