"""Chooses the delimiter and the decimal mark from the top of a text file."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from linreg_core.data.layout import Row, is_comment
from linreg_core.data.spelling import Cell, classify, decimal_mark

DELIMITERS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar", " ": "space"}
MAX_LINE_BYTES = 1 << 20


def split_rows(lines: list[str], delimiter: str) -> Iterator[tuple[Row, int]]:
    """Each row, with the number of lines read up to its end."""
    csv.field_size_limit(1 << 30)  # the callers bound their input
    if delimiter == " ":
        lines = [line.replace("\t", " ").strip() + "\n" for line in lines]
    # A comment may open a quotation mark that it never closes.
    lines = [line.replace('"', "'") if line.startswith("# ") else line for line in lines]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    return ((row, reader.line_num) for row in reader)


def choose_delimiter(lines: list[str]) -> str:
    if declared := re.fullmatch(r'"?sep=(.)"?\s*', lines[0], re.IGNORECASE):
        return declared[1]
    lines = [line for line in lines if not line.startswith(("# ", "##"))] or lines
    present = [delimiter for delimiter in DELIMITERS if any(delimiter in line for line in lines)]
    return max(present, key=lambda delimiter: _score(lines, delimiter), default=",")


def _score(lines: list[str], delimiter: str) -> float:
    """About the number of rows that the delimiter splits alike, into cells that need no more splitting."""
    rows = [row for row, _ in islice(split_rows(lines, delimiter), 200) if len(row) > 1]
    if not rows:
        return 0.0
    usual, _ = Counter(map(len, rows)).most_common(1)[0]
    others = re.compile(f"[{re.escape(''.join(set(DELIMITERS) - {delimiter, ' '}))}]|[0-9] +[-0-9]")
    score = 0.0
    for row in rows:
        kinds = [classify(cell) for cell in row[:30]]
        unsplit = sum(kind is Cell.WORD and bool(others.search(cell)) for cell, kind in zip(row, kinds, strict=False))
        weight = (1 if len(row) == usual else 0.6) * (1 if Cell.VALUE in kinds else 0.3)
        score += weight * (1 - 0.6 * unsplit / len(kinds))
    # Commas and spaces also stand inside cells, so the others win a close contest.
    return score * {",": 0.85, " ": 0.7}.get(delimiter, 1)


def choose_decimal(rows: list[Row], delimiter: str) -> str | None:
    """The decimal mark that the cells show, or None if a cell like 1,234 could be read either way."""
    cells = (cell for row in rows if not is_comment(row) for cell in row)
    marks = Counter(islice(filter(None, map(decimal_mark, islice(cells, 20_000))), 200))
    if marks:
        return marks.most_common(1)[0][0]
    has_commas = any("," in cell for row in rows for cell in row)
    return "." if delimiter == "," or not (delimiter == ";" or has_commas) else None
