"""Checks each label that claims a total or a statistic against the numbers of the rows around it."""

from typing import NamedTuple

import numpy as np

from linreg_core.data.cleaning.coincidence import Match, Runs, Table, log_choices
from linreg_core.data.cleaning.total_labels import Claim
from linreg_core.data.dataset import PREVIEW_ROWS
from linreg_core.support.arrays import Floats, Ints, Mask
from linreg_core.support.progress import report

# Chances of coincidence, below which a row is dropped or asked about.
DROP_BELOW = 1e-4
ASK_BELOW = 0.01
AGREES_BELOW = 0.25
# What a chance is multiplied by, for where a row stands.
AT_THE_FOOT = AMONG_TOTALS = 0.05
ALONE_IN_MID_TABLE = 30

MAX_TRIED = 200  # rows with a common label
MAX_RETRIED = 60  # rows, and earlier places for their groups to start


class Found(NamedTuple):
    sure: Mask
    doubtful: Mask

    @classmethod
    def nothing(cls, count: int) -> "Found":
        return cls(*np.zeros((2, count), bool))


def check_claims(numbers: list[Floats], claims: Ints) -> Found:
    if _is_checkable(claims).any():
        claims = _worth_checking(numbers, claims)
    return _ClaimSearch(Table(numbers), claims).found() if _is_checkable(claims).any() else Found.nothing(len(claims))


def _is_checkable(claims: Ints) -> Mask:
    return np.asarray((claims != Claim.NONE) & (claims != Claim.OTHER))


def _worth_checking(numbers: list[Floats], claims: Ints) -> Ints:
    """A label that is common, and is no total in its first rows, is a total only at an end of the table."""
    for claim in np.flatnonzero(np.bincount(claims)[1:] > 2 * MAX_TRIED) + 1:
        rows = np.flatnonzero(claims == claim)
        first = slice(rows[MAX_TRIED])
        trial = _ClaimSearch(Table([values[first] for values in numbers]), claims[first]).found()
        if not trial.sure[rows[:MAX_TRIED]].any():
            claims = claims.copy()
            claims[rows[(rows > 0) & (rows < len(claims) - 1)]] = Claim.NONE
    return claims


