"""Delimited and space-aligned text."""

import codecs
import csv
import io
import os
import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import accumulate, islice
from typing import IO

from linreg_core.data.column import Column
from linreg_core.data.dataset import Dataset
from linreg_core.data.files import spool
from linreg_core.data.footer import count_footer_rows, is_total
from linreg_core.data.interpret import interpret
from linreg_core.data.layout import Layout, Row, Shape, find_layout, is_blank
from linreg_core.data.options import ReadOptions
from linreg_core.data.readers.blocks import BLOCK_BYTES, Body, read_at
from linreg_core.data.readers.dialect import (
    DELIMITERS,
    MAX_LINE_BYTES,
    choose_decimal,
    choose_delimiter,
    split_rows,
)
from linreg_core.data.readers.doubts import check_top
from linreg_core.data.readers.encoding import encoding_of
from linreg_core.data.spelling import EITHER_NUMBER, MISSING_TEXT, Cell, classify
from linreg_core.errors import LinregError
from linreg_core.progress import blocks
from linreg_core.text import plural, shorten

TOP_LINES = 400  # the header must be among these, or among the comments that open the file
BOTTOM_LINES = 200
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
    size = status.st_size
    offset, skipped, raw = _top_lines(file, name, size, options.skip or 0)
    lines = [line.decode(errors="replace") for line in raw]
    delimiter = options.delimiter or choose_delimiter(lines)
    split = list(split_rows(lines, delimiter))
    rows, line_ends = [row for row, _ in split], [0, *(end for _, end in split)]
    shape = Shape.of(rows)
    if delimiter == " ":
        rows, shape = _with_names_joined(rows, shape)
        rows = [_by_wide_gaps(row, lines[end - 1], shape) for row, end in zip(rows, line_ends[1:], strict=True)]
    layout = find_layout(rows, shape, options.header, header_is_first=options.skip is not None)
    first = next((at for at in range(layout.first_row, len(rows)) if not is_blank(rows[at])), None)
    if first is None:
        raise LinregError(f"{name} has a header but no rows of data.")
    leads_with_total = (
        options.skip is None
        and first + 3 < len(rows)
        and is_total(rows[first])
        and not any(map(is_total, rows[first + 1 : -1]))
    )
    first += leads_with_total
    top = [row for row in rows[first:] if not is_blank(row)]
    start = offset + sum(map(len, raw[: line_ends[first]]))
    end, footer = _find_end(file, name, start, size, delimiter, shape, options.footer, top)
    last = bisect_right([offset, *(offset + length for length in accumulate(map(len, raw)))], end) - 1
    check_top(
        name, rows[first : bisect_right(line_ends, last) - 1], lines[line_ends[first] :], shape, layout, delimiter
    )
    decimal = options.decimal or choose_decimal(top, delimiter)
    if decimal is None and delimiter != ";" and not any("," in cell for row in top for cell in row):
        decimal = "."
    text_fields = _text_fields(top, layout, decimal)
    body = Body(file, name, start, end, layout.names, text_fields, delimiter, decimal, status.st_mtime_ns)

    cell_options = replace(options, missing=(*options.missing, *MISSING_TEXT))

    def load(names: list[str], first_block_only: bool = False) -> list[Column]:
        chunks = body.read(names, first_block_only)
        # Only with semicolons does a decimal comma in one column show that 1.125 in another is a thousand.
        mark = decimal if decimal == "." or delimiter == ";" else None
        return [interpret(column, chunks.pop(0), cell_options, mark) for column in names]

    choices = [
        "decimal comma" if decimal == "," else "",
        "no header" if layout.header_row is None else "",
        f"header on line {skipped + line_ends[layout.header_row] + 1}" if layout.header_row else "",
        "row names" if layout.row_names else "",
        "a leading totals row left out" * leads_with_total,
        *footer,
    ]
    separated = f"{DELIMITERS.get(delimiter, repr(delimiter))}-separated" if is_text else ""
    names = [column for column in layout.names if column not in layout.hidden]
    return Dataset(
        name,
        names[1:] + names[:1] if layout.short_header else names,  # so that positions are R's
        load,
        (lambda names: load(names, first_block_only=True)) if end - start > BLOCK_BYTES else None,
        how_read=", ".join(filter(None, [kind, separated, *choices])),
        untidy=any(choices) or (kind, delimiter) != ("UTF-8", ","),
        row_names=layout.row_names,
        units=layout.units,
        aliases=layout.aliases,
    )


