"""Finds the table among a file's rows: which are titles, the header, the data and notes."""

import re
from collections.abc import Set
from dataclasses import dataclass, field

from linreg_core.data.ambiguity import Ambiguity, Reading
from linreg_core.data.cleaning.shape import (
    Row,
    Shape,
    filled_cells,
    has_value,
    is_blank,
    is_comment,
    numbers_the_columns,
)
from linreg_core.data.cleaning.spelling import Cell, classify
from linreg_core.data.dataset import unique_names
from linreg_core.data.options import ReadOptions
from linreg_core.support.text import clean, shorten

_UNIT = re.compile(
    r"(?i)[(\[].*[)\]]|\S*[/%°$€£²³]\S*|[kmcµn]?(g|m|s|l|v|w|hz|pa|mol)|lbs?|ft|in|mi|h|min|sec|mph|yrs?"
    r"|years?|mo|days?|dy|hr|hours?|mn|deg[tcf]?|usd|eur|units?|count|-"
    r"|(kilo|centi|milli|micro)?(gram|met(er|re)|lit(er|re)|second)s|minutes|inches|feet|miles|pounds|dollars|euros"
    r"|celsius|fahrenheit|kelvin|percent|pp[mb]|[kmg]b|kwh|k?cal|rpm|mmhg|psi"
)
_ONE_LETTER_UNIT = re.compile("[ACFJKN]")  # which among several columns is more likely a name
_NO_ANSWER = re.compile(r"(?i)absent|sick|ill|refused|declined|withdrew|pending|tbd|dnf|dns|failed|lost|not .*")
_NAMES_A_LABEL = re.compile(
    r"(?i)(.*[_ ])?(name|id|label|code|site|place|station|country|state|region|city|sample|subject|student|group|item)"
)
_NOTE = re.compile(r"(?i)\W*(sources?|notes?|注|资料来源|数据来源|来源|quelle)\s*[:：]|page \d+ of \d+$")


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


def find_layout(rows: list[Row], shape: Shape, options: ReadOptions, offset: Set[int]) -> Layout:
    """`offset` are the rows whose quotes or alignment show that, as a header, they would have no first cell."""
    start, headers = _start_and_headers(rows, shape, options.header, header_is_first=options.skip is not None)
    return _named(rows, shape, start, headers, offset, options.row_names)


def count_notes(rows: list[Row], shape: Shape) -> int:
    """How many of a table's last rows are notes or blank. Totals are rows, and are found later."""
    end = len(rows)
    while end and shape.numeric:
        gap = next((at for at in reversed(range(end)) if is_blank(rows[at])), None)
        if is_blank(rows[end - 1]) or _is_note(rows[end - 1], shape):
            end -= 1
        elif gap and not any(shape.may_be_data(row) and shape.spans(row) for row in rows[gap:end]):
            end = gap
        else:
            break
    return len(rows) - end


def _is_note(row: Row, shape: Shape) -> bool:
    if is_comment(row):
        return not shape.may_be_data(row)
    first = classify(row[0])
    if first is not Cell.WORD and (first is not Cell.MEASURE or 0 in shape.measured):  # "(30 rows)" is words
        return False
    if _NOTE.match(" ".join(row)):  # between spaces, a note may have a row's number of cells
        return True
    if 0 in shape.numeric:
        return len(row) != shape.width or not filled_cells(row[1:])
    return len(row) != shape.width and not shape.count(row, Cell.VALUE)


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
    clean_rows = [at for at in clean_rows if not is_comment(rows[at])] or clean_rows
    if not clean_rows:
        # Every row has a stray word, or there are no numbers: all that can be said is that a header leads.
        wide = [at for at in filled if shape.spans(rows[at]) and not is_comment(rows[at])] or filled or [0]
        return wide[0] + bool(shape.numeric)
    start = clean_rows[0]
    # Export details such as "Rows, 40" can pass for data, but then the real header is still to come.
    header = next((at for at in filled if at > start and shape.is_all_words(rows[at])), None)
    if header is not None and not any(
        shape.is_all_words(row) or shape.uncommented(row) == rows[header] for row in rows[:start]
    ):
        later = [at for at in clean_rows if at > header]
        full = sum(shape.count(rows[at], Cell.VALUE) >= max(len(shape.numeric), 2) for at in clean_rows if at < header)
        if 2 * len(later) > len(clean_rows) and full < 2:
            start = later[0]
    # Rows of data with stray words, or with no value at all, may come before the first clean one.
    above = [at for at in filled if at < start and (not is_comment(rows[at]) or shape.may_be_data(rows[at]))]
    while above:
        row, higher = rows[above[-1]], [each for each in rows[: above[-1]] if shape.is_header(each)]
        if is_comment(row):
            is_data = shape.is_data(row)
        else:
            is_data = bool(higher) and (_could_be_data(row, shape) or _is_label_under(higher[-1], row, shape))
        if not is_data:
            break
        start = above.pop()
    return start


def _is_label_under(header: Row, row: Row, shape: Shape) -> bool:
    """Under "name, x, y", a row that starts with a name is no second header, whatever else it holds."""
    names_labels = [bool(_NAMES_A_LABEL.fullmatch(each[0].strip())) for each in (header, row)]
    is_full = shape.is_all_words(header) and len(filled_cells(row)) == len(filled_cells(header))
    return is_full and 0 not in shape.numeric and names_labels == [True, False] and not is_units(row[1:])


