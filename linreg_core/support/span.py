"""The sum and the extremes of many values, in one pass."""

from typing import NamedTuple

import numpy as np

from linreg_core.support.arrays import Floats
from linreg_core.support.parallel import parallel_map

BLOCK_ROWS = 1 << 19


class Span(NamedTuple):
    """All three are NaN if any value is."""

    total: float
    low: float
    high: float

    @classmethod
    def of(cls, values: Floats) -> "Span":
        with np.errstate(all="ignore"):
            if len(values) <= BLOCK_ROWS:
                return cls(float(values.sum()), float(values.min(initial=np.inf)), float(values.max(initial=-np.inf)))
            parts = (values[start : start + BLOCK_ROWS] for start in range(0, len(values), BLOCK_ROWS))
            totals, lows, highs = np.transpose(list(parallel_map(cls.of, parts)))
            return cls(float(totals.sum()), float(lows.min()), float(highs.max()))
