"""Finds the table among a file's rows: which are titles, the header, the data and notes."""

import re
from collections import Counter
from collections.abc import Set
from dataclasses import dataclass, field
from itertools import pairwise

from linreg_core.data.dataset import unique_names
from linreg_core.data.spelling import Cell, classify
from linreg_core.text import clean

Row = list[str]

_UNIT = re.compile(
    r"(?i)[(\[].*[)\]]|\S*[/%°$€£²³]\S*|[kmcµn]?(g|m|s|l|v|w|hz|pa|mol)|lbs?|ft|in|mi|h|min|sec|mph|yrs?"
    r"|years?|mo|days?|dy|hr|mn|deg[tcf]?|usd|eur|units?|count|-"
)
_RULE = re.compile(r"[-=:+_ ]*")


@dataclass(frozen=True)
class Shape:
    """What the rows of data have in common."""

    width: int
    numeric: tuple[int, ...]  # the columns that mostly hold values
    filled: tuple[int, ...]  # the columns that most rows fill, which leaves out notes beside the table

    @classmethod
    def of(cls, rows: list[Row]) -> "Shape":
        valued = [row for row in rows if any(classify(cell) is Cell.VALUE for cell in row)]
        valued = [row for row in valued if not is_comment(row)] or valued or [row for row in rows if row] or rows
        widths = Counter(map(len, valued))
        width = max(widths, key=lambda each: (widths[each] * min(each, 3), each))
        typical = [row for row in valued if len(row) >= width][-60:]
        kinds = [Counter(classify(row[column]) for row in typical) for column in range(width)]
        cells = [sum(bool(row[column].strip()) for row in typical) for column in range(width)]
        filled = tuple(c for c in range(width) if cells[c] > 0.6 * max(cells))
        numeric = [c for c, seen in enumerate(kinds) if seen[Cell.VALUE] >= max(seen[Cell.WORD], 1)]
        usual = [c for c in numeric if c in filled]
        return cls(width, tuple(usual if len(usual) > 1 else numeric), filled)

    def count(self, row: Row, kind: Cell) -> int:
        return sum(classify(row[column]) is kind for column in self.numeric if column < len(row))

    def spans(self, row: Row) -> bool:
        """Whether the row fills enough of the table's width not to be a title."""
        filled = sum(bool(cell.strip()) for cell in row)
        return 2 * filled > len(self.filled) or (0 < filled == len(self.numeric) and not row[0].strip())

    def is_data(self, row: Row) -> bool:
        is_wide = len(row) >= self.width or self.spans(row)
        return is_wide and self.may_be_data(row) and not self.count(row, Cell.WORD)

    def may_be_data(self, row: Row) -> bool:
        """Though it is short, or has stray words."""
        values = self.count(row, Cell.VALUE)
        is_label = len(row) == self.width and 0 not in self.numeric and not row[0].startswith("# ")  # such as #1
        if (is_comment(row) and not is_label) or _numbers_the_columns(row):
            return False
        return values >= self.count(row, Cell.WORD) and values > 0

    def is_all_words(self, row: Row) -> bool:
        return self.spans(row) and self.count(row, Cell.WORD) == len(self.numeric) and not is_comment(row)

    def is_header(self, row: Row) -> bool:
        return not is_blank(row) and self.spans(row) and self.count(row, Cell.WORD) > 0


@dataclass(frozen=True)
class Layout:
    first_row: int  # the first row of data
    names: list[str]  # one for each field of a row
    hidden: frozenset[str]  # unnamed, empty columns
    header_row: int | None
    row_names: str | None = None
    short_header: bool = False  # R's write.table leaves no cell above the row names
    units: dict[str, str] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)


def is_blank(row: Row) -> bool:
    return all(_RULE.fullmatch(cell.strip()) for cell in row)


def is_comment(row: Row) -> bool:
    return bool(row) and row[0].startswith(("#", "//", "```")) and classify(row[0]) is Cell.WORD


