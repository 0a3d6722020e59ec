"""Where the rows of data end in a text file."""

from typing import IO, NamedTuple

from linreg_core.data.cleaning.layout import count_notes
from linreg_core.data.cleaning.shape import Row, Shape, is_blank
from linreg_core.data.dataset import EDGE_ROWS
from linreg_core.data.delimited.dialect import MAX_LINE_BYTES, Dialect
from linreg_core.data.files import read_at
from linreg_core.errors import LinregError
from linreg_core.support.text import shorten


class Tail(NamedTuple):
    end: int  # the byte
    lines: list[bytes]  # the last lines of data
    rows: list[Row]  # one for each of them
    notes: int  # lines below them


def end_above(file: IO[bytes], size: int, count: int) -> int:
    """The byte at which the last `count` lines start."""
    while count and size:
        start = max(size - 2 * MAX_LINE_BYTES, 0)
        lines = read_at(file, start, size - start).splitlines(keepends=True)
        lines = (lines[1:] if start and len(lines) > 1 else lines)[-count:]
        size, count = size - sum(map(len, lines)), count - len(lines)
    return size


def find_tail(file: IO[bytes], start: int, size: int, dialect: Dialect, shape: Shape, has_notes: bool) -> Tail:
    """The table's last rows and where they end. `has_notes` is false if --footer has fixed the end."""
    tail_start = max(start, size - MAX_LINE_BYTES)
    lines = read_at(file, tail_start, size - tail_start).splitlines(keepends=True)[tail_start > start :]
    blank = b' \t\r\n"' + dialect.delimiter.encode()
    while len(lines) > 1 and shape.width > 1 and not lines[-1].strip(blank):  # a sheet may end in thousands
        size -= len(lines.pop())
    lines = lines[-EDGE_ROWS:]
    # Each line alone, since the first may be the end of a cell of several lines.
    rows = [next(dialect.rows([line.decode(errors="replace")]))[0] for line in lines]
    count = count_notes(rows, shape) if has_notes and shape.width > 1 else 0
    if count == len(rows) or any(line.count(b'"') % 2 for line in lines[len(lines) - count :]):
        count = 0
    kept = len(lines) - count
    notes = sum(not is_blank(row) for row in rows[kept:])
    return Tail(size - sum(map(len, lines[kept:])), lines[:kept], rows[:kept], notes)


def check_whole(name: str, tail: Tail, shape: Shape, top: list[Row]) -> None:
    is_short = tail.rows and len(tail.rows[-1]) < shape.width and all(len(row) >= shape.width for row in top[:-1])
    if is_short and len(top) > 2 and not tail.lines[-1].endswith((b"\n", b"\r", b'"')):
        raise LinregError(
            f"{name} seems cut short: its last line, “{shorten(tail.lines[-1].decode(errors='replace'))}”, "
            "stops mid-row.",
            "To use the rows above it, add --footer 1.",
        )
