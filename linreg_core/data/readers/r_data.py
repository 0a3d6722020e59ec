"""R's rds and rda."""

import warnings
from typing import IO, Any

import numpy as np
import pandas as pd
import rdata

from linreg_core.data.dataset import Dataset
from linreg_core.data.options import ReadOptions
from linreg_core.data.readers.parts import choose_part
from linreg_core.data.tables import from_pandas
from linreg_core.errors import LinregError
from linreg_core.text import clean


def _moments(unit: Any) -> Any:
    """The library leaves dates as plain numbers."""
    return lambda values, _: pd.to_datetime(np.ma.filled(values.astype(float), np.nan), unit=unit).to_numpy()


def _frame(columns: Any, attributes: Any) -> Any:
    """Without matrix columns, which the library cannot take. One of one column, as scale() leaves, is a column."""
    flat = {
        name: np.ravel(c) if np.shape(c)[1:] == (1,) else c for name, c in columns.items() if not isinstance(c, list)
    }
    return rdata.conversion.dataframe_constructor({name: c for name, c in flat.items() if np.ndim(c) == 1}, attributes)


def read(file: IO[bytes], name: str, options: ReadOptions) -> Dataset:
    classes = {**rdata.conversion.DEFAULT_CLASS_MAP, "Date": _moments("D"), "POSIXct": _moments("s")}
    classes["data.frame"] = _frame
    try:
        with warnings.catch_warnings(action="ignore"):  # of classes it has no converter for, such as tibbles
            stored = rdata.conversion.convert(rdata.parser.parse_data(file.read()), classes, default_encoding="utf_8")
    except (AssertionError, NotImplementedError, ValueError) as error:
        raise LinregError(
            f"{name} is damaged, or holds something that only R can read, such as a function or a fitted model.",
            "In R, save the data frame alone with saveRDS().",
        ) from error
    objects = stored if isinstance(stored, dict) else {"": stored}
    frames = {str(key): value for key, value in objects.items() if isinstance(value, pd.DataFrame)}
    if not frames:
        raise LinregError(f"{name} holds no data frame.")
    chosen = choose_part(list(frames), options.sheet or "1", name, "data frame")
    others = f" {clean(chosen)} of {len(frames)} (--sheet chooses)" if len(frames) > 1 else ""
    dataset = from_pandas(name, frames[chosen], options, f"R data frame{others}")
    dataset.sheets, dataset.untidy = list(frames), len(frames) > 1
    return dataset
