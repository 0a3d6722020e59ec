"""Rows that sum up other rows. A label only raises the question, since Total is a company and Median a nerve."""

import warnings
from itertools import islice
from typing import NamedTuple

import numpy as np

from linreg_core.arrays import Floats, Ints, Mask
from linreg_core.data.claims import Claim, Labels, claim_of
from linreg_core.data.dataset import Dataset
from linreg_core.progress import report

MOST_COMPARED = 12  # columns
ENOUGH_TO_TELL = 30  # totals
MOST_FAILURES = 20  # past this many, and more than the successes, the labels are only labels


class Totals(NamedTuple):
    rows: Ints
    is_level: bool = False  # Total stands as one group among others, as in official statistics, and may be wanted
    label: str = ""  # of the first of them


def find_totals(dataset: Dataset, labels: Labels, used: list[str]) -> Totals | None:
    """`used` are the model's columns. In a large file others are read only once one of these shows a total."""
    if dataset.total_labels is None:
        return None
    more = [*used, *dataset.names[:MOST_COMPARED]]
    for names in [more] if labels.columns and not dataset.load_top else [used, more]:
        columns = [column.numbers for column in dataset.columns(names).values() if column.kind == "number"]
        rows = _Search(columns, labels, 1 if names is used else 2).rows() if columns else []
        if not rows:
            return None
    column = next((column for column in labels.columns if claim_of(column.cell(rows[0]))), None)
    if column is None:
        return Totals(np.array(rows))
    label, before = column.cell(rows[0]), dataset.columns(dataset.names[: dataset.names.index(column.name)])
    is_repeated = len(rows) > 1 and column.cell(rows[-1]) == label and "sub" not in label.lower()
    is_level = column.name in used or any(not each.missing[rows].any() for each in before.values())
    return Totals(np.array(rows), is_repeated and is_level, label)


class _Search:
    """Goes down the table, checking each claim against the rows beside it."""

    def __init__(self, columns: list[Floats], labels: Labels, needed: int) -> None:
        self._columns, self._labels, self._needed = columns, labels, needed  # of cells that must agree
        self._statistics = labels.statistics
        self._count = len(columns[0])

    def rows(self) -> list[int]:
        claimed = sorted({int(row) for rows in self._labels.claimed for row in rows})
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):  # of runs with no value
            found = set(self._proven(claimed, least=1)) or set(self._proven(self._labels.bare, least=2))
            for row in sorted(found):
                for step in (1, -1):
                    beside = row + step
                    while beside in self._statistics and beside not in found:
                        found.add(beside)
                        beside += step
            if not found and self._ends_in_sums():
                found.add(self._count - 1)
        return sorted(found)

    def _proven(self, candidates: list[int], least: int) -> list[int]:
        """Chance makes a few rows agree, so most must, and in the same column."""
        agreed: dict[int, Mask] = {}
        failures = after_total = 0
        only: int | None = None  # the column to go by, once that is plain
        for at, row in enumerate(candidates):
            report("Checking subtotals", at / len(candidates))
            end = row
            while end - 1 in self._statistics and end - 1 not in agreed:
                end -= 1
            after_last = candidates[at - 1] + 1 if at else 0
            below = (row + 1, candidates[at + 1] if at + 1 < len(candidates) else self._count)
            runs = dict.fromkeys([*((self._past_statistics(start), end) for start in (after_total, after_last)), below])
            claim = claim_of(self._labels.at(row))
            trials = (self._agree(row, claim, run, only) for run in runs)
            matches = next((each for each in trials if each.any()), None)
            matches = self._sums_totals(row, agreed) if matches is None else matches
            if matches.any():
                agreed[row], after_total = matches, row + 1
                only = int(np.sum(list(agreed.values()), axis=0).argmax()) if len(agreed) == ENOUGH_TO_TELL else only
            elif row not in self._statistics or row - 1 not in agreed:
                failures += 1
            if failures > max(MOST_FAILURES, len(agreed)):
                return []
            after_total = after_total if row - after_total < 1 << 20 else row + 1  # bounds the work
        if len(agreed) < max(least, failures):
            return []
        votes = np.sum(list(agreed.values()), axis=0)
        is_sure = votes.sum() >= self._needed or any("sub" in self._labels.at(row).lower() for row in agreed)
        return [row for row, matches in agreed.items() if is_sure and (2 * votes[matches] >= votes.max()).any()]

    def _past_statistics(self, row: int) -> int:
        while row and row in self._statistics:
            row += 1
        return row

    def _agree(self, row: int, claim: Claim | None, rows: tuple[int, int], only: int | None) -> Mask:
        """For each column, whether the row holds what its label claims of these rows."""

        def agrees(values: Floats) -> bool:
            said, run = values[row], values[slice(*rows)]
            if not (np.isfinite(said) and said and len(run) > (claim is not np.nansum)):
                return False
            if claim in (None, np.nansum):
                # Printed figures are rounded. A pivot table calls its means totals too, but leaves them their digits.
                is_sum = abs(said - np.nansum(run)) <= (0.005 if claim and len(run) > 1 else 1e-6) * abs(said)
                return bool(is_sum or (claim and abs(said - np.nanmean(run)) < 0.001 * np.nanstd(run)))
            assert claim is not None
            return bool(abs(said - claim(run)) < min(_half_last_digit(said), 0.15 * np.nanstd(run)))

        if rows[1] - rows[0] == 1:  # neighbours often share a year or an id, so a group of one must share everything
            filled = [agrees(values) for values in self._columns if np.nan_to_num(values[row])]
            return np.full(len(self._columns), bool(filled) and all(filled))
        return np.array([only in (None, at) and agrees(values) for at, values in enumerate(self._columns)])

    def _sums_totals(self, row: int, agreed: dict[int, Mask]) -> Mask:
        """A total of subtotals comes straight after the last of them."""
        earlier = list(islice(reversed(agreed), 1000)) if row - 1 in agreed else []
        return np.array([np.isclose(np.nancumsum(c[earlier]), c[row], 1e-6, 0).any() for c in self._columns])

    def _ends_in_sums(self) -> bool:
        """Under any label. A short series such as 50, 100, 150, 200, 500 can do that, so then every column must."""

        def is_sum(values: Floats) -> bool:
            if len(values) > 1000 and abs(values[-1]) < 3 * np.nanmean(np.abs(values[-100:-1])):  # spares the pass
                return False
            return bool(np.isclose(values[-1], np.nansum(values[:-1]), 1e-3 if len(values) > 6 else 1e-6, 0))

        filled = [values for values in self._columns if np.nan_to_num(values[-1])]
        # In 1, 2, 4, 8 … every row is nearly the sum of those before it.
        count = sum(is_sum(values) and not np.isclose(values[-2], np.nansum(values[:-2]), 0.1) for values in filled)
        return count >= self._needed and (self._count > 6 or (self._count > 4 and count == len(filled)))


def _half_last_digit(value: float) -> float:
    decimals = len(np.format_float_positional(float(f"{value:.9g}"), trim="-").partition(".")[2])
    return 0.501 * 10.0**-decimals + 1e-9 * abs(value)
