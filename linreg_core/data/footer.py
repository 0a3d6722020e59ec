"""Tells the notes and totals at the edge of a table from its rows of data, by their words."""

import re

from linreg_core.data.layout import Row, Shape, is_blank, is_comment
from linreg_core.data.spelling import Cell, classify

SUM_WORDS = "totals?|sums?|overall|[σ∑]|gesamt|summe|(?:gesamt)?ergebnis|totale|totaal|合计|总计|合計|小计|汇总|итого?"
MEAN_WORDS = "means?|averages?|avg|mittelwert|moyenne|promedio|平均值?"
MOST_STATISTICS = 20  # rows of them
_TOTAL = re.compile(rf"(?i)((grand|sub)[- ]?)?({SUM_WORDS}|{MEAN_WORDS}) ?(\(.*\))?:?")
_STATISTIC = re.compile(rf"(?i)({MEAN_WORDS}|median|st\w*\.? ?(dev|err)\w*|std|variance|slope|intercept)\W*")
# These may also be names (SD, Max), so they count only beside one of the above.
_MAYBE_STATISTIC = re.compile(
    r"(?i)\W*(s\.?[de]\.?m?|var\w*|min\w*|max\w*|range|count|n|mode|cv|rsd|iqr|q[13]|r[2²]?|[0-9.]+ ?%.*)\W*"
)
_NOTE = re.compile(r"(?i)\W*(sources?|notes?|注|资料来源|数据来源|来源|quelle)\s*[:：]")


def _label(row: Row) -> str:
    return next((cell.strip()[:40] for cell in row if cell.strip()), "")


def is_total(row: Row) -> bool:
    return bool(_TOTAL.fullmatch(_label(row)))


def count_footer_rows(rows: list[Row], shape: Shape) -> int:
    """How many of these last rows are notes, totals or blank."""
    end = len(rows)
    while end and shape.numeric:
        row = rows[end - 1]
        gap = next((at for at in reversed(range(end)) if is_blank(rows[at])), None)
        if is_blank(row) or _is_note(row, shape):
            end -= 1
        elif count := _count_statistics(rows[:end], has_totals_below=any(map(is_total, rows[end:]))):
            end -= count
        elif gap and not any(_is_mostly_data(each, shape) for each in rows[gap:end]):
            end = gap
        else:
            break
    return len(rows) - end


def _count_statistics(rows: list[Row], has_totals_below: bool) -> int:
    """The last rows, from one that is surely a statistic on, if those under it might be too."""
    labels = list(map(_label, rows))
    if _STATISTIC.fullmatch(labels[-1]) and labels[-1] in labels[:-1]:  # a rating of Average, say
        return 0
    if is_total(rows[-1]) or (has_totals_below and _MAYBE_STATISTIC.fullmatch(labels[-1])):
        return 1
    for start in reversed(range(max(len(rows) - MOST_STATISTICS, 1), len(rows))):
        label, below = labels[start], labels[start + 1 :]
        if classify(label) is Cell.VALUE and "%" not in label:
            break
        # Under a mean any new label is a statistic. Under a total it may be the next company in the alphabet.
        is_block = _STATISTIC.fullmatch(label) or (is_total(rows[start]) and not labels[start - 1])
        if is_block and not ({label, *below} - {""}) & set(labels[:start]):
            return len(rows) - start
        if is_total(rows[start]) and all(map(_MAYBE_STATISTIC.fullmatch, below)):
            return len(rows) - start
    return 0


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
