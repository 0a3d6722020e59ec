"""SPSS's sav."""

from typing import IO

import pyreadstat

from linreg_core.data.dataset import Dataset
from linreg_core.data.options import ReadOptions
from linreg_core.data.tables import from_pandas


def read(file: IO[bytes], name: str, options: ReadOptions) -> Dataset:
    frame, _ = pyreadstat.read_sav(file, encoding=options.encoding)
    return from_pandas(name, frame, options, "SPSS")