def _top_lines(file: IO[bytes], name: str, size: int, skip: int) -> tuple[int, int, list[bytes]]:
    """The byte and the line at which the search for the table starts, and the lines from there."""
    top = read_at(file, 0, 2 * MAX_LINE_BYTES)
    offset = len(codecs.BOM_UTF8) if top.startswith(codecs.BOM_UTF8) else 0
    lines = top[offset:].splitlines(keepends=True)
    if len(top) < size:
        lines.pop()
    if (not lines and len(top) < size) or any(len(line) > MAX_LINE_BYTES for line in lines[:TOP_LINES]):
        raise LinregError(f"{name} has a line of over {MAX_LINE_BYTES >> 20} MB, so it is not a table.")
    comments = next((at for at, line in enumerate(lines) if not line.startswith(b"#")), 0)
    skip = skip or max(comments - 20, 0)
    kept = lines[skip : skip + TOP_LINES]
    text = b"".join(kept)
    if not text.strip():
        raise LinregError(f"{name} is empty{f' after line {skip}' if skip else ''}.")
    if len(re.findall(rb"[\x00-\x08\x0e-\x19]", text[:4096])) > len(text[:4096]) / 20 + 2:
        raise LinregError(f"{name} is binary data, not a table in a format that linreg reads.", "See --format.")
    return offset + sum(map(len, lines[:skip])), skip, kept


def _with_names_joined(rows: list[Row], shape: Shape) -> tuple[list[Row], Shape]:
    """Between spaces, a leading name of several words (as R prints row names) is still one cell."""
    valued = [row for row in rows if row and classify(row[-1]) is not Cell.WORD and not row[0].startswith("#")]
    named = [row for row in valued if classify(row[0]) is Cell.WORD and len(row) > 2]
    header = next((row for row in rows if row and all(classify(cell) is Cell.WORD for cell in row)), None)
    if header is None or len(named) < len(valued) or len({len(row) for row in named}) < 2:
        return rows, shape
    width = min(map(len, named))
    if width - len(header) not in (0, 1):
        return rows, shape
    rows = [[" ".join(row[: 1 - width]), *row[1 - width :]] if row in named else row for row in rows]
    return rows, Shape.of(rows)


def _by_wide_gaps(row: Row, line: str, shape: Shape) -> Row:
    """A header of names with spaces in them, such as “Time (s)   Distance (m)”."""
    names = re.split(r"\s{2,}|\t", line.strip()) if len(row) > shape.width and not shape.may_be_data(row) else row
    return names if len(names) == shape.width else row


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


def _find_end(
    file: IO[bytes],
    name: str,
    start: int,
    size: int,
    delimiter: str,
    shape: Shape,
    given: int | None,
    top: list[Row],
) -> tuple[int, list[str]]:
    """The byte at which the data ends, and what was left out below it."""
    tail_start = max(start, size - MAX_LINE_BYTES)
    lines = read_at(file, tail_start, size - tail_start).splitlines(keepends=True)[tail_start > start :]
    if given is not None:
        return size - sum(map(len, lines[len(lines) - given :])) if given <= len(lines) else start, []
    while len(lines) > 1 and not lines[-1].strip(b' \t\r\n"' + delimiter.encode()):  # a sheet may end in thousands
        size -= len(lines.pop())
    lines = lines[-BOTTOM_LINES:]
    # Each line alone, since the first may be the end of a cell of several lines.
    rows = [next(split_rows([line.decode(errors="replace")], delimiter))[0] for line in lines]
    count = count_footer_rows(rows, shape)
    if count == len(rows) or any(line.count(b'"') % 2 for line in lines[len(lines) - count :]):
        count = 0
    is_short = rows and len(rows[-1]) < shape.width and all(len(row) >= shape.width for row in top[:-1])
    if not count and is_short and len(top) > 2 and not lines[-1].endswith((b"\n", b"\r", b'"')):
        raise LinregError(
            f"{name} seems cut short: its last line, “{shorten(lines[-1].decode(errors='replace'))}”, stops mid-row.",
            "To use the rows above it, add --footer 1.",
        )
    below = [row for row in rows[len(rows) - count :] if not is_blank(row)]
    totals = sum(map(shape.may_be_data, below))
    left_out = {"totals row": totals, "note line": len(below) - totals}
    notes = [f"{plural(number, what)} left out" for what, number in left_out.items() if number]
    return size - sum(map(len, lines[len(lines) - count :])), notes
