"""Datasets from Arrow's tables, plain lists and pandas' frames."""

from collections.abc import Mapping
from contextlib import suppress
from types import NoneType
from typing import Any

import numpy as np
import pyarrow as pa

from linreg_core.data import arrow
from linreg_core.data.dataset import PREVIEW_ROWS, Dataset, Loader, check_row_count, unique_names
from linreg_core.data.interpret import interpret
from linreg_core.data.options import ReadOptions


def from_arrow(name: str, table: Any, options: ReadOptions, how_read: str = "") -> Dataset:
    check_row_count(table.num_rows)
    table = table.rename_columns(unique_names(table.column_names))

    def loader(part: Any) -> Loader:
        return lambda names: [interpret(column, part[column].chunks, options) for column in names]

    top = loader(table.slice(0, PREVIEW_ROWS)) if table.num_rows > PREVIEW_ROWS else None
    return Dataset(name, table.column_names, loader(table), top, how_read)


def from_lists(name: str, columns: Mapping[str, list[Any]], options: ReadOptions, how_read: str) -> Dataset:
    return from_arrow(name, pa.Table.from_arrays(list(map(_array, columns.values())), list(columns)), options, how_read)


def _array(values: list[Any]) -> Any:
    if set(map(type, values)) <= {int, float, NoneType}:
        with suppress(OverflowError):
            return arrow.from_numpy(np.array(values, float))
    return arrow.written_out(values)


def from_pandas(name: str, frame: Any, options: ReadOptions, how_read: str = "") -> Dataset:
    check_row_count(len(frame))
    labelled = frame.index.nlevels == 1 and frame.index.dtype.kind not in "iu"
    names = unique_names([*frame.columns, *[frame.index.name or "row"] * labelled])
    positions = {name: at for at, name in enumerate(names)}

    def series(name: str) -> Any:
        return frame.iloc[:, positions[name]] if positions[name] < frame.shape[1] else frame.index.to_series()

    def loader(rows: slice) -> Loader:
        return lambda wanted: [interpret(each, _chunks(series(each).iloc[rows]), options) for each in wanted]

    top = loader(slice(PREVIEW_ROWS)) if len(frame) > PREVIEW_ROWS else None
    return Dataset(name, names, loader(slice(None)), top, how_read, row_names=names[-1] if labelled else None)


def _chunks(series: Any) -> list[Any]:
    if series.dtype.kind == "O":
        series = _in_arrows_terms(series)
    try:
        values = pa.Array.from_pandas(series)
    except (pa.ArrowException, OverflowError):  # numbers and words in one column
        values = pa.Array.from_pandas(series.astype("string"))
    return list(getattr(values, "chunks", [values]))


def _in_arrows_terms(series: Any) -> Any:
    """Arrow would count periods in months, or whatever their unit is, and has no text for an interval."""
    kind = str(series.dtype)
    if kind.startswith("period"):
        return series.dt.to_timestamp()
    series = series.astype("category") if kind.startswith("interval") else series
    has_spans = str(series.dtype) == "category" and str(series.cat.categories.dtype).startswith(("interval", "period"))
    return series.cat.rename_categories(str) if has_spans else series
