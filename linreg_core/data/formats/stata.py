"""Stata's dta."""

from typing import IO

import pandas as pd

from linreg_core.data.dataset import Dataset
from linreg_core.data.options import ReadOptions
from linreg_core.data.tables import from_pandas


def read(file: IO[bytes], name: str, options: ReadOptions) -> Dataset:
    # Labelled values stay numbers, as they do in Stata's own regress.
    return from_pandas(name, pd.read_stata(file, convert_categoricals=False), options, "Stata")
