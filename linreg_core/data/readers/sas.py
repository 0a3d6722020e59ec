"""SAS's sas7bdat, and its transport files."""

from typing import IO

import pyreadstat

from linreg_core.data.dataset import Dataset
from linreg_core.data.files import read_at
from linreg_core.data.options import ReadOptions
from linreg_core.data.tables import from_lists


def read(file: IO[bytes], name: str, options: ReadOptions) -> Dataset:
    reader = pyreadstat.read_xport if read_at(file, 0, 6) == b"HEADER" else pyreadstat.read_sas7bdat
    columns, _ = reader(file, encoding=options.encoding, output_format="dict")
    return from_lists(name, columns, options, "SAS")
