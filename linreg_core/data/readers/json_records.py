"""JSON: an array of records, an object of columns, or JSON Lines."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from typing import IO, Any

import pyarrow as pa
import pyarrow.json

from linreg_core.data.dataset import Dataset, check_row_count, from_arrow
from linreg_core.data.files import MAX_IN_MEMORY_BYTES, check_size, size_of
from linreg_core.data.options import ReadOptions
from linreg_core.data.readers.encoding import decode
from linreg_core.errors import LinregError

MAX_FIELDS = 2000


def read(file: IO[bytes], name: str, options: ReadOptions) -> Dataset:
    check_size(size_of(file), name, MAX_IN_MEMORY_BYTES)
    options = replace(options, decimal=options.decimal or ".")
    data = file.read()
    if is_lines := re.match(rb"\s*\{[^\n]{0,100000}\}\s*\n\s*\{", data):
        with suppress(pa.ArrowException):  # Arrow is far quicker, but refuses a column of numbers and words
            return from_arrow(name, pyarrow.json.read_json(pa.BufferReader(data)).flatten(), options, "JSON Lines")
    text = data.decode(options.encoding) if options.encoding else decode(data)
    document = [json.loads(line) for line in text.split("\n") if line.strip()] if is_lines else json.loads(text)
    columns = _columns(document, name)
    table = pa.table({key: _array(values) for key, values in columns.items()})
    return from_arrow(name, table, options, "JSON Lines" if is_lines else "JSON")


def _columns(document: Any, name: str) -> dict[str, list[Any]]:
    if isinstance(document, dict):
        lists = {key: value for key, value in document.items() if isinstance(value, list) and value}
        records = [value for value in lists.values() if isinstance(value[0], dict)]
        if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
            document = [dict(zip(map(str, document["columns"]), row, strict=True)) for row in document["data"]]
        elif len(records) == 1:
            document = records[0]
        elif len({len(value) for value in lists.values()}) == 1 and not records:
            return lists
        elif document and all(isinstance(value, dict) for value in document.values()):
            index = dict.fromkeys(key for column in document.values() for key in column)  # pandas' default
            return {key: [column.get(row) for row in index] for key, column in document.items()}
    if not (isinstance(document, list) and document and all(isinstance(record, dict) for record in document)):
        raise LinregError(f"{name} holds no table.", 'Expected records, such as [{"x": 1, "y": 2}, …].')
    check_row_count(len(document))
    if any(isinstance(value, dict) for value in document[0].values()):
        document = [_flat(record) for record in document]
    keys = dict.fromkeys(key for record in document for key in record)
    if len(keys) > MAX_FIELDS:
        raise LinregError(f"The records of {name} have {len(keys):,} different fields; the limit is {MAX_FIELDS:,}.")
    return {key: [record.get(key) for record in document] for key in keys}


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    inner = {f"{key}.{k}": v for key, value in record.items() if isinstance(value, dict) for k, v in value.items()}
    return {key: value for key, value in record.items() if not isinstance(value, dict)} | inner


def _array(values: list[Any]) -> Any:
    with suppress(pa.ArrowException, OverflowError):
        return pa.array(values)
    return pa.array([None if value is None else str(value) for value in values], pa.string())
