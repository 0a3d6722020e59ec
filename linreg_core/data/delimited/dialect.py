"""Chooses the delimiter and the decimal mark from the top of a text file."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from linreg_core.data.cleaning.shape import Row, is_comment
from linreg_core.data.cleaning.spelling import Cell, classify, spell

DELIMITERS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar", " ": "space"}
MAX_LINE_BYTES = 1 << 20
DECLARED_DELIMITER = re.compile(r'(?i)"?sep=(.)"?\s*')  # a first line that Excel obeys


@dataclass(frozen=True)
class Dialect:
    delimiter: str

    def rows(self, lines: list[str]) -> Iterator[tuple[Row, int]]:
        """Each row, with the number of lines read up to its end."""
        csv.field_size_limit(1 << 30)  # the callers bound their input
        if self.delimiter == " ":
            lines = [line.replace("\t", " ").strip() + "\n" for line in lines]
        end = 0
        # A comment may open a quotation mark that it never closes. But inside a cell, # starts no comment.
        fed = (line.replace('"', "'") if at == end and line.startswith("# ") else line for at, line in enumerate(lines))
        reader = csv.reader(fed, delimiter=self.delimiter, skipinitialspace=True)
        for row in reader:
            end = reader.line_num
            yield row, end

    def for_arrow(self, block: bytes) -> bytes | None:
        """The block as Arrow can split it, or None if only `rows` can."""
        has_padded_quotes = b'"' in block and f'{self.delimiter} "'.encode() in block  # which Arrow takes for text
        return None if has_padded_quotes or has_indented_comment(block) else block


def has_indented_comment(block: bytes) -> bool:
    """Arrow would take such a line for a row, if it has a row's cells."""
    return b"#" in block and bool(re.search(rb"[\r\n] ++#", b"\n" + block))


def choose_delimiter(lines: list[str], among: Iterable[str] = DELIMITERS) -> str:
    if declared := DECLARED_DELIMITER.fullmatch(lines[0]):
        return declared[1]
    lines = [line for line in lines if not line.startswith(("# ", "##"))] or lines
    present = [delimiter for delimiter in among if any(delimiter in line for line in lines)]
    lone_values = (classify(line) is Cell.VALUE for line in lines if len(line.split()) == 1)
    if present == [" "] and 2 * sum(lone_values) > len(lines):
        return ","  # one column, under a name or a title of several words
    return max(present, key=lambda delimiter: _score(lines, delimiter), default=",")


def _score(lines: list[str], delimiter: str) -> float:
    """A delimiter's score: about how many rows it splits alike, into cells that need no more splitting."""
    rows = [row for row, _ in islice(Dialect(delimiter).rows(lines), 200) if len(row) > 1]
    if not rows:
        return 0.0
    usual, _ = Counter(map(len, rows)).most_common(1)[0]
    others = re.compile(f"[{re.escape(''.join(set(DELIMITERS) - {delimiter, ' '}))}]|[0-9] +[-0-9]")
    score = 0.0
    for row in rows:
        kinds = [classify(cell) for cell in row[:30]]
        unsplit = sum(kind is Cell.WORD and bool(others.search(cell)) for cell, kind in zip(row, kinds, strict=False))
        weight = (1 if len(row) == usual else 0.6) * (1 if Cell.VALUE in kinds or Cell.MEASURE in kinds else 0.3)
        score += weight * (1 - 0.6 * unsplit / len(kinds))
    # Commas and spaces also stand inside cells, so the others win a close contest.
    return score * {",": 0.85, " ": 0.7}.get(delimiter, 1)


def choose_decimal(rows: list[Row], delimiter: str) -> str | None:
    """The decimal mark that the cells show, or None if a cell like 1,234 could be read either way."""
    cells = (cell for row in rows if not is_comment(row) for cell in row)
    spelt = (spell(cell).marks for cell in islice(cells, 20_000) if "." in cell or "," in cell)
    marks = Counter(islice((mark for mark in spelt if len(mark) == 1), 200))
    if marks:
        return marks.most_common(1)[0][0]
    has_commas = any("," in cell for row in rows for cell in row)
    return "." if delimiter == "," or not (delimiter == ";" or has_commas) else None


def quotes_text_alone(lines: list[str], delimiter: str) -> bool:
    """Whether these rows of data quote every word and leave some numbers bare, as R does. Then "NA" is a word."""
    text = "".join(lines)
    bare = re.sub(r'"(?:[^"]|"")*"', "", text)
    if bare == text or not any(map(str.isdigit, bare)):
        return False
    return all(classify(cell) is not Cell.WORD for line in bare.splitlines() for cell in line.split(delimiter))
