"""Spells a whole column at once.

A million cells have only a few patterns of digits, such as $1,111.11. Each pattern is spelt once, in Python, and the
numbers are then cut from the cells' bytes with NumPy.
"""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from linreg_core.data import arrow
from linreg_core.data.arrow import Arrow
from linreg_core.data.cleaning.spelling import spell
from linreg_core.support.arrays import Floats, Ints, Mask
from linreg_core.support.parallel import Item, Result, parallel_map
from linreg_core.support.progress import report
from linreg_core.support.text import shorten

PLAIN_NUMBER = "1"
_ZERO, _ONE = b"01"
_DROP, _COPY = b"\0", b"\1"  # what to do with a byte of a cell; any other value replaces it

Part = Arrow | Floats  # a chunk of text, or of numbers that need no reading


@dataclass(frozen=True)
class _Chunk:
    part: Part
    patterns: list[str]
    codes: Ints  # into patterns, for each cell

    @classmethod
    def of(cls, part: Part, missing_words: Sequence[str]) -> "_Chunk":
        import pyarrow.compute as pc

        if isinstance(part, np.ndarray):
            return cls(part, [PLAIN_NUMBER, ""], np.isnan(part).view(np.int8))
        offsets, data = arrow.string_buffers(part)
        is_digit = data - _ZERO < 10
        follows_digit = np.append(False, is_digit[:-1])
        follows_digit[offsets[offsets < len(data)]] = False
        is_kept = (data == _ZERO) & ~follows_digit
        is_kept[1:] |= data[:-1] == ord("m")
        pattern_bytes = np.where(is_digit & ~is_kept, np.uint8(_ONE), data)
        encoded = arrow.from_string_buffers(offsets, pattern_bytes).dictionary_encode()
        patterns = [*encoded.dictionary.to_pylist(), ""]
        missing = arrow.is_null(part) | arrow.to_mask(
            pc.is_in(pc.ascii_trim_whitespace(part), arrow.from_texts(missing_words))
        )
        return cls(part, patterns, np.where(missing, len(patterns) - 1, arrow.to_numpy(encoded.indices, np.int32, 0)))

    def numbers(self, scales: dict[str, float], decimal: str) -> Floats:
        factors = np.array([scales.get(pattern, np.nan) * spell(pattern).sign for pattern in self.patterns])
        if isinstance(self.part, np.ndarray):
            return self.part if factors[0] == 1 else self.part * factors[0]
        offsets, data = arrow.string_buffers(self.part)
        recipes = [_recipe(pattern, decimal) if pattern in scales else b"" for pattern in self.patterns]
        is_read = np.array(list(map(bool, recipes)))[self.codes]
        codes = self.codes[is_read]
        if not is_read.all():
            data = data[np.repeat(is_read, np.diff(offsets))]
        texts = arrow.from_texts([recipe.decode() for recipe in recipes])
        _, steps = arrow.string_buffers(texts.take(arrow.from_numpy(codes)))
        kept = np.where(steps == ord(_COPY), data, steps)[steps != ord(_DROP)]
        lengths = np.array([len(recipe) - recipe.count(_DROP) for recipe in recipes], np.int32)[codes]
        values = np.full(len(is_read), np.nan)
        values[is_read] = arrow.to_floats(arrow.from_string_buffers(np.append(0, np.cumsum(lengths)), kept))
        return np.asarray(values * factors[self.codes])


def _recipe(pattern: str, decimal: str) -> bytes:
    """A step for each byte of a cell, which leaves a number that Arrow can read."""
    spelling = spell(pattern)
    mark = decimal if decimal in spelling.marks else spelling.marks
    becomes = {".": "", ",": "", " ": "", "'": "", mark: ".", "d": "e", "D": "e"}
    digits = dict(enumerate(spelling.digits, start=spelling.start))
    steps = []
    for at, character in enumerate(pattern):
        digit = digits.get(at, "")
        step = _COPY if digit == character and digit.isdigit() else becomes.get(digit, digit).encode()
        steps.append(step.ljust(len(character.encode()), _DROP))
    return b"".join(steps)


class Cells:
    """A column's cells, each known by its pattern. A missing cell has the empty pattern."""

    def __init__(self, name: str, parts: Sequence[Part], missing_words: Sequence[str]) -> None:
        self._task = f"Reading {name}"
        self._chunks = self._each(lambda part: _Chunk.of(part, missing_words), parts)

    def _each(self, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        results: list[Result] = []
        for result in parallel_map(work, items) if len(items) > 1 else map(work, items):
            results.append(result)
            report(self._task, len(results) / len(items))
        return results

    @cached_property
    def counts(self) -> Counter[str]:
        """Of the cells with each pattern, in order of first appearance."""
        counts: Counter[str] = Counter()
        for chunk in self._chunks:
            for pattern, count in zip(chunk.patterns, np.bincount(chunk.codes).tolist(), strict=False):
                counts[pattern] += count
        return +counts

    def count(self, patterns: Collection[str]) -> int:
        return sum(self.counts[pattern] for pattern in patterns)

    def mask(self, patterns: Collection[str]) -> Mask:
        wanted = set(patterns)
        return np.concatenate([np.array([p in wanted for p in c.patterns])[c.codes] for c in self._chunks])

    def texts(self, mask: Mask) -> Arrow:
        """The cells of these rows, as a chunked array."""
        masks = np.split(mask, np.cumsum([len(chunk.codes) for chunk in self._chunks])[:-1])
        pairs = zip(self._chunks, masks, strict=True)
        return pa.chunked_array([as_text(chunk.part, rows) for chunk, rows in pairs if rows.any()], pa.string())

    def example(self, patterns: Collection[str]) -> str:
        """The first cell with one of these patterns."""
        mask = self.mask(patterns)
        mask[mask.argmax() + 1 :] = False
        return shorten(self.texts(mask)[0].as_py())

    def numbers(self, scales: dict[str, float], decimal: str) -> Floats:
        """`scales` has a multiplier for each pattern that is to be read. Other cells are NaN."""
        return np.concatenate(self._each(lambda chunk: chunk.numbers(scales, decimal), self._chunks))


def as_text(part: Part, rows: Mask | None = None) -> Arrow:
    cells = arrow.from_floats(part) if isinstance(part, np.ndarray) else part
    cells = cells if rows is None or rows.all() else arrow.take(cells, rows)
    return cells if cells.type == pa.string() else cells.cast(pa.string())
