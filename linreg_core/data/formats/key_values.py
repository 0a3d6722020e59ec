"""Logs whose lines hold name=value cells, with a time or other words around them."""

import re
from dataclasses import replace
from typing import IO

import pyarrow as pa
import pyarrow.csv

from linreg_core.data import arrow
from linreg_core.data.cleaning.spelling import CALENDAR_DAY, CLOCK, MISSING_TEXT, UNIT
from linreg_core.data.dataset import Dataset
from linreg_core.data.files import MAX_IN_MEMORY_BYTES, check_size, read_at, size_of
from linreg_core.data.options import ReadOptions
from linreg_core.data.tables import from_arrow

MAX_FIELDS = 100
_BEFORE = r"(?:^|[\s,;|(\[])"
_NAME = r"[A-Za-z_][\w./-]*"
_VALUE = rf' ?= ?(?:"(?P<quoted>[^"]*)"|(?P<bare>(?:[^\s,;|\])]|,[0-9])*(?: (?:{UNIT}))?)(?:[\s,;|\])]|$))'
_MOMENT = rf"(?i)^\W?(?P<bare>(?:{CALENDAR_DAY})(?:[ t]{CLOCK}(?:z|[-+][0-9:]{{4,5}})?)?|{CLOCK})"


def fields_of(file: IO[bytes]) -> dict[str, str]:
    """A pattern for each column, if most of the first lines with a digit are such cells and no others."""
    start = read_at(file, 0, 1 << 16)
    lines = [line for line in start.decode(errors="replace").splitlines()[:400] if re.match("[^#]*[0-9]", line)]
    if start.count(b"=") < len(lines):
        return {}
    named = {line: re.findall(rf"{_BEFORE}({_NAME}) ?=", line) for line in lines}
    records = [
        line for line in lines if named[line] and not re.search(r"[\t,;|]", re.sub(_MOMENT, "", line).split("=")[0])
    ]
    names = list(dict.fromkeys(name for line in records for name in named[line]))[:MAX_FIELDS]
    fields = {name: _BEFORE + re.escape(name) + _VALUE for name in names}
    if 2 * sum(bool(re.match(_MOMENT, line)) for line in records) > len(records):
        fields = {"logged" if "time" in fields else "time": _MOMENT} | fields
    return fields if 2 * len(records) > len(lines) and len(fields) > 1 else {}


def read(file: IO[bytes], name: str, options: ReadOptions) -> Dataset:
    import pyarrow.compute as pc

    check_size(size_of(file), name, MAX_IN_MEMORY_BYTES)
    lines = pyarrow.csv.read_csv(
        pa.BufferReader(read_at(file, 0, size_of(file))),
        pyarrow.csv.ReadOptions(column_names=["line"], skip_rows=options.skip or 0),
        pyarrow.csv.ParseOptions(delimiter="\x1f", quote_char=False),
        pyarrow.csv.ConvertOptions(column_types={"line": pa.string()}),
    )["line"]
    lines = lines[: max(len(lines) - (options.footer or 0), 0)]
    lines = lines.filter(pc.match_substring_regex(lines, rf"^(?:[^#].*[\s,;|(\[])?{_NAME} ?="))
    nothing = arrow.from_texts([""])[0]

    def cells(pattern: str) -> arrow.Arrow:
        found = pc.extract_regex(lines, pattern)
        return pc.binary_join_element_wise(*found.flatten(), nothing)

    table = pa.table({field: cells(pattern) for field, pattern in fields_of(file).items()})
    dataset = from_arrow(name, table, replace(options, missing=(*options.missing, *MISSING_TEXT)), "name=value cells")
    dataset.options, dataset.untidy = options, True
    return dataset
