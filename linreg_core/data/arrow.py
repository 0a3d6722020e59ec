"""Between Arrow and NumPy through their buffers.

Arrow's own conversions (to_numpy, pa.array, pa.scalar) import pandas, which would double the time to launch.
"""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from linreg_core.support.arrays import Floats, Ints, Mask

Arrow: TypeAlias = Any  # a pyarrow array; the package has no type hints


def _bits(buffer: Any, array: Arrow) -> Mask:
    bits = np.unpackbits(np.frombuffer(buffer, np.uint8), bitorder="little")
    return bits[array.offset : array.offset + len(array)].view(bool)


def is_null(array: Arrow) -> Mask:
    if not array.null_count:
        return np.zeros(len(array), bool)
    return ~_bits(array.buffers()[0], array)


def to_mask(array: Arrow) -> Mask:
    """A boolean array, with null as False."""
    if not len(array):
        return np.zeros(0, bool)
    return _bits(array.buffers()[1], array) & ~is_null(array)


def to_numpy(array: Arrow, dtype: type, null: float) -> NDArray[Any]:
    if not len(array):
        return np.zeros(0, dtype)
    values: NDArray[Any] = np.frombuffer(array.buffers()[1], dtype, array.offset + len(array))[array.offset :]
    return np.where(is_null(array), dtype(null), values) if array.null_count else values


def to_floats(array: Arrow) -> Floats:
    if array.type != pa.float64():
        array = array.cast(pa.float64(), safe=False)
    return to_numpy(array, np.float64, np.nan)


def from_numpy(values: NDArray[Any]) -> Arrow:
    values = np.ascontiguousarray(values)
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, pa.py_buffer(values)])


def take(array: Arrow, mask: Mask) -> Arrow:
    return array.take(from_numpy(np.flatnonzero(mask)))


def from_texts(texts: Sequence[str | None]) -> Arrow:
    encoded = [(text or "").encode(errors="replace") for text in texts]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    valid = np.packbits(np.array([text is not None for text in texts], bool), bitorder="little")
    return pa.StringArray.from_buffers(len(texts), *map(pa.py_buffer, (offsets, b"".join(encoded), valid)))


def chunked(array: Arrow) -> Arrow:
    return pa.chunked_array([array])


def nulls_in(chunked_array: Arrow) -> Mask:
    return np.concatenate([np.zeros(0, bool), *map(is_null, chunked_array.chunks)])


def written_out(values: Iterable[object]) -> Arrow:
    """Any values as text, with TRUE and FALSE as R spells them."""
    return from_texts([None if v is None else str(v).upper() if isinstance(v, bool) else str(v) for v in values])


def from_floats(values: Floats) -> Arrow:
    """An Arrow array of floats, with NaN as null."""
    valid = pa.py_buffer(np.packbits(~np.isnan(values), bitorder="little"))
    return pa.Array.from_buffers(pa.float64(), len(values), [valid, pa.py_buffer(np.ascontiguousarray(values))])


def string_buffers(array: Arrow) -> tuple[Ints, Ints]:
    """Where each string starts, with one more for the end, and the bytes of them all."""
    if not len(array):
        return np.zeros(1, np.int32), np.zeros(0, np.uint8)
    _, offset_buffer, data = array.buffers()
    offsets = np.frombuffer(offset_buffer, np.int32, array.offset + len(array) + 1)[array.offset :]
    return offsets - offsets[0], np.frombuffer(data or b"", np.uint8)[offsets[0] : offsets[-1]]


def from_string_buffers(offsets: Ints, data: Ints) -> Arrow:
    return pa.StringArray.from_buffers(len(offsets) - 1, pa.py_buffer(offsets.astype(np.int32)), pa.py_buffer(data))
