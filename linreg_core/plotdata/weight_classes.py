"""Light, middling and heavy points, for plots to tell apart."""

import numpy as np

from linreg_core.model.weights import Weights
from linreg_core.support.arrays import Ints, Rows

LIGHT, MIDDLING, HEAVY = range(3)


def weight_classes(weights: Weights, rows: Rows) -> Ints:
    """By thirds of the range of log w. Equal weights are all heavy."""
    low, high = weights.log_range
    return np.digitize(np.log(weights.values[rows]), np.linspace(low, high, 4)[1:-1])
