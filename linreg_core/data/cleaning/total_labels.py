"""Labels that claim that their row is a total or a statistic of others, such as East Total or Std. Dev."""

import re
from enum import IntEnum
from functools import lru_cache

import numpy as np

from linreg_core.arrays import Ints, Mask
from linreg_core.data import arrow
from linreg_core.data.column import Column
from linreg_core.data.dataset import PREVIEW_ROWS


class Claim(IntEnum):
    NONE = 0
    BLANK = 1  # the row has no label, where others have
    SUM = 2
    MEAN = 3
    MEDIAN = 4
    MIN = 5
    MAX = 6
    SD = 7
    OTHER = 8  # a statistic that is not checked


def _alone(words: str) -> str:
    return rf"^\W*(?:{words})\W*$"


def _with_a_name(words: str) -> str:
    """Spreadsheets put the group's name before the word or after it, by language: East Total, Total Est."""
    return rf"^\s*(?:(?:{words})(?:[-_ :(].*)?|.*[-_ (](?:{words})[:)]?)\s*$"


# Each pattern means the same to Python and to Arrow.
_PATTERNS = {
    Claim.SUM: _with_a_name(
        "(?:grand|sub|sous|sotto|zwischen|gesamt)?[- ]?(?:totals?|totale|totaal|sums?|summe|suma|somme|ergebnis)"
        "|all|overall|gesamt|insgesamt|[σ∑]|合计|总计|合計|小计|汇总|итого?|всего"
    ),
    Claim.MEAN: _with_a_name("means?|averages?|avg|mittelwert|durchschnitt|moyenne|promedio|平均值?"),
    Claim.MEDIAN: _alone("median"),
    Claim.MIN: _alone("min(?:imum)?"),
    Claim.MAX: _alone("max(?:imum)?"),
    Claim.SD: _alone(r"s\.?d|st(?:d|andard)?\.? ?dev(?:iation)?|std"),
    Claim.OTHER: _alone(
        r"s\.?e\.?m?|st(?:d|andard)?\.? ?err(?:or)?|var(?:iance)?|range|count|n|mode|cv|rsd|iqr|q[13]"
        r"|skew(?:ness)?|kurtosis|slope|intercept|r[2²]?|[0-9.]+ ?%.*"
    ),
}
_ANY = "(?i)" + "|".join(_PATTERNS.values())
_matches_any = re.compile(_ANY).match


@lru_cache(maxsize=1 << 12)
def claim_of(label: str) -> Claim:
    if len(label) > 100 or not _matches_any(label):
        return Claim.NONE
    return next(claim for claim, pattern in _PATTERNS.items() if re.match(f"(?i){pattern}", label))


def claims_in(columns: list[Column], count: int) -> Ints:
    """The claim of each row, by the first of these columns that makes one."""
    claims = np.zeros(count, np.int8)
    texts = [column for column in columns if column.kind == "text"]
    if blanks := [_is_blank(column) for column in texts or columns[:1]]:
        claims[np.all(blanks, axis=0)] = Claim.BLANK
    for column in reversed(columns):
        for row, label in _claiming(column):
            claims[row] = claim_of(label) or claims[row]
    return claims


def _is_blank(column: Column) -> Mask:
    return arrow.nulls_in(column.words) if column.kind == "text" else np.isnan(column.numbers)


def _claiming(column: Column) -> list[tuple[int, str]]:
    """At least the rows whose label makes a claim. In a column of numbers, the stray words are the labels."""
    if column.words is None:
        return []
    words = column.words
    rows = np.arange(len(words)) if column.kind == "text" else column.stray_rows
    if len(words) > PREVIEW_ROWS:
        import pyarrow.compute as pc

        found = pc.match_substring_regex(words, _ANY)
        words, rows = words.filter(found), rows[np.concatenate([*map(arrow.to_mask, found.chunks)])]
    labels = words.to_pylist()
    claiming = {label for label in set(labels) if label and claim_of(label)}
    return (
        [(row, label) for row, label in zip(rows.tolist(), labels, strict=True) if label in claiming]
        if claiming
        else []
    )
