"""Rewrites a block that Arrow cannot take, with every row at the table's width."""

import csv
import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn

from linreg_core.data.layout import Row, is_comment
from linreg_core.data.readers.dialect import DELIMITERS, split_rows
from linreg_core.data.readers.encoding import decode
from linreg_core.data.spelling import Cell, classify
from linreg_core.errors import LinregError
from linreg_core.text import plural, shorten


@dataclass(frozen=True)
class Repairer:
    name: str
    fields: list[str]
    text_fields: frozenset[str]
    delimiter: str

    def repaired(self, block: bytes, first_line: Callable[[], int]) -> bytes:
        """The number of the block's first line takes a pass over the file, and is asked for only to refuse it."""
        # The extra line shows whether a quotation mark was left open: then it is swallowed.
        lines = [*io.StringIO(decode(block), newline=""), "\n", "\n"]
        tidy = io.StringIO()
        writer = csv.writer(tidy, delimiter=self.delimiter)
        line = 0
        for row, end in split_rows(lines, self.delimiter):
            if end == len(lines) and row:
                problem = f"Line {first_line() + line} of {self.name} opens a quotation mark"
                raise LinregError(f"{problem} that is never closed.", "The file may have been cut short.")
            if any(map(str.strip, row)) and not (is_comment(row) and len(row) != len(self.fields)):
                writer.writerow(self._at_width(row) or self._refuse(row, first_line() + line))
            line = end
        return tidy.getvalue().encode()

    def _at_width(self, row: Row) -> Row | None:
        extra = len(row) - len(self.fields)
        if extra > 0 and row[-extra].startswith("#"):  # a comment after the cells
            return row[:-extra]
        if self.delimiter != " ":
            fits = extra <= 0 or not any(map(str.strip, row[-extra:]))
            return (row + [""] * -extra)[: len(self.fields)] if fits else None
        # Between spaces nothing marks an empty cell, and a name of two words makes two cells.
        texts = [at for at, name in enumerate(self.fields) if name in self.text_fields]
        if extra > 0 and len(texts) == 1:
            at = texts[0]
            return [*row[:at], " ".join(row[at : at + extra + 1]), *row[at + extra + 1 :]]
        return None if extra else row

    def _refuse(self, row: Row, line: int) -> NoReturn:
        raise LinregError(
            f"Line {line} of {self.name} has {plural(len(row), 'cell')} where the table has {len(self.fields)}: "
            f"“{shorten(self.delimiter.join(row))}”.",
            self._remedy(row),
        )

    def _remedy(self, row: Row) -> str:
        if any("\\" in cell and '"' in cell for cell in row):
            return 'A quotation mark inside a cell must be written "", not with a backslash.'
        if all(classify(cell) is Cell.WORD for cell in row):
            return "If another table begins there, or more of a printed one, choose a part with --skip or --footer."
        if self.delimiter == " ":
            return "Write NA in empty cells, and put quotation marks around cells that hold a space."
        mark = DELIMITERS.get(self.delimiter, "delimiter")
        return f"A cell that holds a {mark}, such as a decimal comma, needs quotation marks; or see --delimiter."
