"""How likely it is that an ordinary row would match a statistic of other rows as closely as this one does.

In each column, that chance is the width of the miss (at least one step of the printed digits) over the spread of
ordinary values. The chances of the columns that match are multiplied.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from linreg_core.data.cleaning.total_labels import Claim
from linreg_core.support.arrays import Floats, Ints, Mask, sample_rows

MAX_MEDIANS = 2000
ALLOWED_MISS = (0.005, 0.02)  # the shares by which a total may miss its sum: always, and by rounding at most
COPIED_ROW = 0.05  # the chance that a row repeats its neighbour
_PEAK = 2.5  # √(2π): a normal density peaks at 1 / (2.5σ)


class Match(NamedTuple):
    chance: Floats  # for each row
    columns: Mask  # for each row, the columns that match


@dataclass(frozen=True, eq=False)
class Runs:
    """Statistics of ranges of rows, with a row for each range and a column for each of the table's."""

    values: Floats  # NaN where a row is skipped
    starts: Ints
    ends: Ints

    @cached_property
    def _distinct(self) -> tuple[Ints, Ints]:
        """The bounds of each different range, and which of them each range is."""
        bounds, which = np.unique(self.starts * len(self.values) + self.ends, return_inverse=True)
        return np.column_stack(np.divmod(bounds, len(self.values))).ravel(), which

    def _reduce(self, operation: np.ufunc, values: Floats | Mask) -> Floats:
        bounds, which = self._distinct
        reduced = np.column_stack([operation.reduceat(column, bounds, dtype=float)[::2] for column in values.T])
        return np.where((self.starts < self.ends)[:, None], reduced[which], np.nan)

    @cached_property
    def _is_filled(self) -> Mask:
        return ~np.isnan(self.values)

    @cached_property
    def _zero_filled(self) -> Floats:
        return np.where(self._is_filled, self.values, 0)

    @cached_property
    def count(self) -> Floats:
        return self._reduce(np.add, self._is_filled)

    @cached_property
    def terms(self) -> Floats:
        """The number of values that are not zero."""
        return self._reduce(np.add, self._zero_filled != 0)

    @cached_property
    def total(self) -> Floats:
        return self._reduce(np.add, self._zero_filled)

    @cached_property
    def squares(self) -> Floats:
        return self._reduce(np.add, self._zero_filled**2)

    @cached_property
    def sd(self) -> Floats:
        origin = np.fmin.reduce(self.values)  # or timestamps would lose every digit
        squares = self._reduce(np.add, ((self._zero_filled - origin) * self._is_filled) ** 2)
        squares -= (self.total - origin * self.count) ** 2 / self.count
        return np.asarray(np.sqrt(np.maximum(squares, 0) / (self.count - 1)))

    def statistic(self, claim: Claim, wanted: Mask) -> Floats:
        if claim is Claim.MEDIAN:
            medians = np.full(self.count.shape, np.nan)
            for at in np.flatnonzero(wanted & (self.starts < self.ends))[:MAX_MEDIANS]:
                medians[at] = np.nanmedian(self.values[self.starts[at] : self.ends[at]], axis=0)
            return medians
        if claim in (Claim.MIN, Claim.MAX):
            return self._reduce(np.fmin if claim is Claim.MIN else np.fmax, self.values)
        return self.sd if claim is Claim.SD else self.total / self.count


