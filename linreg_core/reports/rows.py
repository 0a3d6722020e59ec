"""The table by row, and the list of rows left out, as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv
from numpy.typing import NDArray

from linreg_core.data import arrow
from linreg_core.data.arrow import Arrow
from linreg_core.data.column import Column
from linreg_core.data.dataset import unique_names
from linreg_core.data.days import MICROSECONDS_A_DAY
from linreg_core.inference.diagnostics import RowTable, row_table
from linreg_core.model.fit import Fit
from linreg_core.model.frame import Frame
from linreg_core.support.arrays import Floats, Ints
from linreg_core.support.parallel import parallel_map
from linreg_core.support.progress import blocks
from linreg_core.support.text import spreadsheet_safe


def model_columns(frame: Frame) -> dict[str, Column]:
    """The columns of the response, terms and weights, renamed only where they clash with a result column."""
    names = list(dict.fromkeys(frame.formula.response.names + frame.formula.predictor_columns + frame.weight_columns))
    titles = unique_names([*RowTable._fields, *names])[len(RowTable._fields) :]
    return {title: frame.columns[name] for title, name in zip(titles, names, strict=True)}


def every_column(frame: Frame) -> dict[str, Column]:
    """The row's number, then the table's columns, renamed only where they clash with it or a result column."""
    from linreg_core.data.identifiers import as_written  # Arrow's compute functions are slow to import

    dataset, edited = frame.dataset, {name for _, name, _ in frame.what_if.cells}
    columns = as_written(dataset, dataset.names) | dataset.columns(edited & set(dataset.names))
    titles = unique_names(["row", *RowTable._fields, *columns])[1 + len(RowTable._fields) :]
    numbers = Column("row", "number", np.arange(1.0, frame.total + 1))
    return {"row": numbers} | dict(zip(titles, map(frame.what_if.apply, columns.values()), strict=True))


def rows_csv(fit: Fit, has_every_column: bool = False) -> Iterator[bytes]:
    columns = every_column(fit.frame) if has_every_column else model_columns(fit.frame)
    yield csv_line([*columns, *RowTable._fields]).encode()

    def block(rows: slice) -> bytes:
        data_rows = fit.frame.data_rows(np.arange(rows.start, rows.stop))
        arrays = [*(_cells(column, data_rows) for column in columns.values()), *map(_numbers, row_table(fit, rows))]
        sink = pa.BufferOutputStream()
        table = pa.Table.from_arrays(arrays, names=list(map(str, range(len(arrays)))))
        pyarrow.csv.write_csv(table, sink, pyarrow.csv.WriteOptions(include_header=False, batch_size=8192))
        return bytes(sink.getvalue())

    yield from parallel_map(block, blocks(fit.n, "Writing rows"))


def _cells(column: Column, rows: Ints) -> Arrow:
    if column.kind == "text":
        # Taking from a slice spares Arrow joining all the column's chunks.
        near = column.words.slice(int(rows[0]), int(rows[-1] - rows[0]) + 1).combine_chunks()
        return _safe_texts(near.take(arrow.from_numpy(rows - rows[0])))
    values = column.numbers[rows]
    cells = _dates(values) if column.kind == "date" else _whole_or_decimal(values)
    first, last = np.searchsorted(column.stray_rows, [rows[0], rows[-1] + 1])
    strays = column.stray_rows[first:last]
    if not (is_stray := np.isin(rows, strays)).any():
        return cells
    words = _safe_texts(column.words.slice(first, last - first).combine_chunks())
    index = np.where(is_stray, len(rows) + np.searchsorted(strays, rows), np.arange(len(rows)))
    return pa.concat_arrays([cells.cast(pa.string()), words]).take(arrow.from_numpy(index))


def _safe_texts(cells: Arrow) -> Arrow:
    encoded = cells.dictionary_encode()
    texts = [spreadsheet_safe(text) for text in encoded.dictionary.to_pylist()]
    return arrow.from_texts(texts).take(encoded.indices)


def _with_gaps(kind: pa.DataType, stored: NDArray[Any], values: Floats) -> Arrow:
    """What is missing or undefined among the values becomes an empty cell."""
    valid = pa.py_buffer(np.packbits(np.isfinite(values), bitorder="little"))
    return pa.Array.from_buffers(kind, len(values), [valid, pa.py_buffer(stored)])


def _numbers(values: Floats) -> Arrow:
    return _with_gaps(pa.float64(), values + 0.0, values)


def _whole_or_decimal(values: Floats) -> Arrow:
    """Arrow would write a large whole float, such as an identifier, with an exponent."""
    known = np.nan_to_num(values, posinf=0, neginf=0)
    is_whole = (known == known.round()).all() and np.abs(known).max() < 2**53
    return _with_gaps(pa.int64(), known.astype(np.int64), values) if is_whole else _numbers(values)


def _dates(days: Floats) -> Arrow:
    known = np.nan_to_num(days, posinf=0, neginf=0)
    if not (known % 1).any():
        return _with_gaps(pa.date32(), known.astype(np.int32), days)
    return _with_gaps(pa.timestamp("us"), np.round(known * MICROSECONDS_A_DAY).astype(np.int64), days)


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(spreadsheet_safe(c) if isinstance(c, str) else c for c in cells)
    return line.getvalue()


def left_out(frame: Frame) -> Iterator[tuple[int, str]]:
    """Each row that was dropped or set aside, counted from 1, with its reason."""
    yield from ((row + 1, "set aside") for row in frame.what_if.aside)
    for group in frame.dropped:
        yield from ((int(row) + 1, group.explain(int(row))) for row in group.rows)
