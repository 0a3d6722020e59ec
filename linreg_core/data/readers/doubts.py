"""Layouts that parse without complaint, but would give a wrong table. Each is refused with its cause."""

import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from linreg_core.data.layout import Layout, Row, Shape, is_blank
from linreg_core.data.readers.dialect import split_rows
from linreg_core.data.spelling import Cell, classify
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

    def check_top(self, rows: list[Row], first_line: str) -> None:
        """`rows` are the first rows of data."""
        self._check_cells(cell for row in rows for cell in row)
        self._check_short_header(rows, first_line)
        for at in (at for at, row in enumerate(rows) if is_blank(row)):
            self._check_after_gap(rows[at + 1 : at + 2 + TITLE_LINES])

    def check_joined_rows(self, block: bytes) -> None:
        """For a block with fewer rows than lines."""
        self._check_cells(cell for row in self._rows(block) for cell in row)

    def check_gaps(self, block: bytes) -> None:
        """For a block that has words, or rows of another width, among its numbers."""
        gap = rb'\n[ \t"%s]*\r?\n(?=((?:.*\n?){%d}))' % (re.escape(self.delimiter.encode()), 1 + TITLE_LINES)
        for found in islice(re.finditer(gap, b"\n" + block), MOST_GAPS):
            self._check_after_gap(list(self._rows(found[1])))

    def _rows(self, block: bytes) -> Iterable[Row]:
        lines = list(io.StringIO(block.decode(errors="replace"), newline=""))
        return (row for row, _ in split_rows(lines, self.delimiter))

    def _check_cells(self, cells: Iterable[str]) -> None:
        shape, delimiter = self.shape, self.delimiter
        for cell in (cell for cell in cells if "\n" in cell and delimiter != " "):
            pieces = cell.replace("\n", delimiter).split(delimiter)
            values = (piece for piece in pieces if classify(piece) is Cell.VALUE)
            if len(pieces) > shape.width > 1 and len(list(values)) >= max(len(shape.numeric), 2):
                raise LinregError(
                    f"In {self.name}, a stray quotation mark joins several rows into one cell: “{shorten(cell)}”.",
                    'Remove it, or write it as """".',
                )

    def _check_short_header(self, rows: list[Row], first_line: str) -> None:
        """R quotes its row names, and aligned text shows which column is bare. Elsewhere numbers could be either."""
        if not self.layout.short_header or self.delimiter == " " or first_line.startswith('"'):
            return
        rows = [row for row in rows if len(row) == self.shape.width]
        problem = f"The rows of {self.name} have one cell more than its header"
        if self.delimiter == "," and all(cell.strip().lstrip("-").isdigit() for row in rows for cell in row[-2:]):
            raise LinregError(
                f"{problem}: a decimal comma, or unnamed row numbers.",
                "Put quotation marks around numbers with commas, or start the header with a comma.",
            )
        if 0 in self.shape.numeric and len({row[0] for row in rows}) < len(rows):
            raise LinregError(
                f"{problem}, and either the first column or the last may be the one with no name.",
                "Name it in the file, or add --skip 1 --no-header.",
            )

    def _check_after_gap(self, rows: list[Row]) -> None:
        """The same header again is only two files joined end to end."""
        names = [name for name in self.layout.names if name not in self.layout.hidden]
        for row in rows if len(self.shape.numeric) > 1 else ():
            if self.shape.may_be_data(row):
                return
            if self.shape.is_all_words(row):
                if [clean(cell) for cell in row if cell.strip()] == names:
                    return
                raise LinregError(
                    f"{self.name} has a second table, under “{shorten(self.delimiter.join(row))}”.",
                    "Choose one with --skip or --footer.",
                )
