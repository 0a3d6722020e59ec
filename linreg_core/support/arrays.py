"""Type aliases and small helpers for NumPy arrays."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Rows: TypeAlias = slice | Ints


def norm(values: Floats, axis: int | None = None) -> Any:
    """The Euclidean norm, which overflows only if the result does."""
    with np.errstate(over="ignore"):
        if axis is None and values.size > 500 and 0 < (largest := np.abs(values).max()) < np.inf:
            return largest * np.linalg.norm(values / largest)  # hypot is ten times slower for each value
        return np.hypot.reduce(values, axis=axis, initial=0.0)


def spread_evenly(count: int) -> Floats:
    """Numbers from 0 to 1, by golden-ratio steps, since a fixed stride would pick one phase of periodic data."""
    return np.arange(count) * 0.6180339887498949 % 1


def sample_rows(count: int, most: int) -> Ints:
    """A deterministic, evenly spread sample of at most `most` row indices out of `count`."""
    if count <= most:
        return np.arange(count)
    return np.sort((spread_evenly(most) * count).astype(np.int64))


def r_factor(matrix: Floats) -> Floats:
    """The upper triangle R of a QR decomposition."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def bin_counts(values: Floats, low: float, high: float, bins: int) -> Ints:
    """Counts in equal bins. The range is scaled first: NumPy refuses one that is narrow beside its ends."""
    return np.histogram((values - low) / (high - low), bins, (0.0, 1.0))[0]
