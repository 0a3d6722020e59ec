"""Rows that are totals or statistics of other rows.

A row is dropped only if its label claims it and its numbers bear that out beyond coincidence. A label alone is data:
Total is a company, and Min a name. Where the numbers say less than that, or only they say it, the user is asked.
"""

import warnings
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from linreg_core.arrays import Floats, Ints, Mask
from linreg_core.data.ambiguity import Ambiguity, Reading
from linreg_core.data.cleaning.coincidence import Match, Runs, Table, log_choices
from linreg_core.data.cleaning.spelling import Cell, classify
from linreg_core.data.cleaning.total_labels import Claim, claim_of, claims_in
from linreg_core.data.column import Column
from linreg_core.data.dataset import MOST_LABEL_COLUMNS, PREVIEW_ROWS, Dataset, Exclusion
from linreg_core.progress import report
from linreg_core.text import shorten

REASON = "a total or statistic of other rows"
# Chances of coincidence, below which a row is dropped or asked about.
DROP_BELOW = 1e-4
ASK_BELOW = 0.01
ASK_BELOW_WITH_NO_CLAIM = 0.002
AGREES_BELOW = 0.25
# What a chance is multiplied by, for where a row stands.
AT_THE_FOOT = AMONG_TOTALS = 0.05
AT_AN_EDGE = 0.2
ALONE_IN_MID_TABLE = 30

MOST_COMPARED = 12  # columns, besides the model's
MOST_RETRIED = 60  # rows, and earlier places for their groups to start


class Found(NamedTuple):
    sure: Mask
    doubtful: Mask


def claiming_columns(dataset: Dataset) -> list[str]:
    """Those with a label that makes a claim, or a gap among labels, near either end of the table."""
    if dataset.options.keep_subtotals:
        return []
    edges = dataset.edge_cells()
    first = next(iter(_label_columns(dataset)), None)
    return [
        name
        for name in _label_columns(dataset)
        if any(claim_of(cell) not in (Claim.NONE, Claim.OTHER) for cell in set(edges[name]))
        or (name == first and 0 < edges[name].count("") < len(edges[name]) / 2)
    ]


def _label_columns(dataset: Dataset) -> list[str]:
    edges = dataset.edge_cells()
    return [
        name
        for name, cells in edges.items()
        if (name == dataset.names[0] and "" in cells) or any(classify(cell) is Cell.WORD for cell in cells)
    ][:MOST_LABEL_COLUMNS]


def find_totals(dataset: Dataset, used: list[str]) -> list[Exclusion]:
    """`used` are the model's columns. Of a large table, others are read only if these leave a question open."""
    if dataset.options.keep_subtotals:
        return []
    key = frozenset(used)
    if key not in dataset.totals:
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):  # of runs with no value
            dataset.totals[key] = _find(dataset, used)
    return dataset.totals[key]


def _find(dataset: Dataset, used: list[str]) -> list[Exclusion]:
    columns = list(dataset.columns(used).values())
    count, names = len(columns[0]), claiming_columns(dataset)
    is_small = count <= PREVIEW_ROWS
    has_outlier = any(_largest_if_sum(column.numbers) is not None for column in columns if column.kind == "number")
    names = _label_columns(dataset) if is_small or has_outlier else names
    if count < 3 or not (names or has_outlier):
        return []
    others = [name for name in dataset.names if name not in dataset.edge_cells()][:MOST_COMPARED]
    labels = [dataset.columns([*names, *others] if is_small else names)[name] for name in names]
    claims = claims_in(labels, count)
    commented = np.concatenate([np.zeros(0, int), *(each.rows for each in dataset.commented_rows() if not each.doubt)])
    found, compared = Found(*np.zeros((2, count), bool)), list[Column]()
    for more in [others] if is_small else [[], others]:
        wanted = {*used, *names, *more}
        loaded = dataset.columns(name for name in dataset.names if name in wanted).values()
        if compared := [column for column in loaded if column.kind == "number"]:
            numbers = [_without(column.numbers, commented) for column in compared]
            found = _search(numbers, labels, claims)
        if not 0 < np.count_nonzero((claims > Claim.BLANK) & ~found.sure) <= MOST_RETRIED:
            break
    if dataset.options.drop_subtotals:
        found = Found(found.sure | found.doubtful, np.zeros(count, bool))
    exclusions = [Exclusion(REASON, np.flatnonzero(found.sure))] if found.sure.any() else []
    if len(rows := np.flatnonzero(found.doubtful)):
        exclusions.append(Exclusion(REASON, rows, _question(dataset, [*labels, *compared], rows)))
    return exclusions


def _without(values: Floats, rows: Ints) -> Floats:
    if len(rows):
        values = values.copy()
        values[rows] = np.nan
    return values


