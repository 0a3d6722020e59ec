"""One column of a dataset."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
import pyarrow as pa

from linreg_core.data import arrow
from linreg_core.data.ambiguity import Ambiguity
from linreg_core.data.arrow import Arrow
from linreg_core.data.days import show_day
from linreg_core.errors import LinregError
from linreg_core.support.arrays import Floats, Ints, Mask
from linreg_core.support.span import Span
from linreg_core.support.text import clean

Kind = Literal["number", "date", "text"]
MAX_DISTINCT = 200_000
LOGICALS = {
    spelling: float(word[0] == "t")
    for word in ("true", "false")
    for spelling in (word, word.title(), word.upper(), word[0].upper())
}
_SIGNS = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"  # in Unicode's collation order


class Categories(NamedTuple):
    codes: Ints  # an index into levels for each row, or -1 where it is missing
    levels: list[str]


def r_number(value: float) -> str:
    """A number as R writes it in a name: 15 digits, in the shorter of fixed and scientific notation."""
    value = float(f"{value:.15g}") + 0.0
    fixed = np.format_float_positional(value, trim="-")
    scientific = np.format_float_scientific(value, trim="-", exp_digits=2)
    return fixed if len(fixed) <= len(scientific) else scientific


def _dictionary_order(level: str) -> tuple[list[tuple[int, str]], str, str]:
    """R's order in an English locale: signs, digits, letters; ties go by accent, then lower case first."""
    folded = unicodedata.normalize("NFD", level.casefold())
    letters = [(_SIGNS.find(c) if c in _SIGNS else 99, c) for c in folded if not unicodedata.combining(c)]
    return letters, folded, level.swapcase()


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Kind
    numbers: Floats = field(default_factory=lambda: np.zeros(0))  # NaN where missing; dates in days
    words: Arrow = None  # every cell of a text column, else the stray words among the numbers
    stray_rows: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    level_order: tuple[str, ...] = ()  # where the file itself orders the levels
    missing_words: tuple[str, ...] = ()
    style: str = ""  # the decimal mark or the order of dates that settled unclear cells
    note: str = ""  # how the cells were understood, where that is worth saying
    unit: str = ""  # that its cells were written with
    ticks_a_day: int = 0  # where its dates were written as Unix time
    problem: LinregError | None = None  # raised only if the column is used
    problem_rows: Ints | None = None  # and only if one of these rows is; None for any row

    def __len__(self) -> int:
        return len(self.words if self.kind == "text" else self.numbers)

    @property
    def may_be_groups(self) -> bool:
        """Whether its problem goes away if it is taken as a factor."""
        return isinstance(self.problem, Ambiguity) and any(each.option == "factor" for each in self.problem.readings)

    def check(self, wanted: Mask | None = None) -> None:
        """Raises the column's problem, unless it lies only in rows that are not wanted."""
        if self.problem and (wanted is None or self.problem_rows is None or wanted[self.problem_rows].any()):
            raise self.problem

    def stray(self, row: int) -> str | None:
        """The word that stands in this row in place of a number."""
        at = int(np.searchsorted(self.stray_rows, row))
        found = at < len(self.stray_rows) and self.stray_rows[at] == row
        return clean(self.words[at].as_py()) if found else None

    def cell(self, row: int) -> str:
        if self.kind == "text":
            return clean(self.words[row].as_py() or "")
        return self._show(self.numbers[row]) if np.isfinite(self.numbers[row]) else self.stray(row) or ""

    def _show(self, value: float) -> str:
        if self.kind == "date":
            return show_day(value)
        # R reads whole numbers as integers, which it never writes with an exponent.
        return str(int(value)) if value % 1 == 0 and abs(value) < 2**31 else r_number(value)

    def edited(self, added: int, cells: Mapping[int, float | str]) -> "Column":
        """A copy with more rows, and with new values in some cells. Only added rows can take new text."""
        if self.kind == "text":
            new = [str(cells.get(len(self) + row, "")) for row in range(added)]
            return replace(self, words=pa.chunked_array([*self.words.chunks, arrow.from_texts(new)]))
        numbers = np.concatenate([self.numbers, np.full(added, np.nan)])
        for row, value in cells.items():
            if row < len(numbers) and not isinstance(value, str):
                numbers[row] = value
        return replace(self, numbers=numbers)

    def on_rows(self, rows: Ints) -> "Column":
        """A copy with only these rows, which must be in order and have passed `check`."""
        if self.kind == "text":
            return replace(self, words=self.words.take(arrow.from_numpy(rows)), problem=None)
        is_kept = np.isin(self.stray_rows, rows)
        words = arrow.take(self.words, is_kept) if len(self.stray_rows) else self.words
        strays = np.searchsorted(rows, self.stray_rows[is_kept])
        return replace(self, numbers=self.numbers[rows], words=words, stray_rows=strays, problem=None)

    @property
    def missing(self) -> Mask:
        return self.categories.codes < 0 if self.kind == "text" else np.isnan(self.numbers)

    @cached_property
    def span(self) -> Span:
        return Span.of(self.numbers)

    @cached_property
    def as_logical(self) -> Floats | None:
        """Ones and zeros, if the column is text that R would read as TRUE and FALSE."""
        if self.kind != "text" or len(set(self.words[:999].to_pylist())) > 20:
            return None
        codes, levels = self.categories
        if not levels or not LOGICALS.keys() >= set(levels):
            return None
        numbers: Floats = np.array([*map(LOGICALS.__getitem__, levels), np.nan])[codes]
        return numbers

    @property
    def values(self) -> Floats:
        """The column's numeric values, with TRUE and FALSE as 1 and 0."""
        return self.numbers if self.as_logical is None else self.as_logical

    @cached_property
    def categories(self) -> Categories:
        """The column as a factor, with its levels in R's order."""
        if self.kind == "text":
            return self._text_categories(self.words)
        codes, values = self._encode(pa.chunked_array([arrow.from_numpy(self.numbers)]))
        names = [self._show(value) if np.isfinite(value) else None for value in values]
        ranked = sorted((value, name) for value, name in zip(values, names, strict=True) if name)
        codes, levels = recode(codes, names, list(dict.fromkeys(name for _, name in ranked)))
        if len(self.stray_rows):
            strays = self._text_categories(self.words)
            codes[self.stray_rows] = np.where(strays.codes < 0, -1, strays.codes + len(levels))
            levels += strays.levels
        return Categories(codes, levels)

    @cached_property
    def group_codes(self) -> Ints:
        """A code for each distinct value, or -1 where it is missing. Plain numbers may have any number of values."""
        if self.kind == "text" or len(self.stray_rows):
            return self.categories.codes
        return arrow.to_numpy(arrow.from_floats(self.numbers + 0.0).dictionary_encode().indices, np.int32, -1)

    def _text_categories(self, words: Arrow) -> Categories:
        codes, values = self._encode(words)
        names: list[str | None] = [clean(str(value)) for value in values]
        found = {name for name in names if name} - set(self.missing_words)
        ordered = [level for level in self.level_order if level in found]
        return recode(codes, names, ordered + sorted(found - set(ordered), key=_dictionary_order))

    def _encode(self, values: Arrow) -> tuple[Ints, list[float]]:
        encoded = values.dictionary_encode().combine_chunks()
        if len(encoded.dictionary) > MAX_DISTINCT:
            raise LinregError(f"{self.name} has over {MAX_DISTINCT:,} different values: too many to group by.")
        return arrow.to_numpy(encoded.indices, np.int32, -1), encoded.dictionary.to_pylist()


def span_among(columns: Iterable[Column], values: Floats) -> Span:
    """The span of some values, which is known already if they are one of these columns."""
    return next((column.span for column in columns if column.numbers is values), None) or Span.of(values)


def recode(codes: Ints, names: Sequence[str | None], levels: list[str]) -> Categories:
    """From codes into `names` to codes into `levels`."""
    position: dict[str | None, int] = {level: index for index, level in enumerate(levels)}
    return Categories(np.array([*(position.get(name, -1) for name in names), -1], np.int32)[codes], levels)
