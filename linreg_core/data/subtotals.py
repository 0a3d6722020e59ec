"""Rows that add up the rows beside them. A label alone proves nothing: Total is also a company."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from linreg_core.arrays import Floats, Ints
from linreg_core.data import arrow
from linreg_core.data.column import Column
from linreg_core.data.dataset import Dataset
from linreg_core.data.footer import MEAN_WORDS, SUM_WORDS
from linreg_core.data.layout import Row

# Spreadsheets put the group's name before the word or after it, by language: East Total, Total Est.
_WORD = f"(?:(?:grand|sub|sous|sotto|zwischen)[- ]?)?(?:{SUM_WORDS}|{MEAN_WORDS})"
_LABEL = rf"(?i)^\s*(?:{_WORD}(?:[ :(].*)?|.*[ -]{_WORD}:?)\s*$"
MOST_LABEL_COLUMNS = 4  # from the left
MOST_COMPARED = 12  # columns


class Subtotals(NamedTuple):
    rows: Ints
    column: str  # that labels them
    is_level: bool  # Total stands as one group among others, as in official statistics, and may well be wanted


def labelling_columns(rows: Iterable[Row], names: list[str]) -> list[str]:
    """Where these rows, from the two ends of a table, have a label like a subtotal's."""
    cells = (pair for row in rows for pair in zip(names[:MOST_LABEL_COLUMNS], row, strict=False))
    return list(dict.fromkeys(name for name, cell in cells if len(cell) < 100 and re.match(_LABEL, cell)))


def find_subtotals(dataset: Dataset, used: Iterable[str]) -> Subtotals | None:
    """`used` are the model's columns, which are likely to be among those that add up."""
    labelled = {name: _labelled_rows(column) for name, column in dataset.columns(dataset.total_labels).items()}
    if not any(map(len, labelled.values())):
        return None
    rows, name = np.unique(np.concatenate(list(labelled.values()))), max(labelled, key=lambda n: len(labelled[n]))
    columns = dataset.columns([*used, *dataset.names[:MOST_COMPARED]])
    label = columns[name].cell(int(labelled[name][0]))
    are_means = bool(re.search(f"(?i){MEAN_WORDS}", label))
    matches = [_add_up(column.numbers, rows, are_means) for column in columns.values() if column.kind == "number"]
    # One match may be chance, unless the label can mean nothing else.
    needed = 1 if re.search("(?i)sub-? ?total", label) else 2
    if sum(matches) < needed:
        return None
    before = dataset.columns(dataset.names[: dataset.names.index(name)]).values()
    is_bare = bool(re.fullmatch(f"(?i){SUM_WORDS}|{MEAN_WORDS}", label))
    return Subtotals(rows, name, is_bare and any(not column.missing[rows].any() for column in before))


def ends_in_sums(columns: Iterable[Column]) -> bool:
    """Whatever its label: whether the last row holds exactly the sums of two columns or more."""

    def is_sum(values: Floats) -> bool:
        with np.errstate(all="ignore"):
            return bool(np.isclose(values[-1], np.nansum(values[:-1]), rtol=1e-9, atol=0))

    filled = [c.numbers for c in columns if c.kind == "number" and len(c) > 3 and np.nan_to_num(c.numbers[-1])]
    # In 1, 1, 2, 4, 8 every row is such a sum.
    return 2 * sum(is_sum(values) and not is_sum(values[:-1]) for values in filled) > max(len(filled), 2)


def _labelled_rows(column: Column) -> Ints:
    import pyarrow.compute as pc

    if column.words is None or not len(column.words):
        return np.zeros(0, np.int64)
    found = np.concatenate([arrow.to_mask(pc.match_substring_regex(chunk, _LABEL)) for chunk in column.words.chunks])
    return np.flatnonzero(found) if column.kind == "text" else column.stray_rows[found]


def _add_up(values: Floats, rows: Ints, are_means: bool) -> int:
    """How many of the rows total the run above them, or else the run below; 0 unless most that can be tested do."""
    present = np.isfinite(values)
    present[rows] = False
    run_of, said = np.searchsorted(rows, np.flatnonzero(present)), values[rows]
    with np.errstate(all="ignore"):
        counts = np.bincount(run_of, minlength=len(rows) + 1)
        sums = np.bincount(run_of, values[present], len(counts))
        means = sums / counts
        spreads = np.sqrt(np.bincount(run_of, np.square(values[present] - means[run_of]), len(counts)) / counts)
        best = 0
        for runs in (slice(None, -1), slice(1, None)):
            testable = (counts[runs] > 1) & np.isfinite(said) & (said != 0)
            # Printed figures are rounded. A pivot table calls its means totals too, but leaves them their digits.
            is_sum = np.abs(said - sums[runs]) <= 0.005 * np.abs(said)
            is_mean = np.abs(said - means[runs]) < (0.1 if are_means else 0.001) * spreads[runs]
            count = int((testable & (is_mean | (is_sum & (not are_means)))).sum())
            best = max(best, count * (2 * count > testable.sum()))
    return best
