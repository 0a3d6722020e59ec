"""Layouts that parse without complaint, but would give a wrong table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice
from typing import IO

import numpy as np

from linreg_core.data.ambiguity import Ambiguity, Reading
from linreg_core.data.cleaning.layout import Layout, has_excuse, is_units
from linreg_core.data.cleaning.shape import Row, Shape, filled_cells, has_value, is_blank, is_comment, is_title
from linreg_core.data.cleaning.spelling import Cell, classify
from linreg_core.data.delimited.dialect import Dialect
from linreg_core.data.files import lines_before, size_of
from linreg_core.errors import LinregError
from linreg_core.support.text import clean, shorten

LINES_AFTER_GAP = 6  # that may hold a second table's title, header and first row
MAX_GAPS = 200  # looked at in a block, since some files have one after every row
_NEXT_LINES = re.compile(rb"(?:.*\n?){%d}" % (1 + LINES_AFTER_GAP))


@dataclass(frozen=True)
class Checks:
    file: IO[bytes]
    name: str
    start: int  # the byte at which the rows of data begin
    shape: Shape
    layout: Layout
    dialect: Dialect
    is_one_table: bool  # as the user has said
    has_sections: bool  # its first rows have a title of their own, so a later title starts no table

    def check_lines(self, offset: int, block: bytes) -> None:
        """Checks a few hundred lines of the table, which start at this byte of the file."""
        rows, starts = self._rows(block)
        self._check_joined(rows)
        self._check_second_table(rows, [offset + start for start in starts])

    def check_joined_rows(self, block: bytes) -> None:
        """Checks a block with fewer rows than lines for a stray quotation mark."""
        self._check_joined(self._rows(block)[0])

    def check_gaps(self, offset: int, block: bytes) -> None:
        """Looks for a second table in a block that has words, or rows of another width, among its numbers."""
        block = block if b"\n" in block else block.replace(b"\r", b"\n")
        delimiter = self.dialect.delimiter.encode()
        gaps = (found.start() for found in re.finditer(rb'\n(?=[ \t"%s]*\r?\n)' % re.escape(delimiter), b"\n" + block))
        headers = _lines_of_names(block, delimiter) if self.shape.numeric else ()  # which need no gap above them
        quotes = counted_to = 0
        for at in sorted([*islice(gaps, MAX_GAPS), *islice(headers, MAX_GAPS)]):
            quotes, counted_to = quotes + block.count(b'"', counted_to, at), at
            if quotes % 2 == 0 and (lines := _NEXT_LINES.match(block, at)):  # not inside a cell
                rows, starts = self._rows(lines[0])
                self._check_second_table(rows, [offset + at + start for start in starts])

    def check_above(self, rows: list[Row], starts: list[int]) -> None:
        """Checks the lines above the header, where a smaller table must not pass for a title."""
        for at, row in enumerate(rows[:-3] if not self.is_one_table else ()):
            width = len(filled_cells(row))
            values = [sum(classify(cell) is Cell.VALUE for cell in each) for each in rows[at : at + 4]]
            is_even = all(len(filled_cells(each)) == width and not is_comment(each) for each in rows[at : at + 4])
            if is_even and not values[0] and min(values[1:]) > 1:
                end = next((k for k in range(at + 1, len(rows)) if not has_value(rows[k])), len(rows))
                raise self._two_tables(row, starts[end], starts[-1], is_above=True)

    def _rows(self, block: bytes) -> tuple[list[Row], list[int]]:
        """The lines split into rows, with the byte at which each starts."""
        lines = block.splitlines(keepends=True)
        offsets = list(accumulate(map(len, lines), initial=0))
        split = list(self.dialect.rows([line.decode(errors="replace") for line in lines]))
        return [row for row, _ in split], [0, *(offsets[end] for _, end in split)]

    def _check_joined(self, rows: list[Row]) -> None:
        """Refuses a quoted cell that, without its quotation marks, would make two or more whole rows of data."""
        delimiter = self.dialect.delimiter
        for row in rows if delimiter != " " else ():
            for at, cell in (pair for pair in enumerate(row) if "\n" in pair[1]):
                lines = [line.split(delimiter) for line in cell.replace("\r", "").split("\n")]
                lines[0], lines[-1] = row[:at] + lines[0], lines[-1] + row[at + 1 :]
                if all(len(line) == self.shape.width and self.shape.may_be_data(line) for line in lines):
                    raise LinregError(
                        f"In {self.name}, a stray quotation mark joins several rows into one cell: “{shorten(cell)}”.",
                        'Remove it, or write it as """".',
                    )

    def _check_second_table(self, rows: list[Row], starts: list[int]) -> None:
        """Asks if a new header, or a title after a gap, starts a second table. A repeated header is joined files."""
        names = [name for name in self.layout.names if name not in self.layout.hidden]
        after_data = 0
        for at, row in enumerate(rows if self.shape.numeric and not self.is_one_table else ()):
            cells = [clean(cell) for cell in filled_cells(row)]
            above = rows[max(after_data, at - 4) : at]
            is_set_off = any(is_blank(each) or is_title(each) for each in above)
            is_renamed = len(cells) > 1 and cells[0] == names[0] and cells != names
            is_renamed &= is_set_off or not has_value(row)
            is_names = len(set(cells)) == len(cells) > 1 and all(classify(cell) is Cell.WORD for cell in cells)
            # Under a column of labels, "Bob, sick, late" is a row, and so is a first row of any words.
            is_no_row = is_set_off or 0 in self.shape.numeric
            is_no_row |= is_names and starts[at] > self.start and self._may_be_names(row)
            is_no_row &= len(self.shape.numeric) > 1 and cells != names
            is_years = is_set_off and self.shape.has_years(row) and not self.shape.has_years(rows[after_data - 1])
            is_header = is_renamed or is_years or (is_set_off and cells == names) or (is_names and is_no_row)
            if is_header and not is_comment(row) and any(map(has_value, rows[at + 1 : at + 3])):
                raise self._two_tables(row, starts[after_data], starts[at], is_above=False)
            if has_value(row):
                is_titled = len(above) > 1 and is_blank(above[0]) and is_title(above[1]) and self.shape.width > 1
                if is_titled and not self.has_sections:
                    raise self._two_tables(above[1], starts[after_data], starts[at], is_above=False)
                after_data = at + 1

    def _may_be_names(self, row: Row) -> bool:
        return self.shape.is_all_words(row) and not (has_excuse(row) or is_units(row))

    def _two_tables(self, header: Row, first_end: int, second_start: int, is_above: bool) -> Ambiguity:
        below = lines_before(self.file, size_of(self.file)) - lines_before(self.file, first_end)
        second = lines_before(self.file, second_start)
        readings = [
            Reading("footer", below, f"the first table, to line {lines_before(self.file, first_end):,}", not is_above),
            Reading("skip", second, f"the second table, from line {second + 1:,}"),
        ]
        quoted = shorten(self.dialect.delimiter.join(filled_cells(header)))
        if is_above:
            return Ambiguity(f"{self.name} has a second table above the main one, under “{quoted}”.", *readings[::-1])
        whole = Reading("footer", 0, "it is all one table")
        return Ambiguity(
            f"{self.name} has a second table, under “{quoted}”, from line {second + 1:,}.", whole, *readings
        )


def _lines_of_names(block: bytes, delimiter: bytes) -> Iterator[int]:
    """Where the lines start that have several cells, all different, and no number. NumPy frees the GIL."""
    codes = np.frombuffer(b"\n" + block + b"\n", np.uint8)
    before = codes[:-1]
    starts_a_number = (codes[1:] - ord("0") < 10) & ((before < ord("0")) | (before == ord(delimiter)))
    starts = np.flatnonzero(codes == ord("\n"))
    for line in np.flatnonzero(~np.logical_or.reduceat(starts_a_number, starts[:-1])).tolist():
        cells = [cell for each in block[starts[line] : starts[line + 1]].split(delimiter) if (cell := each.strip())]
        if len(set(cells)) == len(cells) > 1:
            yield int(starts[line])
