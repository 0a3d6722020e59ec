"""Labels that claim that their row sums up others, such as East Total or Std. Dev."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from linreg_core.arrays import Ints
from linreg_core.data import arrow
from linreg_core.data.cells import matches
from linreg_core.data.column import Column
from linreg_core.data.dataset import Dataset
from linreg_core.data.layout import Row

Claim = Callable[..., Any]  # the statistic of other rows that a label says its row holds
_SUM = (
    "(?:grand|sub|sous|sotto|zwischen|gesamt)?[- ]?"
    "(?:totals?|totale|totaal|sums?|summe|ergebnis|all|overall|[σ∑]|合计|总计|合計|小计|汇总|итого?)"
)
_MEAN = "(?:means?|averages?|avg|mittelwert|moyenne|promedio|平均值?)"
_DEVIATION = r"(?:s\.?d|st(?:d|andard)?\.? ?dev(?:iation)?|std)"
_OTHER = (
    r"(?:s\.?e\.?m?|st(?:d|andard)?\.? ?err(?:or)?|var(?:iance)?|max(?:imum)?|range|count|n|mode|cv|rsd|iqr|q[13]"
    r"|skew(?:ness)?|kurtosis|slope|intercept|r[2²]?|[0-9.]+ ?%.*)"
)


def _alone(word: str) -> str:
    return rf"(?i)^\W*{word}\W*$"


def _with_a_name(word: str) -> str:
    """Spreadsheets put the group's name before the word or after it, by language: East Total, Total Est."""
    return rf"(?i)^\s*(?:{word}(?:[-_ :(].*)?|.*[-_ (]{word}[:)]?)\s*$"


# What a label claims of its row. These can be checked; _OTHER counts only beside a row that has been.
_CLAIMS: dict[str, Claim] = {
    _with_a_name(_SUM): np.nansum,
    _with_a_name(_MEAN): np.nanmean,
    _alone("median"): np.nanmedian,
    _alone("min(?:imum)?"): np.nanmin,
    _alone(_DEVIATION): lambda values: np.nanstd(values, ddof=1),
}
_STATISTIC = _alone(f"(?:{_OTHER}|{_DEVIATION}|{_MEAN}|median|min(?:imum)?)")
_CLAIM = "(?i)" + "|".join(pattern.removeprefix("(?i)") for pattern in _CLAIMS)
MOST_LABEL_COLUMNS = 4  # from the left
FOOT_ROWS = 4


def labelling_columns(rows: list[Row], names: list[str], numeric: Iterable[int]) -> list[str]:
    """Where these rows, from the two ends of a table, have a label that makes a claim, or a gap among labels."""
    cells = [pair for row in rows for pair in zip(names[:MOST_LABEL_COLUMNS], row, strict=False)]
    claims = [name for name, cell in set(cells) if len(cell) < 100 and re.match(_CLAIM, cell)]
    gaps = sum(not row[0].strip() for row in rows if any(row))
    claims += names[:1] * (0 not in numeric and 0 < gaps < len(rows) / 2)
    return [name for name in names if name in claims]


@lru_cache(maxsize=1024)
def claim_of(label: str) -> Claim | None:
    return next((statistic for pattern, statistic in _CLAIMS.items() if re.match(pattern, label)), None)


@dataclass(frozen=True, eq=False)
class Labels:
    """A table's label columns, each searched once."""

    columns: list[Column]
    claimed: list[Ints]  # for each column, the rows whose label makes a claim
    statistics: set[int]  # the rows that are named for a statistic
    bare: list[int]  # the rows with no label

    @classmethod
    def of(cls, dataset: Dataset) -> "Labels":
        columns = list(dataset.columns(dataset.total_labels or ()).values())
        statistics = {int(row) for column in columns for row in _rows_matching(column, _STATISTIC)}
        # Under row numbers, the 25%, 50% and 75% of pandas' describe() are read as numbers.
        quartiles = [row for row in statistics if row + 4 in statistics and columns[0].cell(row) == "min"]
        statistics |= {row + step for row in quartiles for step in (1, 2, 3)}
        has_text = columns and columns[0].kind == "text"
        bare = np.flatnonzero(arrow.nulls_in(columns[0].words)).tolist() if has_text else []
        return cls(columns, [_rows_matching(column, _CLAIM) for column in columns], statistics, bare)

    def at(self, row: int) -> str:
        """The row's label that makes a claim, if any."""
        return next((cell for column in self.columns if claim_of(cell := column.cell(row))), "")

    def last_claims(self) -> list[tuple[int, str]]:
        """Each row at the foot of the table whose label makes a claim, unless such labels are common in it."""
        for column, rows in zip(self.columns, self.claimed, strict=True):
            if 0 < len(rows) <= min(FOOT_ROWS, len(column) / 3):
                return [(row, column.cell(row)) for row in rows[rows >= len(column) - FOOT_ROWS].tolist()]
        return []


def _rows_matching(column: Column, pattern: str) -> Ints:
    if column.words is None or not len(column.words):
        return np.zeros(0, np.int64)
    found = np.concatenate([matches(chunk, pattern) for chunk in column.words.chunks])
    return np.flatnonzero(found) if column.kind == "text" else column.stray_rows[found]
