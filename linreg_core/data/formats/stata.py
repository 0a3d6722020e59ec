"""Stata's dta."""

import warnings
from typing import IO

import pandas as pd

from linreg_core.data.dataset import Dataset
from linreg_core.data.options import ReadOptions
from linreg_core.data.tables import from_pandas


def read(file: IO[bytes], name: str, options: ReadOptions) -> Dataset:
    # Labelled values stay numbers, as they do in Stata's own regress.
    with warnings.catch_warnings(action="ignore"):  # of times with leap seconds, which stay numbers too
        frame = pd.read_stata(file, convert_categoricals=False)
    return from_pandas(name, frame, options, "Stata")
