"""Tells the notes and totals at the edge of a table from its rows of data."""

import math
import re

from linreg_core.data.layout import Row, Shape, is_blank, is_comment
from linreg_core.data.spelling import Cell, classify

_TOTAL = re.compile(
    r"(?i)((grand|sub) ?)?(totals?|sums?|means?|averages?|avg|gesamt|summe|totale|totaal|合计|总计|合計|平均|итого)"
    r" ?(\(.*\))?:?"
)
# These may also be names (SD, Max), so they count only beside one of the above.
_STATISTIC = re.compile(
    r"(?i)(s\.?[de]\.?m?|st\w*\.? ?(dev|err)\w*|std|var\w*|min\w*|max\w*|median|range|count|n|cv):?"
)
_NOTE = re.compile(r"(?i)\W*(sources?|notes?|注|资料来源|数据来源|来源|quelle)\s*[:：]")


def _label(row: Row) -> str:
    return next((cell.strip()[:40] for cell in row if cell.strip()), "")


def is_total(row: Row) -> bool:
    return bool(_TOTAL.fullmatch(_label(row)))


def count_footer_rows(rows: list[Row], shape: Shape) -> int:
    """How many of these last rows are notes, totals or blank."""
    end = len(rows)
    if end and re.fullmatch("(?i)means?|averages?", _label(rows[-1])) and _label(rows[-1]) in map(_label, rows[:-1]):
        return 0  # a rating, or else one group's mean, which its numbers will show
    while end and shape.numeric:
        row = rows[end - 1]
        gap = next((at for at in reversed(range(end)) if is_blank(rows[at])), None)
        is_summary = is_total(row) or _is_among_totals(rows, end - 1) or _sums_the_rest(row, rows[: end - 1], shape)
        if is_blank(row) or is_summary or _is_note(row, shape):
            end -= 1
        elif gap and not any(_is_mostly_data(each, shape) for each in rows[gap:end]):
            end = gap
        else:
            break
    return len(rows) - end


def _is_among_totals(rows: list[Row], at: int) -> bool:
    others = (row for row in reversed(rows[:at]) if not _STATISTIC.fullmatch(_label(row)))
    return bool(_STATISTIC.fullmatch(_label(rows[at]))) and any(map(is_total, [next(others, []), *rows[at:]]))


def _sums_the_rest(row: Row, others: list[Row], shape: Shape) -> bool:
    """For a totals row whose label is blank, or the All of a pivot table."""
    others = [each for each in others if shape.is_data(each) and len(each) >= shape.width]
    if len(row) < shape.width or len(others) < 3 or row[0].strip() not in ("", "All"):
        return False
    try:
        sums = [(float(row[c]), sum(float(each[c]) for each in others)) for c in shape.numeric if c and row[c].strip()]
    except ValueError:
        return False
    return len(sums) > 1 and all(total and math.isclose(said, total, rel_tol=1e-6) for said, total in sums)


def _is_mostly_data(row: Row, shape: Shape) -> bool:
    return shape.is_data(row) or (len(row) >= shape.width and 2 * shape.count(row, Cell.VALUE) > len(shape.numeric))


def _is_note(row: Row, shape: Shape) -> bool:
    if classify(row[0]) is not Cell.WORD:
        return False
    if _NOTE.match(row[0]) or (is_comment(row) and not shape.is_data(row)):
        return True
    if len(row) == shape.width:
        return 0 in shape.numeric and not any(cell.strip() for cell in row[1:])
    return 0 in shape.numeric or not shape.count(row, Cell.VALUE)
