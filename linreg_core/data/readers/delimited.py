"""Delimited and space-aligned text."""

import codecs
import csv
import io
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial
from itertools import islice
from typing import IO

from linreg_core.data.claims import labelling_columns
from linreg_core.data.column import Column
from linreg_core.data.dataset import Dataset
from linreg_core.data.files import read_at, spool
from linreg_core.data.interpret import interpret
from linreg_core.data.layout import Layout, Row
from linreg_core.data.options import ReadOptions
from linreg_core.data.readers.blocks import BLOCK_BYTES, Body
from linreg_core.data.readers.dialect import DELIMITERS, choose_decimal
from linreg_core.data.readers.encoding import encoding_of
from linreg_core.data.readers.extent import find_extent
from linreg_core.data.spelling import EITHER_NUMBER, MISSING_TEXT
from linreg_core.errors import LinregError
from linreg_core.progress import blocks

ENCODING_BYTES = 1 << 18
ENCODING_NAMES = {"ascii": "UTF-8", "utf-8-sig": "UTF-8", "cp1252": "Windows-1252"}


def read(file: IO[bytes], name: str, options: ReadOptions) -> Dataset:
    file, encoding = _as_utf8(file, name, options.encoding)
    return read_utf8(file, name, options, encoding)


def read_rows(rows: Sequence[Sequence[object]], name: str, options: ReadOptions, kind: str) -> Dataset:
    """A table from rows of cells, found and understood just as in a text file."""
    text = io.StringIO()
    for some in blocks(len(rows), f"Reading {name}"):
        csv.writer(text).writerows(map(_written, row) for row in rows[some])
    file = spool([text.getvalue().encode(errors="replace")], name)
    return read_utf8(file, name, replace(options, delimiter=","), kind, False)


def _written(cell: object) -> object:
    if type(cell) is float:
        if cell.is_integer() and abs(cell) < 1e15:
            return int(cell)
        # A true number must not look like 1.125, which --decimal comma would take for a thousand.
        return f"{text}0" if (text := repr(cell))[-4:-3] == "." and "e" not in text else text
    if isinstance(cell, timedelta):
        return _written(cell / timedelta(days=1))
    return str(cell).upper() if isinstance(cell, bool) else cell


def _as_utf8(file: IO[bytes], name: str, given: str | None) -> tuple[IO[bytes], str]:
    try:
        encoding = given or encoding_of(read_at(file, 0, 2 * ENCODING_BYTES), ENCODING_BYTES)
        label = ENCODING_NAMES.get(encoding, encoding.upper().replace("_", "-"))
        if encoding in ("ascii", "utf-8", "utf-8-sig"):
            return file, label
        pieces = codecs.iterdecode(iter(lambda: file.read(BLOCK_BYTES), b""), encoding)
        return spool((piece.encode() for piece in pieces), name), label
    except (LookupError, TypeError):
        raise LinregError(f"“{given}” is not an encoding.", "Try utf-8, cp1250, shift_jis or big5.") from None
    except UnicodeError as error:
        raise LinregError(f"{name} is not all in one encoding: {error}.", "Name it with --encoding.") from None


def read_utf8(file: IO[bytes], name: str, options: ReadOptions, kind: str, is_text: bool = True) -> Dataset:
    status = os.fstat(file.fileno())
    extent = find_extent(file, name, status.st_size, options)
    layout, delimiter = extent.layout, extent.delimiter
    decimal = options.decimal or choose_decimal(extent.top, delimiter)
    text_fields = _text_fields(extent.top, layout, decimal)
    body = Body(file, name, extent, text_fields, decimal, status.st_mtime_ns)
    cell_options = replace(options, missing=(*options.missing, *MISSING_TEXT))
    # Only with semicolons does a decimal comma in one column show that 1.125 in another is a thousand.
    mark = decimal if decimal == "." or delimiter == ";" else None

    def load(names: list[str], first_block_only: bool = False) -> list[Column]:
        chunks = body.read(names, first_block_only)
        return [interpret(column, chunks.pop(0), cell_options, mark) for column in names]

    choices, tail = ["decimal comma"] * (decimal == ",") + extent.choices, extent.tail
    ends = [*extent.top, *tail.rows, *tail.below]
    separated = [f"{DELIMITERS.get(delimiter, repr(delimiter))}-separated"] * is_text
    names = [column for column in layout.names if column not in layout.hidden]
    return Dataset(
        name,
        names[1:] + names[:1] if layout.short_header else names,  # so that positions are R's
        load,
        partial(load, first_block_only=True) if tail.end - extent.start > BLOCK_BYTES else None,
        how_read=", ".join([kind, *separated, *choices]),
        options=replace(options, delimiter=delimiter, decimal=decimal, header=layout.header_row is not None),
        untidy=bool(choices) or (kind, delimiter) != ("UTF-8", ","),
        row_names=layout.row_names,
        units=layout.units,
        aliases=layout.aliases,
        total_labels=None if options.keep_subtotals else labelling_columns(ends, layout.names, extent.shape.numeric),
    )


def _text_fields(top: list[Row], layout: Layout, decimal: str | None) -> frozenset[str]:
    """The columns that Arrow should not try to read as plain numbers."""
    plain = re.compile(rf"\s*[-+]?[0-9]*[{decimal or '.'}]?[0-9]*([eE][-+]?[0-9]+)?\s*")
    rows = list(islice((row for row in top if len(row) == len(layout.names)), 20))

    def is_plain(cell: str) -> bool:
        unclear = decimal is None and re.match(EITHER_NUMBER, cell.strip())
        return cell in MISSING_TEXT or bool(plain.fullmatch(cell[:400]) and not unclear)

    return frozenset(
        name for at, name in enumerate(layout.names) if 2 * sum(not is_plain(row[at]) for row in rows) > len(rows)
    )
