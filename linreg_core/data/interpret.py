"""Decides whether a column's cells are numbers, dates or text, and converts them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from linreg_core.arrays import Floats, Mask
from linreg_core.data import arrow, spelling
from linreg_core.data.arrow import Arrow
from linreg_core.data.cells import Cells, matches
from linreg_core.data.column import Column, Kind
from linreg_core.data.dates import parse_dates, timestamps_to_days
from linreg_core.data.options import ReadOptions
from linreg_core.errors import LinregError
from linreg_core.parallel import Item, in_order
from linreg_core.progress import report
from linreg_core.text import clean

SURELY_TEXT_AFTER = 1000  # cells, if not one of them is a number or a date


def interpret(name: str, chunks: Sequence[Arrow], options: ReadOptions, decimal: str | None = ".") -> Column:
    """A column from Arrow chunks of any type. `decimal` is the file's mark, or None if it shows none."""
    kinds = pa.types
    if chunks and kinds.is_dictionary(chunks[0].type):  # a declared factor, even if its levels are numbers
        order = tuple(clean(level) for level in chunks[0].dictionary.cast(pa.string()).to_pylist())
        texts = [chunk.dictionary_decode().cast(pa.string()) for chunk in chunks]
        if not _is_forced(name, options):
            return replace(_as_text(name, texts, options), level_order=order)
        chunks = texts
    if chunks and all(kinds.is_timestamp(chunk.type) or kinds.is_date(chunk.type) for chunk in chunks):
        return Column(
            name,
            "date",
            np.concatenate([timestamps_to_days(chunk) for chunk in chunks]),
            note=f"{name}: dates, as days since 1970-01-01",
        )
    parts = [_plain(chunk) for chunk in chunks]
    if all(isinstance(part, np.ndarray) for part in parts):
        column = Column(
            name,
            "number",
            np.concatenate([np.zeros(0), *parts]),
            note=f"{name}: durations, in days" * any(kinds.is_duration(c.type) for c in chunks),
        )
    elif not _is_forced(name, options) and _surely_text(parts):
        column = _as_text(name, parts, options)
    else:
        column = _from_cells(name, parts, options, decimal)
    for word in options.missing:
        if spelling.classify(word) is spelling.Cell.VALUE and word.replace(".", "", 1).lstrip("-").isdigit():
            column.numbers[column.numbers == float(word)] = np.nan
    return column


def _is_forced(name: str, options: ReadOptions) -> bool:
    return name.casefold() in map(str.casefold, options.numeric)


def _plain(chunk: Arrow) -> Arrow | Floats:
    """Numbers as a NumPy array, and anything else as Arrow strings."""
    kinds, kind = pa.types, chunk.type
    if kinds.is_null(kind):
        return np.full(len(chunk), np.nan)
    if kinds.is_floating(kind) or kinds.is_integer(kind) or kinds.is_decimal(kind):
        return arrow.to_floats(chunk)
    if kinds.is_duration(kind):
        return timestamps_to_days(chunk.cast(pa.duration("us"), safe=False).cast(pa.int64()))
    if kinds.is_boolean(kind) or kinds.is_binary(kind) or kinds.is_nested(getattr(kind, "storage_type", kind)):
        return arrow.written_out(chunk.to_pylist())
    return chunk if kind == pa.string() else chunk.cast(pa.string())