class _ClaimSearch:
    """Checks each claim against the rows above it, those below it, and the whole table."""

    def __init__(self, table: Table, claims: Ints) -> None:
        self._table, self._claims = table, claims
        self._rows = np.flatnonzero(claims)
        # Claims that follow each other are a block, and speak of the same rows.
        is_first = np.diff(self._rows, prepend=-2) > 1
        self._block = np.cumsum(is_first) - 1
        self._starts, self._ends = self._rows[is_first], self._rows[np.append(is_first[1:], True)] + 1
        self._is_at_foot = self._ends[self._block] == table.count
        self._is_at_edge = self._is_at_foot | (self._starts[self._block] == 0)
        is_sum = claims[self._rows] == Claim.SUM
        self._weights = np.select(
            [self._is_at_foot & is_sum, self._is_at_foot | (self._is_at_edge & is_sum)],
            [AT_THE_FOOT, 1],
            ALONE_IN_MID_TABLE,
        )
        self._sure, self._doubtful, self._counted = np.zeros((3, table.count), bool)

    def found(self) -> Found:
        count, block, claims = self._table.count, self._block, self._claims[self._rows]
        has_sum_or_mean = np.bincount(block, np.isin(claims, (Claim.SUM, Claim.MEAN)))[block] > 0
        is_checked = (claims <= Claim.MEAN) | ((claims < Claim.OTHER) & (self._is_at_edge | has_sum_or_mean))
        above = np.append(0, self._ends)[block], self._starts[block]
        below = self._ends[block], np.append(self._starts[1:], count)[block]
        whole = np.zeros_like(block), np.full_like(block, count)
        match, _ = self._best(self._rows, [above, below, whole], skipped=self._claims > 0)
        for family in (claims == Claim.BLANK, is_checked & (claims != Claim.BLANK)):
            self._judge(family, match)
        self._retry(is_checked)
        if self._sure.any():
            is_open = is_checked & ~(self._sure | self._counted)[self._rows] & (claims != Claim.BLANK)
            self._decide(self._rows[is_open], match.chance[is_open] * is_open.sum() * AMONG_TOTALS)
        self._add_statistics_beside()
        self._ask_about_giants()
        return Found(self._sure, self._doubtful)

    def _best(self, rows: Ints, ranges: list[tuple[Ints, Ints]], skipped: Mask) -> tuple[Match, Ints]:
        """Each row's best match among its ranges, and which that is."""
        report("Checking totals", 0.5)
        starts, ends = (np.concatenate(side) for side in zip(*ranges, strict=True))
        tried = np.tile(rows, len(ranges))
        runs = Runs(self._table.without(skipped), starts, ends)
        match = self._table.match(self._table.values[tried], self._claims[tried], runs)
        best = match.chance.reshape(len(ranges), -1).argmin(axis=0)
        at = best * len(rows) + np.arange(len(rows))
        return Match(match.chance[at], match.columns[at]), best

    def _judge(self, family: Mask, match: Match) -> None:
        """Small groups prove little one by one. They count together if most agree, and in the same columns."""
        alone = match.chance * self._weights * np.where(self._is_at_foot, 1, family.sum())
        agrees = family & (match.chance < AGREES_BELOW)
        usual_columns = 2 * match.columns[agrees].sum(axis=0) > agrees.sum()
        is_empty = np.isnan(self._table.values[self._rows])
        agrees &= (match.columns | is_empty | ~usual_columns).all(axis=1)
        if agrees.sum() > 1 and 2 * agrees.sum() > family.sum():
            together = np.exp(np.log(match.chance[agrees]).sum() + log_choices(family.sum(), agrees.sum()))
            together *= AT_THE_FOOT if self._is_at_foot[agrees].any() else 1
            alone = np.where(agrees, np.fmin(alone, together), alone)
        self._decide(self._rows[family], alone[family])

    def _decide(self, rows: Ints, chance: Floats) -> None:
        self._sure[rows[chance < DROP_BELOW]] = True
        self._doubtful[rows[chance < ASK_BELOW]] = True

    def _retry(self, is_checked: Mask) -> None:
        """A group may reach back over totals of its own parts, and over rows whose labels only sound like totals."""
        is_open = is_checked & ~self._sure[self._rows]
        if is_open.sum() > MAX_RETRIED:
            is_open &= (self._rows < 2) | (self._rows >= self._table.count - 10)
        for at in np.flatnonzero(is_open) if len(self._rows) > 1 else ():
            row = self._rows[at]
            # Only a sum has parts; and in a long table, the passes are bounded.
            reach = MAX_RETRIED * PREVIEW_ROWS // max(self._table.count, PREVIEW_ROWS)
            starts = [0, *(self._rows[max(at - reach, 0) : at] + 1)]
            ranges = [(start, row) for start in starts if start < row - 1] or [(row + 1, self._table.count)]
            match, best = self._best(np.array([row]), [(np.array([a]), np.array([b])) for a, b in ranges], self._sure)
            weight = AMONG_TOTALS if self._sure.any() else self._weights[at]
            chance = match.chance * len(ranges) * is_open.sum() * weight
            self._decide(np.array([row]), chance)
            self._counted[slice(*ranges[best[0]])] |= chance[0] < ASK_BELOW

    def _add_statistics_beside(self) -> None:
        """The rest of a block of statistics goes with it, unless a total counted them as rows."""
        is_named = (self._claims[self._rows] >= Claim.MEAN) & ~self._counted[self._rows]
        for marked in (self._sure, self._doubtful):
            marked[self._rows[is_named & (np.bincount(self._block, marked[self._rows])[self._block] > 0)]] = True

    def _ask_about_giants(self) -> None:
        """Asks about a Total far beyond every row that is not their sum: it may count rows that the file omits."""
        rows = self._rows[self._is_at_edge & (self._claims[self._rows] == Claim.SUM) & ~self._sure[self._rows]]
        if len(rows) and self._table.count - len(self._rows) >= 4:
            others = np.abs(self._table.without(self._claims > 0))
            least = np.fmax(0.6 * np.nansum(others, axis=0), 2 * np.nanmax(others, axis=0))
            ratios = self._table.values[rows] / np.where(least > 0, least, np.nan)
            self._doubtful[rows[(np.nanmin(ratios, axis=1) > 1) | (np.nanmax(ratios, axis=1) > 5)]] = True
