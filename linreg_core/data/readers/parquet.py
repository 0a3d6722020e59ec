"""Parquet, a column at a time."""

from itertools import islice
from threading import Lock
from typing import IO

import numpy as np
import pyarrow.parquet

from linreg_core.data import arrow
from linreg_core.data.arrow import Arrow
from linreg_core.data.column import Column
from linreg_core.data.dataset import PREVIEW_ROWS, Dataset, check_row_count, unique_names
from linreg_core.data.interpret import interpret
from linreg_core.data.options import ReadOptions
from linreg_core.progress import report


def read(file: IO[bytes], name: str, options: ReadOptions) -> Dataset:
    table = pyarrow.parquet.ParquetFile(file, pre_buffer=False)
    count = table.metadata.num_rows
    check_row_count(count)
    stored = dict(zip(unique_names(table.schema_arrow.names), table.schema_arrow.names, strict=True))
    described = (table.schema_arrow.pandas_metadata or {}).get("columns", [])
    periods = {each["field_name"]: each["numpy_type"] for each in described if "period[" in each["numpy_type"]}
    lock = Lock()

    def load_column(column: str, top: bool) -> Column:
        chunks = []
        size = PREVIEW_ROWS if top else 1 << 20
        with lock:
            for batch in islice(table.iter_batches(size, columns=[stored[column]]), 1 if top else None):
                chunks.append(batch.column(0))
                report(f"Reading {column}", min(len(chunks) * size / count, 1))
        if stored[column] in periods:
            chunks = [_first_moments(chunk, periods[stored[column]]) for chunk in chunks]
        return interpret(column, chunks, options)

    return Dataset(
        name,
        list(stored),
        lambda names: [load_column(column, top=False) for column in names],
        (lambda names: [load_column(column, top=True) for column in names]) if count > PREVIEW_ROWS else None,
        how_read="Parquet",
        row_names="__index_level_0__" if "__index_level_0__" in stored else None,
    )


def _first_moments(counts: Arrow, kind: str) -> Arrow:
    """pandas stores a period as a count of months, or of whatever its unit is."""
    import pandas as pd

    ordinals = arrow.to_numpy(getattr(counts, "storage", counts), np.int64, pd.NaT.value)
    return pyarrow.array(pd.PeriodIndex.from_ordinals(ordinals, freq=kind[len("period[") : -1]).to_timestamp())