def find_layout(rows: list[Row], shape: Shape, header: bool | None, header_is_first: bool, offset: Set[int]) -> Layout:
    """`offset` are the rows whose quotes or alignment show that, as a header, they would have no first cell."""
    return _named(rows, shape, *_start_and_headers(rows, shape, header, header_is_first), offset)


def _start_and_headers(
    rows: list[Row], shape: Shape, header: bool | None, header_is_first: bool
) -> tuple[int, list[int]]:
    if header_is_first and header is not False:
        top = next((at for at, row in enumerate(rows) if not is_blank(row)), 0)
        if header or not shape.is_data(rows[top]):
            return top + 1, [top]
    start = _first_data_row(rows, shape)
    if header is False:
        return 0 if header_is_first else start, []
    headers = _header_rows(rows, shape, start)
    if not headers and (header or not shape.numeric or _numbers_are_names(rows[start:], shape)):
        return start + 1, [start]
    return start, headers


def _first_data_row(rows: list[Row], shape: Shape) -> int:
    filled = [at for at, row in enumerate(rows) if not is_blank(row)]
    clean_rows = [at for at in filled if shape.is_data(rows[at])]
    if not clean_rows:
        # Every row has a stray word, or there are no numbers: all that can be said is that a header leads.
        wide = [at for at in filled if shape.spans(rows[at]) and not is_comment(rows[at])] or filled or [0]
        return wide[0] + bool(shape.numeric)
    start = clean_rows[0]
    # Export details can pass for data, but then the real header is still to come.
    header = next((at for at in filled if at > start and shape.is_all_words(rows[at])), None)
    if header is not None and not any(shape.is_all_words(row) for row in rows[:start]):
        later = [at for at in clean_rows if at > header]
        if 2 * len(later) > len(clean_rows):
            start = later[0]
    # Rows of data with stray words, or with nothing but missing values, may come before the first clean one.
    above = [at for at in filled if at < start]
    while len(above) > 1 and _could_be_data(rows[above[-1]], shape):
        if not any(shape.is_header(rows[at]) for at in above[:-1]):
            break
        start = above.pop()
    return start


def _numbers_the_columns(row: Row) -> bool:
    """The (1) (2) (3) under the header of an official table."""
    cells = [cell.strip() for cell in row if cell.strip()]
    return len(cells) > 1 and any(cells == [f"({k + start})" for k in range(len(cells))] for start in (1, 2))


def _could_be_data(row: Row, shape: Shape) -> bool:
    is_all_missing = len(row) >= shape.width and shape.count(row, Cell.MISSING) == len(shape.numeric)
    return shape.may_be_data(row) or (is_all_missing and not is_comment(row))


def _header_rows(rows: list[Row], shape: Shape, start: int) -> list[int]:
    """The rows of names just above the data, nearest first."""
    found: list[int] = []
    for at in reversed(range(min(start, len(rows)))):
        row = rows[at]
        if is_comment(row):
            others = found or any(shape.is_header(each) and not is_comment(each) for each in rows[:at])
            if not others and _is_commented_header(row, shape):
                has_names_above = (
                    at and _is_units(_uncommented(row, shape)) and _is_commented_header(rows[at - 1], shape)
                )
                return [at, at - 1] if has_names_above else [at]
        elif shape.is_header(row) or (not found and len(row) >= shape.width and _is_units(row)):
            found.append(at)
        elif found:
            break
    return found[:3]


def _is_commented_header(row: Row, shape: Shape) -> bool:
    return len(_uncommented(row, shape)) == shape.width and shape.is_header(row)


def _uncommented(row: Row, shape: Shape) -> Row:
    if not is_comment(row) or (row[0].strip() == "#" and len(row) == shape.width):
        return row
    first = row[0].lstrip("#/ ")
    return [first, *row[1:]] if first else row[1:]