def _search(numbers: list[Floats], labels: list[Column], claims: Ints) -> Found:
    found = Found(*np.zeros((2, len(claims)), bool))
    if claims.any():
        found = _ClaimSearch(Table(numbers), claims).found()
        numbers = [_without(values, np.flatnonzero(found.sure)) for values in numbers]
    has_labels = any(column.kind == "text" for column in labels)
    for rows in _half_of_all(numbers, labels, claims):
        chance = _chance_of_summing_the_rest(Table(numbers), rows, has_labels)
        is_claimed = (claims[rows] == Claim.SUM).all()
        if len(rows) > 1 and is_claimed:
            chance *= AMONG_TOTALS
        elif len(rows) == 1 and rows[0] in (0, len(claims) - 1):
            chance *= AT_AN_EDGE
        if is_claimed and chance < DROP_BELOW:
            found.sure[rows] = True
        elif chance < (ASK_BELOW if is_claimed else ASK_BELOW_WITH_NO_CLAIM):
            found.doubtful[rows] = True
    return Found(found.sure, found.doubtful & ~found.sure)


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
        if is_open.sum() > MOST_RETRIED:
            is_open &= (self._rows < 2) | (self._rows >= self._table.count - 10)
        for at in np.flatnonzero(is_open) if len(self._rows) > 1 else ():
            row = self._rows[at]
            # Only a sum has parts; and in a long table, the passes are bounded.
            reach = MOST_RETRIED * PREVIEW_ROWS // max(self._table.count, PREVIEW_ROWS)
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
        """A total of more rows than are shown sums nothing here, but it is at least their sum."""
        rows = self._rows[self._is_at_edge & (self._claims[self._rows] == Claim.SUM) & ~self._sure[self._rows]]
        if len(rows) and self._table.count - len(self._rows) >= 4:
            ratios = self._table.values[rows] / np.nansum(np.abs(self._table.without(self._claims > 0)), axis=0)
            ratios[np.isinf(ratios)] = np.nan
            self._doubtful[rows[(np.nanmin(ratios, axis=1) > 0.9) | (np.nanmax(ratios, axis=1) > 4)]] = True


def _largest_if_sum(values: Floats) -> int | None:
    total = values.sum()
    if np.isnan(total):
        total = (values := np.nan_to_num(values, posinf=0, neginf=0)).sum()
    row = int(values.argmax() if total > 0 else values.argmin())
    return row if _is_half(values[row], total) else None


def _is_half(part: Floats, whole: Floats) -> Mask:
    return np.abs(2 * part - whole) < 0.05 * np.abs(part)


def _half_of_all(numbers: list[Floats], labels: list[Column], claims: Ints) -> Iterator[Ints]:
    """Each row, and each label's rows, that hold half of some column's sum, and so may be the total of the rest."""
    for row in {_largest_if_sum(values) for values in numbers} - {None}:
        yield np.array([row])
    groupings = [(claims == Claim.SUM).astype(int)] if (claims == Claim.SUM).any() else []
    for column in labels if len(claims) <= PREVIEW_ROWS else ():
        cells, codes = column.words.to_pylist() if column.kind == "text" else [], dict[str, int]()
        grouping = [codes.setdefault(cell, len(codes)) for cell in cells]
        groupings += [np.array(grouping)] if 2 < len(codes) < len(cells) else []
    for grouping in groupings:
        sums = np.array([np.bincount(grouping, np.nan_to_num(values)) for values in numbers], float)
        for code in np.flatnonzero(_is_half(sums, sums.sum(axis=1, keepdims=True)).any(axis=0)):
            if 1 < len(rows := np.flatnonzero(grouping == code)) <= len(grouping) / 3:
                yield rows


def _chance_of_summing_the_rest(table: Table, rows: Ints, has_labels: bool) -> float:
    is_own = np.zeros(table.count, bool)
    is_own[rows] = True
    said = np.nansum(table.values[rows], axis=0, keepdims=True)
    runs = Runs(table.without(is_own), np.array([0]), np.array([table.count]))
    match = table.match(said, np.array([Claim.SUM]), runs, len(rows))
    is_sum = (match.columns & (np.abs(said - runs.total) < 0.05 * np.abs(said)) & (runs.terms >= 3))[0]
    # In 1, 2, 4, 8 … each row is nearly the sum of those before it. With no label at all, a row must stand far out.
    lead = np.abs(said[0]) / len(rows) / np.nanmax(np.abs(runs.values), axis=0)
    is_series = np.array([_largest_if_sum(values) is not None for values in runs.values.T])
    return float(match.chance[0]) if (is_sum & ~is_series & (has_labels | (lead >= 10))).any() else 1.0


def _question(dataset: Dataset, columns: list[Column], rows: Ints) -> Ambiguity:
    row, by_name = int(rows[0]), {column.name: column for column in columns}
    shown = [name for name in dataset.names if name in by_name]
    shown.sort(key=lambda name: by_name[name].kind != "text")
    cells = shorten(", ".join(filter(None, (by_name[name].cell(row) for name in shown))), 60)
    more, them = (f" There are {len(rows):,} such rows.", "them") if len(rows) > 1 else ("", "it")
    return Ambiguity(
        f"Row {row + 1:,} of {dataset.name}, “{cells}”, looks like a total or statistic of other rows.{more}",
        Reading("keep_subtotals", True, f"fit {them} as data"),
        Reading("drop_subtotals", True, f"leave {them} out"),
    )
