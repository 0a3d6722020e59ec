"""A known line with normal errors, from which each learner can draw a sample of their own."""

from dataclasses import dataclass

import numpy as np

from linreg_core.data.column import Column
from linreg_core.errors import LinregError
from linreg_core.support.arrays import Floats

MAX_SAMPLE = 100_000


@dataclass(frozen=True)
class Population:
    intercept: float
    slope: float
    sigma: float
    n: int = 30
    x_from: float = 0.0
    x_to: float = 10.0
    x: str = "x"
    y: str = "y"
    seed: int = 0

    def __post_init__(self) -> None:
        if not (3 <= self.n <= MAX_SAMPLE and self.sigma > 0 and self.x_from < self.x_to and self.x != self.y):
            raise LinregError(
                f"A population needs n from 3 to {MAX_SAMPLE:,}, sigma above 0, x_from below x_to, and two names."
            )

    def draw(self) -> dict[str, Column]:
        # RandomState's stream is frozen, so a stored seed gives the same sample under any later NumPy.
        random = np.random.RandomState(self.seed % 2**32)
        x = as_measured(random.uniform(self.x_from, self.x_to, self.n), self.x_to - self.x_from)
        y = as_measured(self.intercept + self.slope * x + random.normal(0, self.sigma, self.n), self.sigma)
        return {self.x: Column(self.x, "number", x), self.y: Column(self.y, "number", y)}


def as_measured(values: Floats, spread: float) -> Floats:
    """Rounded to the third digit of their spread, unless that is beyond a float."""
    with np.errstate(all="ignore"):
        rounded = np.round(values, 2 - int(np.floor(np.log10(spread))))
    return np.where(np.isfinite(rounded), rounded, values)
