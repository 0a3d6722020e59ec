"""Where in a text file the table lies, from its first and last lines."""

import codecs
import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import IO

from linreg_core.data.cleaning.layout import Layout, find_layout
from linreg_core.data.cleaning.shape import Row, Shape, is_blank, is_title
from linreg_core.data.cleaning.spelling import Cell, classify
from linreg_core.data.delimited.checks import Checks
from linreg_core.data.delimited.dialect import (
    DECLARED_DELIMITER,
    MAX_LINE_BYTES,
    Dialect,
    choose_delimiter,
    quotes_text_alone,
)
from linreg_core.data.delimited.spaces import choose_spaces
from linreg_core.data.delimited.tail import Tail, check_whole, end_above, find_tail
from linreg_core.data.files import read_at
from linreg_core.data.options import ReadOptions
from linreg_core.errors import LinregError
from linreg_core.support.text import plural

TOP_LINES = 400  # the header must be among these, or among the comments that open the file


@dataclass(frozen=True)
class Extent:
    start: int  # the byte at which the rows of data begin
    dialect: Dialect
    shape: Shape
    layout: Layout
    top: list[Row]  # the first of those rows
    tail: Tail
    checks: Checks
    quotes_text_alone: bool
    choices: list[str]  # that the user should hear of


def find_extent(file: IO[bytes], name: str, size: int, options: ReadOptions) -> Extent:
    if not (size := end_above(file, size, options.footer or 0)):
        raise LinregError(f"--footer {options.footer} leaves nothing of {name}.")
    offset, skipped, raw = _top_lines(file, name, size, options.skip or 0)
    lines = [line.decode(errors="replace") for line in raw]
    delimiter = options.delimiter or choose_delimiter(lines)
    if DECLARED_DELIMITER.fullmatch(lines[0]):
        lines[0] = "\n"
    dialect = choose_spaces(lines) if delimiter == " " else Dialect(delimiter)
    rows, shape, first_lines = _split(lines, dialect)
    line_offsets = list(accumulate(map(len, raw), initial=offset))
    offsets = [line_offsets[line] for line in first_lines]

    layout = find_layout(rows, shape, options, _offset_rows([lines[line] for line in first_lines[:-1]], delimiter))
    first = next((at for at in range(layout.first_row, len(rows)) if not is_blank(rows[at]) or rows[at] == [""]), None)
    if first is None:
        below = f" above its last {plural(options.footer, 'line')}" if options.footer else ""
        raise LinregError(f"{name} has a header but no rows of data{below}.")
    start = offsets[first]
    tail = find_tail(file, start, size, dialect, shape, has_notes=options.footer is None)
    last = bisect_right(offsets, tail.end) - 1
    top = [row for row in rows[first:last] if not is_blank(row)]
    if options.footer is None:
        check_whole(name, tail, shape, top)
    has_sections = any(map(is_title, rows[layout.header_row or 0 : first + 1]))
    checks = Checks(file, name, start, shape, layout, dialect, options.footer == 0, has_sections)
    if layout.header_row:
        checks.check_above(rows[: layout.header_row], offsets[: layout.header_row + 1])
    checks.check_lines(start, b"".join(raw[first_lines[first] : first_lines[last]]))
    if offsets[last] < tail.end and b'"' not in (bottom := b"".join(tail.lines)):  # else it may start inside a cell
        checks.check_lines(tail.end - len(bottom), bottom)
    choices = [
        "no header" if layout.header_row is None else "",
        f"header on line {skipped + first_lines[layout.header_row] + 1}" if layout.header_row else "",
        "row names" if layout.row_names else "",
        f"{plural(tail.notes, 'line')} of notes below" if tail.notes else "",
    ]
    is_quoting = quotes_text_alone(lines[first_lines[first] : first_lines[min(last, first + 50)]], delimiter)
    return Extent(start, dialect, shape, layout, top, tail, checks, is_quoting, list(filter(None, choices)))


def _split(lines: list[str], dialect: Dialect) -> tuple[list[Row], Shape, list[int]]:
    """The rows, their shape, and the line at which each starts, with one more for the end."""
    split = list(dialect.rows(lines))
    rows, ends = [row for row, _ in split], [end for _, end in split]
    shape = Shape.of(rows)
    if dialect.delimiter == " ":
        rows, shape = _with_names_joined(rows, shape)
        rows = [_by_wide_gaps(row, lines[end - 1], shape) for row, end in zip(rows, ends, strict=True)]
    elif dialect.delimiter == "\t" and len(rows) > 1 and len(rows[0]) == 1 and shape.is_data(rows[1]):
        rows[0] = names if len(names := rows[0][0].split()) == shape.width else rows[0]  # a header typed by hand
    return rows, shape, [0, *ends]


def _offset_rows(lines: list[str], delimiter: str) -> set[int]:
    """Signs of a header over row names: R quotes both, and a printed table indents the header."""
    starts = enumerate(pairwise(line[:1] for line in lines))
    return {at for at, (above, below) in starts if above == below == '"' or delimiter == above == " " != below}


def _top_lines(file: IO[bytes], name: str, size: int, skip: int) -> tuple[int, int, list[bytes]]:
    """The byte and the line at which the search for the table starts, and the lines from there."""
    offset = len(codecs.BOM_UTF8) if read_at(file, 0, 3) == codecs.BOM_UTF8 else 0
    skipped = 0
    while True:
        top = read_at(file, offset, min(2 * MAX_LINE_BYTES, size - offset))
        lines, is_last = top.splitlines(keepends=True), offset + len(top) >= size
        lines = lines if is_last else lines[:-1]
        passed = min(skip - skipped, len(lines))
        if not passed:
            break
        offset, skipped = offset + sum(map(len, lines[:passed])), skipped + passed
    if (not lines and not is_last) or any(len(line) > MAX_LINE_BYTES for line in lines[:TOP_LINES]):
        raise LinregError(f"{name} has a line of over {MAX_LINE_BYTES >> 20} MB, so it is not a table.")
    comments = next((at for at, line in enumerate(lines) if not line.startswith(b"#")), 0)
    passed = 0 if skip else max(comments - 20, 0)
    kept = lines[passed : passed + TOP_LINES]
    text = b"".join(kept)
    if not text.strip():
        raise LinregError(f"{name} is empty{f' after line {skip}' if skip else ''}.")
    if len(re.findall(rb"[\x00-\x08\x0e-\x19]", text[:4096])) > len(text[:4096]) / 20 + 2:
        raise LinregError(f"{name} is binary data, not a table in a format that linreg reads.", "See --format.")
    return offset + sum(map(len, lines[:passed])), skipped + passed, kept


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
