"""Text whose cells are set apart by spaces, where a cell may hold spaces too, and an empty one leaves no mark."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from operator import itemgetter

import numpy as np

from linreg_core.data import arrow
from linreg_core.data.cleaning.layout import is_units
from linreg_core.data.cleaning.shape import Row, has_value, is_blank, is_comment
from linreg_core.data.cleaning.spelling import CALENDAR_DAY, CLOCK, UNIT, Cell, classify, spell
from linreg_core.data.delimited.dialect import Dialect, has_indented_comment

Span = tuple[int, int]

_SPACE, _NEWLINE = b" \n"
_NOT_MID_NUMBER = "(?<![0-9.,])"  # keeps Python's search linear, as Arrow's is without it
# Cells of several words. Each pattern means the same to Python and to Arrow.
_JOINS = (
    rf"(?i)\b((?:{CALENDAR_DAY}) +{CLOCK}(?: ?(?:z|utc|gmt))?(?:[-+][0-9]{{2}}:?[0-9]{{2}}| [-+][0-9]{{4}})?)",
    rf"([-+]?{_NOT_MID_NUMBER}[0-9.,]*[0-9] (?:{UNIT}))([ \t\r\n]|$)",
)


@dataclass(frozen=True)
class Spaces(Dialect):
    delimiter: str = " "
    joins: tuple[str, ...] = ()  # of _JOINS
    spans: tuple[Span, ...] = ()  # of each column's characters, where the columns are aligned
    has_row_names: bool = False  # in the first span, under no name
    is_ragged: bool = False  # rows differ in their number of words, so every row goes by position
    header: str = ""  # the line of names, if it has more words than there are spans

    def rows(self, lines: list[str]) -> Iterator[tuple[Row, int]]:
        quoted = lines
        for pattern in self.joins:
            quoted = [re.sub(pattern, _quoting(pattern), line) for line in quoted]
        for row, end in super().rows(quoted):
            is_header = lines[end - 1].expandtabs() == self.header
            is_odd = self.is_ragged or is_header or (len(row) != len(self.spans) and has_value(row))
            placed = self.by_position(lines[end - 1]) if self.spans and is_odd and not is_comment(row) else None
            yield placed or row, end

    def for_arrow(self, block: bytes) -> bytes | None:
        if self.is_ragged or has_indented_comment(block):
            return None
        for pattern in self.joins:
            import pyarrow.compute as pc

            whole = arrow.from_string_buffers(np.array([0, len(block)]), np.frombuffer(block, np.uint8))
            quoted = pc.replace_substring_regex(whole, pattern.replace(_NOT_MID_NUMBER, ""), _quoting(pattern))
            block = quoted[0].as_buffer().to_pybytes()
        return _single_spaced(block)

    def by_position(self, line: str) -> Row | None:
        """Splits a line at the columns' positions, or None if it does not fit. Words past the last are a remark."""
        cut = [line[start:end].strip() for start, end in self.spans]
        if cut[0] and list(filter(None, cut)) == line.split():  # the usual row, which needs no more thought
            return cut
        words: list[Row] = [[] for _ in self.spans]
        for word in re.finditer(r"\S+", line.expandtabs()):
            if word[0][0] == "#" and has_value(words[-1]):  # a comment after the cells
                break
            first = bisect_right(self.spans, word.start(), key=itemgetter(1))
            under = range(first, bisect_left(self.spans, word.end(), key=itemgetter(0)))
            if not under and classify(word[0]) is Cell.WORD:
                if word.start() > self.spans[-1][1] + 1:
                    break
                under = range(max(first - 1, 0), max(first, 1))  # the column before it
            if len(under) != 1:
                return None
            words[under[0]].append(word[0])
        if not all(map(_is_one_cell, words)) or not any(words):
            return None
        row = [" ".join(cell) for cell in words]
        return row[1:] if self.has_row_names and not row[0] and not has_value(row) else row


@dataclass(frozen=True)
class TrailingText(Dialect):
    """One word to a cell, except in the last column, which takes the rest of the line: ps prints commands so."""

    width: int

    def rows(self, lines: list[str]) -> Iterator[tuple[Row, int]]:
        return ((line.strip().split(maxsplit=self.width - 1), end) for end, line in enumerate(lines, 1))

    def for_arrow(self, block: bytes) -> None:
        return None


def choose_spaces(lines: list[str]) -> Dialect:
    spaces, width = _by_words_or_position(lines), len(lines[0].split())
    return TrailingText(" ", width) if len(spaces.spans) != width and _ends_in_text(lines) else spaces


def _ends_in_text(lines: list[str]) -> bool:
    """Whether text of several words starts under the last name, or further right where a long cell pushed it."""
    names, *rows = ([*re.finditer(r"\S+", line)] for line in [lines[0], *filter(str.strip, lines[1:])])
    last = len(names) - 1
    if last < 2 or has_value(lines[0].split()) or not rows or min(map(len, rows)) <= last:
        return False
    column = names[last].start()
    is_text = all(classify(row[last][0]) is Cell.WORD and row[last][0][0] != '"' for row in rows)
    is_pushed = all(row[last].start() >= column and column not in (word.start() for word in row[:last]) for row in rows)
    aligned = sum(row[last].start() == column for row in rows)
    return is_text and is_pushed and 2 * aligned > len(rows) and max(map(len, rows)) > len(names)


