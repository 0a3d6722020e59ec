"""Rewrites a block that Arrow cannot take, with every row at the table's width and comments dealt with."""

import csv
import io
import re
from dataclasses import dataclass
from typing import IO, NamedTuple, NoReturn

from linreg_core.data.cleaning.shape import Row, is_comment
from linreg_core.data.cleaning.spelling import UNIT, Cell, classify
from linreg_core.data.delimited.dialect import DELIMITERS
from linreg_core.data.delimited.encoding import decode
from linreg_core.data.delimited.extent import Extent
from linreg_core.data.files import lines_before
from linreg_core.errors import LinregError
from linreg_core.support.text import plural, shorten


class Commented(NamedTuple):
    """A row of data that starts with #."""

    row: int
    text: str
    is_sure: bool  # that the # is no part of a label


@dataclass(frozen=True)
class Repairer:
    file: IO[bytes]
    name: str
    extent: Extent
    comments: bool | None

    def repaired(self, offset: int, block: bytes) -> tuple[bytes, list[Commented]]:
        dialect, shape = self.extent.dialect, self.extent.shape
        # The extra line shows whether a quotation mark was left open: then it is swallowed.
        lines = [*io.StringIO(decode(block), newline=""), "\n", "\n"]
        rows: list[Row] = []
        commented: list[Commented] = []
        line = 1
        for row, end in dialect.rows(lines):
            if end == len(lines) and row:
                problem = f"Line {lines_before(self.file, offset) + line} of {self.name} opens a quotation mark"
                raise LinregError(f"{problem} that is never closed.", "The file may have been cut short.")
            if is_comment(row) and not self._is_label(row):
                is_sure = bool(self.comments) or 0 in shape.numeric
                if shape.may_be_data(row):
                    commented.append(Commented(len(rows), shorten(lines[end - 1]), is_sure))
                row = shape.uncommented(row) if shape.may_be_data(row) else []
            if any(map(str.strip, row)) or (row == [""] and shape.width == 1):
                rows.append(self._at_width(row) or self._refuse(row, lines_before(self.file, offset) + line))
            line = end + 1
        tidy = io.StringIO()
        csv.writer(tidy, delimiter=dialect.delimiter).writerows(rows)
        return tidy.getvalue().encode(), commented

    def _is_label(self, row: Row) -> bool:
        """Whether a leading # is part of a label, as in #1 among names, and starts no comment."""
        if len(row) != len(self.extent.layout.names) or self.comments is not None:
            return len(row) == len(self.extent.layout.names) and not self.comments
        if 0 in self.extent.shape.numeric or not re.match("# ?[0-9]", row[0]):
            return False
        return self.extent.shape.may_be_data(row) and not any(each[0][:1].isdigit() for each in self.extent.top[:50])

    def _at_width(self, row: Row) -> Row | None:
        fields = self.extent.layout.names
        extra = len(row) - len(fields)
        if extra > 0 and row[-extra].startswith("#"):  # a comment after the cells
            return row[:-extra]
        if self.extent.dialect.delimiter != " ":
            fits = extra <= 0 or not any(map(str.strip, row[-extra:]))
            return (row + [""] * -extra)[: len(fields)] if fits else None
        # Between spaces nothing marks an empty cell, and a name of two words makes two cells.
        texts = [at for at in range(len(fields)) if at not in self.extent.shape.numeric]
        if extra <= 0:
            return None if extra else row
        is_remark = all(classify(word) is Cell.WORD and not re.fullmatch(UNIT, word) for word in row[-extra:])
        if is_remark and len(fields) - 1 not in texts and self.extent.shape.is_data(row[:-extra]):
            return row[:-extra]
        if len(texts) == 1:
            return [*row[: texts[0]], " ".join(row[texts[0] : texts[0] + extra + 1]), *row[texts[0] + extra + 1 :]]
        return None

    def _refuse(self, row: Row, line: int) -> NoReturn:
        width, delimiter = len(self.extent.layout.names), self.extent.dialect.delimiter
        if any("\\" in cell and '"' in cell for cell in row):
            remedy = 'A quotation mark inside a cell must be written "", not with a backslash.'
        elif all(classify(cell) is Cell.WORD for cell in row):
            remedy = "If another table begins there, or more of a printed one, choose a part with --skip or --footer."
        elif delimiter == " ":
            remedy = "Write NA in empty cells, and put quotation marks around cells that hold a space."
        else:
            remedy = (
                f"A cell that holds a {DELIMITERS.get(delimiter, 'delimiter')} needs quotation marks, "
                "and a further column needs a name; or see --delimiter."
            )
        raise LinregError(
            f"Line {line} of {self.name} has {plural(len(row), 'cell')} where the table has {width}: "
            f"“{shorten(delimiter.join(row))}”.",
            remedy,
        )