def _numbers_are_names(rows: list[Row], shape: Shape) -> bool:
    """Whether a first row of numbers is a header: years, pandas' 0, 1, 2, or one with an empty corner."""
    if len(rows) < 3:
        return False
    first, body = rows[0], [row for row in rows[1:] if shape.is_data(row)]
    if not first[0].strip() and all(row[0].strip() for row in body) and 0 in shape.filled:
        return True

    def whole(row: Row) -> list[int]:
        cells = [row[column].strip() for column in shape.numeric if column < len(row)]
        return [int(cell) for cell in cells] if all(re.fullmatch("[0-9]{1,4}", c) for c in cells) else []

    def are_years(row: Row) -> bool:
        years = whole(row)
        return len(years) > 1 and years[0] >= 1800 and all(0 < b - a <= 10 for a, b in pairwise(years))

    counts_up = shape.width > 1 and whole(first) == list(range(shape.width))
    return (are_years(first) and not any(map(are_years, body))) or (counts_up and not any(map(whole, body)))


def _is_units(row: Row) -> bool:
    cells = [cell.strip() for cell in row if cell.strip()]
    return 2 * sum(bool(_UNIT.fullmatch(cell[:40])) for cell in cells) > len(cells)


def _lacks_first_name(body: list[Row], shape: Shape, is_offset: bool) -> bool:
    """Whether a header that is one name short leaves out the row names, and not the last column."""
    rows = [row for row in body if len(row) == shape.width]
    return any(row[-1].strip() for row in rows) and (is_offset or len({row[0] for row in rows}) == len(rows))


def _named(rows: list[Row], shape: Shape, start: int, headers: list[int], offset: Set[int]) -> Layout:
    body = [row for row in rows[start:] if not is_blank(row)]
    cells = {at: [clean(cell) for cell in _uncommented(rows[at], shape)] for at in headers}
    # Where two rows both name every column the lower wins, unless it gives units.
    main = max(headers, key=lambda at: (not _is_units(cells[at]), len({*cells[at]} - {""})), default=None)
    header = [] if main is None else cells[main]
    if len(header) > shape.width == len(list(filter(None, header))):  # names set apart by several tabs
        header = list(filter(None, header))
    firsts = [row[0] for row in body if len(row) >= shape.width]
    short = main is not None and len(header) == shape.width - 1 and _lacks_first_name(body, shape, main in offset)
    width = max(shape.width, len(header))

    def padded(row: Row) -> Row:
        return ([""] * short + row + [""] * width)[:width]

    header = padded(header)
    for at in headers:
        if not _is_units(cells[at]):
            header = [name or other for name, other in zip(header, padded(cells[at]), strict=True)]
    empty = [not header[c] and not any(c < len(row) and row[c].strip() for row in body) for c in range(width)]
    counted = [cell.strip() for cell in firsts[:3]] in (["1", "2", "3"], ["0", "1", "2"])
    has_row_names = main is not None and not header[0] and not empty[0]
    has_row_names &= short or counted or 0 not in shape.numeric or all(cell.isdigit() for cell in firsts)
    if has_row_names:
        header[0] = "row"
    order = sorted(range(width), key=lambda column: empty[column])
    by_column = dict(zip(order, unique_names([header[column] for column in order]), strict=True))
    names = [by_column[column] for column in range(width)]
    units, aliases = {}, {}
    for at in set(headers) - {main}:
        for name, cell in zip(names, padded(cells[at]), strict=True):
            if cell and main is not None and at > main and _is_units(cells[at]) and not _numbers_the_columns(cells[at]):
                units[name] = cell.strip("()[]")
            elif cell and cells[at].count(cell) == 1:
                aliases[cell] = name
    hidden = frozenset(name for name, is_empty in zip(names, empty, strict=True) if is_empty)
    return Layout(start, names, hidden, main, names[0] if has_row_names else None, short, units, aliases)
