"""A short summary of each column, for the column picker."""

import math
from typing import NamedTuple

import numpy as np

from linreg_core.data.column import Column
from linreg_core.data.dataset import Dataset
from linreg_core.support.arrays import Floats

BINS = 8


class Profile(NamedTuple):
    kind: str
    rows: int
    missing: int
    shape: list[int]  # a histogram, or the counts of the commonest levels
    correlation: float  # with y


def profiles(dataset: Dataset, names: list[str], y: str) -> dict[str, Profile]:
    """From the first rows only, where the dataset is large."""
    columns = dataset.top([*names, y])
    return {name: _profile(columns[name], columns[y]) for name in names}


def _profile(column: Column, y: Column) -> Profile:
    if column.kind == "text":
        codes, levels = column.categories
        counts = sorted(np.bincount(codes[codes >= 0]).tolist(), reverse=True)
        return Profile(f"text ({len(levels):,})", len(column), int((codes < 0).sum()), counts[:BINS], math.nan)
    present = np.isfinite(column.numbers)
    bins = np.minimum(_unit_range(column.numbers[present]) * BINS, BINS - 1).astype(int)
    both = present & np.isfinite(y.numbers) if y.kind != "text" else present & False
    a, b = (_unit_range(each.numbers[both]) if both.any() else np.zeros(0) for each in (column, y))
    r = float(np.corrcoef(a, b)[0, 1]) if a.any() and b.any() else math.nan
    return Profile(column.kind, len(column), int((~present).sum()), np.bincount(bins, minlength=BINS).tolist(), r)


def _unit_range(values: Floats) -> Floats:
    above = values / 2 - values.min(initial=math.inf) / 2  # halves, which cannot overflow
    return np.asarray(above / (above.max(initial=0.0) or 1.0))
