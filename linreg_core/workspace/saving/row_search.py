"""Searching a table for the rows that hold given cells."""

from collections.abc import Sequence

import numpy as np

from linreg_core.data import arrow
from linreg_core.data.arrow import Arrow
from linreg_core.data.column import Column
from linreg_core.support.arrays import Ints

MAX_CHARACTERS = 100  # of a cell that are compared

Cells = tuple[float | str | None, ...]


def cells_of(columns: Sequence[Column], row: int) -> Cells:
    """A row's cells, normalised for what saving a file again may change: padding, line endings and the sign of zero."""

    def cell(column: Column) -> float | str | None:
        if column.kind == "text":
            return str(column.words[row].as_py() or "").replace("\r", "").strip(" \t")[:MAX_CHARACTERS]
        return float(column.numbers[row]) + 0.0 if np.isfinite(column.numbers[row]) else None

    return tuple(map(cell, columns))


def rows_holding(columns: Sequence[Column], wanted: Sequence[Cells]) -> list[Ints]:
    """For each set of cells, every row that holds it. Each column is read only in the rows that still match."""
    if not wanted:
        return []
    rows = np.arange(len(columns[0]))
    # For each row, and each set of cells, the first of `wanted` that it agrees with so far.
    row_groups: Ints = np.zeros(len(rows), np.int64)
    groups: Ints = np.zeros(len(wanted), np.int64)
    for at in sorted(range(len(columns)), key=lambda at: columns[at].kind == "text"):
        row_codes, codes = _codes(columns[at], rows, [cells[at] for cells in wanted])
        matches = row_codes >= 0
        pairs = arrow.from_numpy(groups * len(wanted) + codes)
        row_groups = _index_in(arrow.from_numpy(row_groups[matches] * len(wanted) + row_codes[matches]), pairs)
        rows, row_groups, groups = rows[matches][row_groups >= 0], row_groups[row_groups >= 0], _index_in(pairs, pairs)
    by_group = {group: rows[row_groups == group] for group in set(groups.tolist())}
    return [by_group[group] for group in groups.tolist()]


def _codes(column: Column, rows: Ints, cells: Sequence[float | str | None]) -> tuple[Ints, Ints]:
    """The first index in `cells` of each row's value, or -1, and the same for `cells` themselves."""
    import pyarrow.compute as pc

    if column.kind != "text":
        numbers, among = column.numbers[rows], arrow.from_numpy(np.array(cells, float))
        values = arrow.from_numpy(np.where(np.isfinite(numbers), numbers + 0.0, np.nan))
        return _index_in(values, among), _index_in(among, among)
    words = column.words.take(arrow.from_numpy(rows)).cast("string").combine_chunks()
    words = pc.utf8_slice_codeunits(pc.utf8_trim(pc.replace_substring(words, "\r", ""), " \t"), 0, MAX_CHARACTERS)
    among = arrow.from_texts([str(cell) for cell in cells])
    codes = np.where(arrow.is_null(words), cells.index("") if "" in cells else -1, _index_in(words, among))
    return codes, _index_in(among, among)


def _index_in(values: Arrow, among: Arrow) -> Ints:
    import pyarrow.compute as pc

    return arrow.to_numpy(pc.index_in(values, value_set=among), np.int32, -1).astype(np.int64)