def _could_be_data(row: Row, shape: Shape) -> bool:
    """Whether the row may be data, even with no values: no header says n/a, or one word throughout."""
    if shape.may_be_data(row):
        return True
    cells = [row[column].strip() for column in shape.numeric if column < len(row)]
    if shape.width == 1 and has_value(row[0].split()):  # "about 7", with no other cell to show what the row is
        return True
    gaps = [cell for cell in cells if classify(cell) is Cell.MISSING or _NO_ANSWER.fullmatch(cell)]
    is_gap = len(gaps) == len(cells) or len(set(cells)) == 1 < len(cells) or any(gap.strip("-") for gap in gaps)
    return len(row) >= shape.width and is_gap and not is_units([cell for cell in row if cell.strip() not in gaps])


def has_excuse(row: Row) -> bool:
    """Whether a cell says why it has no value, as in "Bob, sick, late" or "Well 3, <5, trace"."""
    return any(_NO_ANSWER.fullmatch(cell) or cell[0] in "<>" for cell in filled_cells(row))


def _header_rows(rows: list[Row], shape: Shape, start: int) -> list[int]:
    """The rows of names just above the data, nearest first."""
    found: list[int] = []
    for at in reversed(range(min(start, len(rows)))):
        row = rows[at]
        if is_comment(row):
            others = found or any(shape.is_header(each) and not is_comment(each) for each in rows[:at])
            if not others and _is_commented_header(row, shape):
                has_names_above = at and is_units(shape.uncommented(row)) and _is_commented_header(rows[at - 1], shape)
                return [at, at - 1] if has_names_above else [at]
        elif found and len(filled_cells(row)) > max(shape.width, len(rows[found[0]])):  # prose
            break
        elif shape.is_header(row) or (not found and len(row) >= shape.width and is_units(row)):
            found.append(at)
        elif found:
            break
    return found[:3]


def _is_commented_header(row: Row, shape: Shape) -> bool:
    return len(shape.uncommented(row)) == shape.width and shape.is_header(row)


def _numbers_are_names(rows: list[Row], shape: Shape) -> bool:
    """Whether a first row of numbers is a header: years, pandas' 0, 1, 2, or one with an empty corner."""
    if len(rows) < 3 or not rows[0]:
        return False
    first, body = rows[0], [row for row in rows[1:] if shape.is_data(row)]
    if not first[0].strip() and all(row[0].strip() for row in body) and 0 in shape.filled:
        return True

    counts_up = shape.width > 1 and shape.whole_numbers(first) == list(range(shape.width))
    return (shape.has_years(first) and not any(map(shape.has_years, body))) or (
        counts_up and not any(map(shape.whole_numbers, body))
    )


def is_units(row: Row) -> bool:
    cells = filled_cells(row)
    if len(row) == 1 and _ONE_LETTER_UNIT.fullmatch(row[0].strip()):
        return True
    return 2 * sum(bool(_UNIT.fullmatch(cell[:40])) for cell in cells) > len(cells)


def _has_row_names(header: Row, rows: list[Row], shape: Shape, is_offset: bool) -> bool:
    """Whether a header that is one name short of every row leaves out the row names, and not the last column."""
    firsts = [row[0].strip() for row in rows]
    if is_offset or len(set(firsts)) < len(rows):
        return is_offset
    if 0 not in shape.numeric and not (1 in shape.numeric and _NAMES_A_LABEL.fullmatch(header[0])):
        return True
    is_counter = any(firsts == [str(start + at) for at in range(len(rows))] for start in (0, 1))
    may_be_decimals = all(cell.strip().lstrip("-").isdigit() for row in rows for cell in row[-2:])
    if is_counter and not may_be_decimals:
        return True
    cause = ", perhaps from a decimal comma, which needs quotation marks" if may_be_decimals else ""
    raise Ambiguity(
        f"The rows have one cell more than the header, as in “{shorten(', '.join(rows[0]))}”{cause}.",
        Reading("row_names", True, f"the first column has no name, and {header[0]} starts with {rows[0][1].strip()}"),
        Reading("row_names", False, f"the last has none, and {header[0]} starts with {firsts[0]}"),
    )


def _named(
    rows: list[Row], shape: Shape, start: int, headers: list[int], offset: Set[int], row_names: bool | None
) -> Layout:
    body = [row for row in rows[start:] if not is_blank(row)]
    cells = {at: [clean(cell) for cell in shape.uncommented(rows[at])] for at in headers}
    # Where two rows both name every column the lower wins, unless it gives units.
    main = max(headers, key=lambda at: (not is_units(cells[at]), len({*cells[at]} - {""})), default=None)
    header = [] if main is None else cells[main]
    if len(header) > shape.width == len(filled_cells(header)):  # names set apart by several tabs
        header = filled_cells(header)
    full = [row for row in body if len(row) >= shape.width and not is_comment(row)]
    firsts = [row[0] for row in full]
    width, short = max(shape.width, len(header)), False
    if 0 < len(header) < shape.width and any(filled_cells(row[len(header) :]) for row in full):
        is_uneven = any(len(row) == len(header) and shape.is_data(row) for row in body[:-1])
        if row_names is None and is_uneven and main not in offset:
            width = len(header)  # so that the longer rows are refused
        elif len(header) == shape.width - 1:
            short = _has_row_names(header, full, shape, main in offset) if row_names is None else row_names

    def padded(row: Row) -> Row:
        return ([""] * short + row + [""] * width)[:width]

    header = padded(header)
    for at in headers:
        if not is_units(cells[at]):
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
            if cell and main is not None and at > main and is_units(cells[at]) and not numbers_the_columns(cells[at]):
                units[name] = cell.strip("()[]")
            elif cell and cells[at].count(cell) == 1:
                aliases[cell] = name
    units = {name: unit for name, unit in units.items() if unit.strip("-")}  # a dash says that there is none
    hidden = frozenset(name for name, is_empty in zip(names, empty, strict=True) if is_empty)
    return Layout(start, names, hidden, main, names[0] if has_row_names else None, short, units, aliases)
