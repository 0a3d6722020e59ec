"""Where the rows of data end in a text file."""

from typing import IO, NamedTuple

from linreg_core.data.files import read_at
from linreg_core.data.footer import count_footer_rows
from linreg_core.data.layout import Row, Shape, is_blank
from linreg_core.data.readers.dialect import MAX_LINE_BYTES, split_rows
from linreg_core.errors import LinregError
from linreg_core.text import plural, shorten

BOTTOM_LINES = 200


class Tail(NamedTuple):
    end: int  # the byte
    rows: list[Row]  # the last rows of data
    below: list[Row]  # totals and notes

    def left_out(self, shape: Shape) -> list[str]:
        below = [row for row in self.below if not is_blank(row)]
        totals = sum(map(shape.may_be_data, below))
        counts = {"totals row": totals, "note line": len(below) - totals}
        return [f"{plural(count, what)} left out" for what, count in counts.items() if count]


def find_tail(
    file: IO[bytes], name: str, start: int, size: int, delimiter: str, shape: Shape, given: int | None, top: list[Row]
) -> Tail:
    """`given` is the number of lines below the table, if the user has said."""
    tail_start = max(start, size - MAX_LINE_BYTES)
    lines = read_at(file, tail_start, size - tail_start).splitlines(keepends=True)[tail_start > start :]
    if given is not None:
        end = size - sum(map(len, lines[len(lines) - given :])) if given <= len(lines) else start
        return Tail(end, [], [])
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
    kept = len(lines) - count
    return Tail(size - sum(map(len, lines[kept:])), rows[:kept], rows[kept:])
