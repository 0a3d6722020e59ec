"""Names for the kinds of NumPy array that the project passes around."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Rows: TypeAlias = slice | Ints


def norm(values: Floats, axis: int | None = None) -> Any:
    """The Euclidean length, which cannot overflow unless the answer does."""
    with np.errstate(over="ignore"):
        return np.hypot.reduce(values, axis=axis, initial=0.0)


def spread_rows(count: int, most: int) -> Ints:
    """At most `most` row numbers that stand for all `count`, the same on every run."""
    if count <= most:
        return np.arange(count)
    # Golden-ratio steps, since a fixed stride would pick one phase of periodic data.
    return np.sort((np.arange(most) * 0.6180339887498949 % 1 * count).astype(np.int64))


def r_factor(matrix: Floats) -> Floats:
    """The upper triangle R of a QR decomposition."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))