def _surely_text(parts: list[Arrow]) -> bool:
    """Spares a column of names the search for numbers, judging by cells from all along it."""
    if any(isinstance(part, np.ndarray) and not np.isnan(part).all() for part in parts):
        return False
    each = SURELY_TEXT_AFTER // len(parts) + 1
    texts = [part for part in parts if not isinstance(part, np.ndarray)]
    cells = {part[row].as_py() or "" for part in texts for row in range(0, len(part), len(part) // each + 1)}
    kinds = [spelling.classify(cell) for cell in cells]
    return kinds.count(spelling.Cell.WORD) > 4 * kinds.count(spelling.Cell.VALUE) + 3


def _as_text(name: str, parts: list[Arrow], options: ReadOptions) -> Column:
    texts = [arrow.from_numpy(p).cast(pa.string()) if isinstance(p, np.ndarray) else p for p in parts]
    return Column(name, "text", words=pa.chunked_array(texts, pa.string()), missing_words=options.missing)


def _from_cells(name: str, parts: list[Arrow], options: ReadOptions, decimal: str | None) -> Column:
    def reported(items: Sequence[Item]) -> Iterator[Item]:
        for index, item in enumerate(items):
            report(f"Reading {name}", index / len(items))
            yield item

    texts = {index: part for index, part in enumerate(parts) if not isinstance(part, np.ndarray)}
    cells = list(in_order(lambda part: Cells.examine(part, options.missing), reported(list(texts.values()))))
    examined = dict(zip(texts, cells, strict=True))
    numbers = sum(int((~np.isnan(part)).sum()) for part in parts if isinstance(part, np.ndarray))
    numbers += sum(int((c.point | c.comma).sum()) for c in cells)
    others = sum(int((~(c.point | c.comma | c.missing)).sum()) for c in cells)
    kind: Kind = "number"
    try:
        if numbers >= others or _is_forced(name, options):
            style, note = _decimal_mark(name, cells, options.decimal, decimal)
            converted = list(in_order(lambda c: c.numbers(style), reported(cells)))
            if 0 < sum(int(matches(c.text, "%").sum()) for c in cells) < numbers:
                note = f"{name}: only some cells have a % sign, and 10% is read as 10"
        else:
            dated = [matches(c.text, spelling.DATE) for c in cells]
            if 2 * sum(int(rows.sum()) for rows in dated) <= numbers + others or _are_seasons(cells[0].text):
                return _as_text(name, parts, options)
            kind = "date"
            converted, style, note = _dates(name, cells, dated, options.dates)
    except LinregError as problem:
        return Column(name, kind, np.full(sum(map(len, parts)), np.nan), problem=problem)

    values = dict(zip(examined, converted, strict=True))
    strays = {index: np.isnan(values[index]) & ~c.missing for index, c in examined.items()}
    starts = np.cumsum([0, *map(len, parts)])
    plain = [part if kind == "number" else np.full(len(part), np.nan) for part in parts]
    return Column(
        name,
        kind,
        np.concatenate([values.get(index, part) for index, part in enumerate(plain)]),
        words=pa.chunked_array([arrow.take(examined[index].text, rows) for index, rows in strays.items()]),
        stray_rows=np.concatenate([np.flatnonzero(rows) + starts[index] for index, rows in strays.items()]),
        style=style,
        note=note,
    )


def _decimal_mark(name: str, cells: list[Cells], given: str | None, in_file: str | None) -> tuple[str, str]:
    """The mark to read cells like 1,234 by: the user's, else the column's own, else the file's."""
    unclear = next((c.text[int(c.either.argmax())].as_py() for c in cells if c.either.any()), None)
    if unclear is None:
        return ".", ""
    point = any((c.point & ~c.comma).any() for c in cells)
    comma = any((c.comma & ~c.point).any() for c in cells)
    mark = given or (None if point and comma else "." if point else "," if comma else in_file)
    if mark is None:
        raise LinregError(
            f"In {name}, {unclear} could have a decimal mark or a thousands separator.",
            "Say which is the decimal mark with --decimal point or --decimal comma.",
        )
    grouping = "," if mark == "." else "."
    return mark, f"{name}: “{grouping}” separates thousands" if grouping in unclear else ""


def _are_seasons(cells: Arrow) -> bool:
    """2009-10 followed by 2010-11 are years of a school or a budget, not October and November."""
    found = {re.fullmatch(r"[0-9]{2}([0-9]{2})[-/]([0-9]{2})", cell) for cell in cells[:200].to_pylist() if cell}
    pairs = {(int(each[1]), int(each[2])) for each in found if each}
    return len(pairs) > 1 and all((first + 1) % 100 == second for first, second in pairs)


def _dates(name: str, cells: list[Cells], dated: list[Mask], order: str | None) -> tuple[list[Floats], str, str]:
    texts = pa.concat_arrays([arrow.take(c.text, rows) for c, rows in zip(cells, dated, strict=True)])
    days, order, said = parse_dates(name, texts, order)
    values = np.full(sum(map(len, dated)), np.nan)
    values[np.concatenate(dated)] = days
    return np.split(values, np.cumsum([len(rows) for rows in dated])[:-1]), order, f"{name}: {said}"
