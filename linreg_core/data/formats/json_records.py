"""JSON: an array of records, an object of columns, or JSON Lines."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from typing import IO, Any

import pyarrow as pa
import pyarrow.json

from linreg_core.data.dataset import Dataset, check_row_count
from linreg_core.data.delimited.encoding import decode
from linreg_core.data.formats.text import read_rows
from linreg_core.data.options import ReadOptions
from linreg_core.data.tables import from_arrow, from_lists
from linreg_core.errors import LinregError

MAX_FIELDS = 2000
# One document never has } before {, so a first line of any length settles it.
_LINES = re.compile(rb"(?:\xef\xbb\xbf)?\s*+\{[^\n]*\}[ \t\r]*+\n\s*+\{")
_START = re.compile(r"[^\s\ufeff]")


def read(file: IO[bytes], name: str, options: ReadOptions) -> Dataset:
    options = replace(options, decimal=options.decimal or ".")
    data = file.read()
    if _LINES.match(data):
        with suppress(pa.ArrowException):  # Arrow is far quicker, but refuses a column of numbers and words
            records = pyarrow.json.read_json(pa.BufferReader(data)).flatten()
            _check_fields(records.num_columns, name)
            return from_arrow(name, records, options, "JSON Lines")
    text = data.decode(options.encoding) if options.encoding else decode(data)
    values = _values(text)
    is_lines = len(values) > 1
    table = _find_table(values[0]) if len(values) == 1 else values if _are_rows(values) else None
    if not table:
        raise LinregError(f"{name} holds no table.", 'Expected records, such as [{"x": 1, "y": 2}, …].')
    if isinstance(table, list) and isinstance(table[0], list):
        return read_rows(table, name, options, "JSON")
    columns = table if isinstance(table, dict) else _columns(table, name)
    return from_lists(name, columns, options, "JSON Lines" if is_lines else "JSON")


def _values(text: str) -> list[Any]:
    """One for a JSON document, and one a line for JSON Lines."""
    decoder, values, end = json.JSONDecoder(), [], 0
    while start := _START.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        values.append(value)
    return values


def _are_rows(values: list[Any]) -> bool:
    kinds = set(map(type, values))
    return kinds == {dict} or (kinds == {list} and all(map(_is_plain, values[:9])))


def _find_table(value: Any, depth: int = 0) -> Any:
    """Records, rows or a dict of columns. Where an answer from a web service wraps several, the longest."""
    members = list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []
    if isinstance(value, list) and _are_rows(value):
        return value
    if isinstance(value, dict):
        if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
            return [value["columns"], *value["data"]]
        if set(map(type, members)) == {dict} and all(_is_plain(list(member.values())) for member in members):
            index = dict.fromkeys(key for member in members for key in member)
            is_by_column = len(index) > len(members) or all(map(str.isdigit, index))
            if is_by_column and not all(map(str.isdigit, value)) and len(members) * len(index) < 1e8:
                return {key: [column.get(row) for row in index] for key, column in value.items()}
            return members
        columns = {
            key: member for key, member in value.items() if isinstance(member, list) and member and _is_plain(member)
        }
        if len(columns) > 1 and len(set(map(len, columns.values()))) == 1:
            return columns
    inner = [table for member in members[:100] if depth < 3 and (table := _find_table(member, depth + 1))]
    return max(
        inner, key=lambda table: len(next(iter(table.values())) if isinstance(table, dict) else table), default=None
    )


def _is_plain(values: list[Any]) -> bool:
    return not any(isinstance(value, dict | list) for value in values[:100])


def _columns(records: list[dict[str, Any]], name: str) -> dict[str, list[Any]]:
    check_row_count(len(records))
    if any(isinstance(value, dict) for value in records[0].values()):
        records = [_flat(record) for record in records]
    keys = dict.fromkeys(key for record in records for key in record)
    _check_fields(len(keys), name)
    return {key: [record.get(key) for record in records] for key in keys}


def _check_fields(count: int, name: str) -> None:
    if count > MAX_FIELDS:
        raise LinregError(f"The records of {name} have {count:,} different fields; the limit is {MAX_FIELDS:,}.")


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    inner = {f"{key}.{k}": v for key, value in record.items() if isinstance(value, dict) for k, v in value.items()}
    return {key: value for key, value in record.items() if not isinstance(value, dict)} | inner
