"""SPSS's sav, and SAS's sas7bdat and transport files."""

import re
from typing import IO

import numpy as np
import pyreadstat

from linreg_core.data.dataset import Dataset
from linreg_core.data.files import read_at
from linreg_core.data.options import ReadOptions
from linreg_core.data.tables import from_lists

_DURATION = re.compile(r"(?i)([DM]?TIME|HHMM|MMSS|HOUR|TOD|TIMEAMPM|[EB]8601TM)[0-9.]*")


def read(file: IO[bytes], name: str, options: ReadOptions) -> Dataset:
    start = read_at(file, 0, 6)
    is_spss = start.startswith(b"$FL") or options.format == "spss" or ".sav" in name.lower()
    reader = (
        pyreadstat.read_sav if is_spss else pyreadstat.read_xport if start == b"HEADER" else pyreadstat.read_sas7bdat
    )
    columns, about = reader(file, encoding=options.encoding, output_format="dict")
    durations = [column for column, form in about.original_variable_types.items() if _DURATION.fullmatch(form or "")]
    if durations:  # the library makes them times of day, and loses their whole days
        file.seek(0)
        seconds, _ = reader(
            file, encoding=options.encoding, output_format="dict", usecols=durations, disable_datetime_conversion=True
        )
        columns |= {column: (np.array(values, float) * 1e6).astype("m8[us]") for column, values in seconds.items()}
    return from_lists(name, columns, options, "SPSS" if is_spss else "SAS")
