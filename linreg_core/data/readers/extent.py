"""Where in a text file the table lies, from its first and last lines."""

import codecs
import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import IO

from linreg_core.data.files import read_at
from linreg_core.data.footer import is_total
from linreg_core.data.layout import Layout, Row, Shape, find_layout, is_blank
from linreg_core.data.options import ReadOptions
from linreg_core.data.readers.dialect import MAX_LINE_BYTES, choose_delimiter, split_rows
from linreg_core.data.readers.doubts import Doubts
from linreg_core.data.readers.tail import Tail, find_tail
from linreg_core.data.spelling import Cell, classify
from linreg_core.errors import LinregError

TOP_LINES = 400  # the header must be among these, or among the comments that open the file


@dataclass(frozen=True)
class Extent:
    start: int  # the byte at which the rows of data begin
    delimiter: str
    shape: Shape
    layout: Layout
    top: list[Row]  # the first of those rows
    tail: Tail
    doubts: Doubts
    choices: list[str]  # that the user should hear of


def find_extent(file: IO[bytes], name: str, size: int, options: ReadOptions) -> Extent:
    offset, skipped, raw = _top_lines(file, name, size, options.skip or 0)
    lines = [line.decode(errors="replace") for line in raw]
    delimiter = options.delimiter or choose_delimiter(lines)
    rows, shape, first_lines = _split(lines, delimiter)
    line_offsets = list(accumulate(map(len, raw), initial=offset))
    offsets = [line_offsets[line] for line in first_lines]

    offset_rows = _offset_rows([lines[line] for line in first_lines[:-1]], delimiter)
    layout = find_layout(rows, shape, options.header, options.skip is not None, offset_rows)
    first = next((at for at in range(layout.first_row, len(rows)) if not is_blank(rows[at])), None)
    if first is None:
        raise LinregError(f"{name} has a header but no rows of data.")
    leads_with_total = options.skip is None and _leads_with_total(rows[first:])
    first += leads_with_total
    top = [row for row in rows[first:] if not is_blank(row)]
    tail = find_tail(file, name, offsets[first], size, delimiter, shape, options.footer, top)
    doubts = Doubts(name, shape, layout, delimiter, is_one_table=options.footer == 0)
    doubts.check_top(rows[first : bisect_right(offsets, tail.end) - 1], lines[first_lines[first]])
    choices = [
        "no header" * (layout.header_row is None),
        f"header on line {skipped + first_lines[layout.header_row] + 1}" if layout.header_row else "",
        "row names" * bool(layout.row_names),
        "a leading totals row left out" * leads_with_total,
        *tail.left_out(shape),
    ]
    return Extent(offsets[first], delimiter, shape, layout, top, tail, doubts, list(filter(None, choices)))


def _split(lines: list[str], delimiter: str) -> tuple[list[Row], Shape, list[int]]:
    """The rows, their shape, and the line at which each starts, with one more for the end."""
    split = list(split_rows(lines, delimiter))
    rows, ends = [row for row, _ in split], [end for _, end in split]
    shape = Shape.of(rows)
    if delimiter == " ":
        rows, shape = _with_names_joined(rows, shape)
        rows = [_by_wide_gaps(row, lines[end - 1], shape) for row, end in zip(rows, ends, strict=True)]
    elif delimiter == "\t" and len(rows) > 1 and len(rows[0]) == 1 and shape.is_data(rows[1]):  # a header typed by hand
        rows[0] = names if len(names := rows[0][0].split()) == shape.width else rows[0]
    return rows, shape, [0, *ends]


def _offset_rows(lines: list[str], delimiter: str) -> set[int]:
    """R quotes its header and its row names, and a printed table indents its header over them."""
    starts = enumerate(pairwise(line[:1] for line in lines))
    return {at for at, (above, below) in starts if above == below == '"' or delimiter == above == " " != below}


def _leads_with_total(rows: list[Row]) -> bool:
    return len(rows) > 3 and is_total(rows[0]) and not any(map(is_total, rows[1:-1]))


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
