"""Weights, as in R's lm(): a row's error has variance σ²/w, and the fit minimises Σw·e²."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg_core.errors import LinregError
from linreg_core.language.weights import WeightExpression
from linreg_core.support.arrays import Floats, Mask

MAX_WEIGHT = 1e100  # the largest weight lies between this and its reciprocal, so that sums of squares stay in range


@dataclass(frozen=True, eq=False)
class Weights:
    expression: WeightExpression
    values: Floats  # on the model's rows; all positive

    @cached_property
    def roots(self) -> Floats:
        return np.sqrt(self.values)

    @cached_property
    def total(self) -> float:
        return float(self.values.sum())

    @cached_property
    def log_range(self) -> tuple[float, float]:
        low, high = np.log([self.values.min(), self.values.max()]).tolist()
        return low, high

    @cached_property
    def log_sum(self) -> float:
        return float(np.log(self.values).sum())


def check_weights(expression: WeightExpression, values: Floats, rows: Mask) -> None:
    for is_bad, fault, hint in (
        (values < 0, "negative", "A weight is zero or more, and zero leaves the row out."),
        (np.isinf(values), "infinite", "Leave such rows out with a filter, or choose other weights."),
    ):
        if len(bad := np.flatnonzero(is_bad & rows)):
            others = f" and {len(bad) - 1:,} more" if len(bad) > 1 else ""
            raise LinregError(f"The weight {expression} is {fault} in row {bad[0] + 1:,}{others}.", hint)
    largest = values.max(where=rows & (values > 0), initial=0.0)
    if largest and not 1 / MAX_WEIGHT <= largest <= MAX_WEIGHT:
        raise LinregError(f"The weights {expression} are too near the limits of floating point.", "Rescale them.")
