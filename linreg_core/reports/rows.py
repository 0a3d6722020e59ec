"""The table by row, and the list of rows left out, as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.csv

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


def rows_csv(fit: Fit) -> Iterator[bytes]:
    columns = model_columns(fit.frame)
    yield csv_line([*columns, *RowTable._fields]).encode()
    levels = {
        title: arrow.from_texts(["", *map(spreadsheet_safe, column.categories.levels)])
        for title, column in columns.items()
        if column.kind == "text" or _is_factor_with_words(fit.frame, column)
    }

    def block(rows: slice) -> bytes:
        data_rows = fit.frame.data_rows(np.arange(rows.start, rows.stop))
        cells = [_cells(column, data_rows, levels.get(title)) for title, column in columns.items()]
        arrays = [*cells, *map(_numbers, row_table(fit, rows))]
        sink = pa.BufferOutputStream()
        table = pa.Table.from_arrays(arrays, names=list(map(str, range(len(arrays)))))
        pyarrow.csv.write_csv(table, sink, pyarrow.csv.WriteOptions(include_header=False))
        return bytes(sink.getvalue())

    yield from parallel_map(block, blocks(fit.n, "Writing rows"))


def _is_factor_with_words(frame: Frame, column: Column) -> bool:
    return bool(len(column.stray_rows)) and column.name in frame.grouping_columns


def _cells(column: Column, rows: Ints, levels: Arrow) -> Arrow:
    if levels is not None:
        return levels.take(arrow.from_numpy(column.categories.codes[rows] + 1))
    values = column.numbers[rows]
    if column.kind != "date":
        return _numbers(values)
    if not (values % 1).any():
        return arrow.from_numpy(values.astype(np.int32)).view(pa.date32())
    return arrow.from_numpy(np.round(values * MICROSECONDS_A_DAY).astype(np.int64)).view(pa.timestamp("us"))


def _numbers(values: Floats) -> Arrow:
    """What is undefined becomes an empty cell."""
    valid = pa.py_buffer(np.packbits(np.isfinite(values), bitorder="little"))
    return pa.Array.from_buffers(pa.float64(), len(values), [valid, pa.py_buffer(values + 0.0)])


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(spreadsheet_safe(c) if isinstance(c, str) else c for c in cells)
    return line.getvalue()


def left_out(frame: Frame) -> Iterator[tuple[int, str]]:
    """Each row that was dropped or set aside, counted from 1, with its reason."""
    yield from ((row + 1, "set aside") for row in frame.what_if.aside)
    for group in frame.dropped:
        yield from ((int(row) + 1, group.explain(int(row))) for row in group.rows)