class Table:
    """The numeric columns, side by side."""

    def __init__(self, columns: list[Floats]) -> None:
        self.count = len(columns[0])
        self.values = np.full((self.count + 1, len(columns)), np.nan, order="F")  # one more row, for a range to end at
        for at, column in enumerate(columns):
            self.values[:-1, at] = np.where(np.isinf(column), np.nan, column)

    def without(self, skipped: Mask) -> Floats:
        values = self.values.copy(order="F")
        values[np.flatnonzero(skipped)] = np.nan
        return values

    def match(self, said: Floats, claims: Ints, runs: Runs, rows_each: int = 1) -> Match:
        """Compares each row of `said` with its run's statistic. Where it adds up several rows, `rows_each` says so."""
        sample = runs.values[sample_rows(self.count, 1000)]
        step, said_step = _common_step(sample), _last_digit(said)
        is_filled = np.abs(said) > 0
        is_sum = np.isin(claims, (Claim.SUM, Claim.BLANK))[:, None]

        miss = np.abs(said - runs.total)
        allowed = np.clip(step * (1 + np.sqrt(runs.count)) / 2, *(share * np.abs(said) for share in ALLOWED_MISS))
        # A sum of many rows is far beyond any one of them, which is itself unlikely.
        spread = np.fmax(np.abs(said) ** 3 / (runs.squares * rows_each), np.sqrt(runs.squares / runs.count))
        spread = np.fmin(spread, 3 * _own_share(sample) * np.sqrt(runs.squares))
        by_sum = np.where(is_sum & (miss <= allowed) & (runs.terms > 1), (2 * miss + step) / spread, np.nan)

        # A pivot table calls its means totals too.
        statistics = np.where(is_sum[:, 0] & (rows_each == 1), Claim.MEAN, claims)
        expected = np.full(said.shape, np.nan)
        for claim in {Claim(each) for each in np.unique(statistics)} - {Claim.SUM, Claim.BLANK, Claim.OTHER}:
            expected[statistics == claim] = runs.statistic(claim, statistics == claim)[statistics == claim]
        miss = np.abs(said - expected)
        grid = np.where(
            np.isin(statistics, (Claim.MEAN, Claim.SD))[:, None], np.fmin(step, said_step) / runs.count, step
        )
        spread = _PEAK * runs.sd * np.fmin(_own_share(sample - np.nanmean(sample, axis=0)), 1)
        is_near = miss <= 0.501 * said_step + 1e-9 * np.abs(said)
        by_statistic = np.where(is_near, (2 * miss + grid) / spread * np.where(is_sum, 10, 1), np.nan)

        chances = np.fmin(by_sum, by_statistic)
        matches = chances < 1
        matched, filled = matches.sum(axis=1), (is_filled | matches).sum(axis=1)
        chance = np.where(matches, chances, 1).prod(axis=1) * choices(filled, matched)
        # A row of totals may hold rates too, but a row of means holds nothing else.
        chance[~is_sum[:, 0] & (2 * (is_near & is_filled).sum(axis=1) <= is_filled.sum(axis=1))] = 1
        is_copy = is_sum[:, 0] & (runs.count.max(axis=1) == 1) & is_filled.any(axis=1)
        is_copy &= (np.isclose(said, runs.total, 1e-9, 0) | ~is_filled).all(axis=1)
        return Match(np.where(is_copy, COPIED_ROW, np.fmin(chance, 1)), np.where(is_copy[:, None], is_filled, matches))


def choices(count: Ints, chosen: Ints) -> Floats:
    """The binomial coefficient: with more tries, some match by chance."""
    return np.exp(log_choices(count, chosen))


def log_choices(count: Ints, chosen: Ints) -> Floats:
    log_factorials = np.append(0, np.cumsum(np.log(np.arange(1, np.max(count) + 1))))
    return np.asarray(log_factorials[count] - log_factorials[chosen] - log_factorials[count - chosen])


def _last_digit(values: Floats) -> Floats:
    """The place of each value's last digit, from 1 down."""
    places = np.full(values.shape, 1e-9)
    for place in 10.0 ** np.arange(-8, 1):
        places[np.abs(values / place - np.round(values / place)) < 1e-5] = place
    return places


def _common_step(values: Floats) -> Floats:
    """Each column's resolution: 0.1 for 4.1 and 5.7, and 10 for 20 and 50."""
    place = np.where(np.isnan(values), 1, _last_digit(values)).min(axis=0)
    whole = np.round(np.nan_to_num(values / place).clip(-1e18, 1e18)).astype(np.int64)
    return np.asarray(place * np.maximum(np.gcd.reduce(whole, axis=0), 1))


def _own_share(values: Floats) -> Floats:
    """A column that is nearly a multiple of an earlier one matches whenever that one does.

    For such a column, this is the share of its length that is its own. For the others it is infinite.
    """
    values = np.nan_to_num(values)
    unit = np.nan_to_num(values / np.linalg.norm(values, axis=0))
    share = np.sqrt(np.maximum(1 - (np.triu(unit.T @ unit, 1) ** 2).max(axis=0), 0))
    return np.where(share < 0.1, share, np.inf)
