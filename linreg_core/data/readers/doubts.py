"""Layouts that parse without complaint, but would give a wrong table. Each is refused with its cause."""

import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from linreg_core.data.layout import Layout, Row, Shape, is_blank
from linreg_core.data.readers.dialect import split_rows
from linreg_core.errors import LinregError
from linreg_core.text import clean, shorten

TITLE_LINES = 3  # that may stand between a gap and a second table's header
MOST_GAPS = 200  # looked at in a block, since some files have one after every row


@dataclass(frozen=True)
class Doubts:
    name: str
    shape: Shape
    layout: Layout
    delimiter: str
    is_one_table: bool  # as the user has said

    def check_top(self, rows: list[Row], first_line: str) -> None:
        """`rows` are the first rows of data."""
        self._check_joined(rows)
        self._check_split_decimals(rows, first_line)
        for at in (at for at, row in enumerate(rows) if is_blank(row)):
            self._check_after_gap(rows[at + 1 : at + 2 + TITLE_LINES])

    def check_joined_rows(self, block: bytes) -> None:
        """For a block with fewer rows than lines."""
        self._check_joined(self._rows(block))

    def check_gaps(self, block: bytes) -> None:
        """For a block that has words, or rows of another width, among its numbers."""
        gap = rb'\n[ \t"%s]*\r?\n(?=((?:.*\n?){%d}))' % (re.escape(self.delimiter.encode()), 1 + TITLE_LINES)
        quotes = counted_to = 0
        for found in islice(re.finditer(gap, b"\n" + block), MOST_GAPS):
            quotes, counted_to = quotes + block.count(b'"', counted_to, found.start()), found.start()
            if quotes % 2 == 0:  # not inside a cell
                self._check_after_gap(list(self._rows(found[1])))

    def _rows(self, block: bytes) -> Iterable[Row]:
        lines = list(io.StringIO(block.decode(errors="replace"), newline=""))
        return (row for row, _ in split_rows(lines, self.delimiter))

    def _check_joined(self, rows: Iterable[Row]) -> None:
        """Without its quotation marks, such a cell would make two or more whole rows of data."""
        for row in rows if self.delimiter != " " else ():
            for at, cell in (pair for pair in enumerate(row) if "\n" in pair[1]):
                lines = [line.split(self.delimiter) for line in cell.replace("\r", "").split("\n")]
                lines[0], lines[-1] = row[:at] + lines[0], lines[-1] + row[at + 1 :]
                if all(len(line) == self.shape.width and self.shape.may_be_data(line) for line in lines):
                    raise LinregError(
                        f"In {self.name}, a stray quotation mark joins several rows into one cell: “{shorten(cell)}”.",
                        'Remove it, or write it as """".',
                    )

    def _check_split_decimals(self, rows: list[Row], first_line: str) -> None:
        ends = [row[-2:] for row in rows if len(row) == self.shape.width]
        splits_numbers = all(cell.strip().lstrip("-").isdigit() for pair in ends for cell in pair)
        if self.layout.short_header and self.delimiter == "," and splits_numbers and not first_line.startswith('"'):
            raise LinregError(
                f"The rows of {self.name} have one cell more than its header: a decimal comma, or unnamed row numbers.",
                "Put quotation marks around numbers with commas, or start the header with a comma.",
            )

    def _check_after_gap(self, rows: list[Row]) -> None:
        """The same header again is only two files joined end to end."""
        names = [name for name in self.layout.names if name not in self.layout.hidden]
        for row in rows if len(self.shape.numeric) > 1 and not self.is_one_table else ():
            if self.shape.may_be_data(row):
                return
            if self.shape.is_all_words(row):
                cells = [clean(cell) for cell in row if cell.strip()]
                if cells == names or len(set(cells)) < len(cells):  # as in Bob, absent, absent
                    return
                raise LinregError(
                    f"{self.name} has a second table, under “{shorten(self.delimiter.join(row))}”.",
                    "Choose one with --skip or --footer. If that line is only a note, add --footer 0.",
                )