def _by_words_or_position(lines: list[str]) -> Spaces:
    plain = Spaces()
    if any('"' in line for line in lines[-50:]):
        return plain
    header, body = _header_and_body(lines)
    names = re.split(r"\s{2,}|\t", header.strip())
    counts = {len(header.split()), len(names)} if header else set()
    for pattern in _JOINS:
        joined = replace(plain, joins=(*plain.joins, pattern))
        if 2 * sum(bool(re.search(pattern, line)) for line in body) > len(body) and _width(plain, body) not in counts:
            plain = joined
    spans = _spans(header, body)
    if len(spans) < 2 or (plain.joins and len(spans) > _width(plain, body)):
        return plain
    # Where only some lines reach into the margin, the header keeps its empty cell there, or its names would shift.
    has_row_names = bool(header) and not _under(header, spans[0]) and all(_under(line, spans[0]) for line in body)
    aligned = replace(plain, spans=spans, has_row_names=has_row_names, is_ragged=True)
    by_words, by_position = ([row for row, _ in each.rows(body)] for each in (plain, aligned))
    if any(aligned.by_position(line) is None for line in body):
        return plain
    if len(set(map(len, by_words))) == 1 and len(by_words[0]) in counts - {len(spans)}:  # aligned by chance
        return plain
    swallows_values = min(map(_count_values, by_position)) < min(map(_count_values, by_words))
    if swallows_values and len(spans) - aligned.has_row_names not in counts:
        return plain
    return replace(
        aligned, is_ragged=by_words != by_position, header=header if len(spans) < len(header.split()) else ""
    )


def _count_values(row: Row) -> int:
    return sum(classify(cell) is not Cell.WORD for cell in row if cell)


def _quoting(pattern: str) -> str:
    return r'"\1"' if re.compile(pattern).groups == 1 else r'"\1"\2'


def _width(dialect: Dialect, lines: list[str]) -> int:
    return Counter(len(row) for row, _ in dialect.rows(lines)).most_common(1)[0][0]


def _header_and_body(lines: list[str]) -> tuple[str, list[str]]:
    """The longest run of lines with values, and the nearest line of names above it."""
    runs: list[tuple[str, list[str]]] = [("", [])]
    for line in lines:
        words = line.split()
        if is_blank(words) or is_comment(words):
            continue
        if has_value(words):
            runs[-1][1].append(line.expandtabs())
        elif len(words) > 1 and not (runs[-1][0] and not runs[-1][1] and is_units(words)):
            runs.append((line.expandtabs(), []))
    return max(runs, key=lambda run: len(run[1]))


def _spans(header: str, body: list[str]) -> tuple[Span, ...]:
    """The stretches between gutters, which are the positions that are blank in every line."""
    is_inked = np.zeros(max(map(len, [header, *body])) + 1, bool)
    for line in [header, *body]:
        is_inked[: len(line)] |= np.frombuffer(line.encode("utf-32-le"), np.uint32) > _SPACE
    edges = np.flatnonzero(np.diff(is_inked, prepend=False)).tolist()
    found = list(zip(edges[::2], edges[1::2], strict=True))
    spans: list[Span] = []
    names_end = len(header.rstrip())
    for span in found:
        if header and span[0] > names_end and all(_under(line, span)[:1] in "#" for line in body):  # comments
            break
        span = (spans.pop()[0], span[1]) if _is_part(header, body, spans, span) else span
        cells = [cell for line in body if (cell := _under(line, span))]
        is_unnamed = bool(header and spans) and span[0] >= names_end
        if is_unnamed and not has_value(cells):  # remarks
            break
        spans.append(span)
    return () if header and not all(_under(header, span) for span in spans[1:]) else tuple(spans)


def _is_part(header: str, body: list[str], spans: list[Span], span: Span) -> bool:
    """Whether a stretch one space from the last holds more words of the same cells, or of their name."""
    if not spans or span[0] != spans[-1][1] + 1:
        return False
    before, own = (sum(bool(_under(line, each)) for line in body) for each in (spans[-1], span))
    is_row_names = len(spans) == 1 and before == len(body)
    lacks_name = not _under(header, span) or not (_under(header, spans[-1]) or is_row_names)
    return not (before and own) or (bool(header) and lacks_name)


def _under(line: str, span: Span) -> str:
    return line[slice(*span)].strip()


def _is_one_cell(words: Row) -> bool:
    """Whether the text can be one cell: a name may hold numbers, but two numbers side by side are two cells."""
    if len(words) < 2 or any(classify(word) is Cell.WORD for word in words):
        return True
    return spell(" ".join(words)).is_date


def _single_spaced(block: bytes) -> bytes:
    """The block with one space between cells, and none at either end of a line."""
    codes = np.frombuffer(block.replace(b"\t", b" ").replace(b"\r", b"\n"), np.uint8)
    # A space stays only if a cell comes straight after it, and then only if it does not open its line.
    kept = codes != _SPACE
    kept[:-1] |= kept[1:] & (codes[1:] != _NEWLINE)
    codes = codes[kept]
    opens_line = codes == _SPACE
    opens_line[1:] &= codes[:-1] == _NEWLINE
    return bytes(codes[~opens_line] if opens_line.any() else codes)
