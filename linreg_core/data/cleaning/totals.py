"""Rows that are totals or statistics of other rows.

A row is dropped only if its label claims it and its numbers bear that out beyond coincidence. A label alone is data:
Total is a company, and Min a name. Where the numbers say less than that, or only they say it, the user is asked.
"""

import warnings

import numpy as np

from linreg_core.data.ambiguity import Ambiguity, Reading
from linreg_core.data.cleaning import unclaimed_sums
from linreg_core.data.cleaning.claim_search import (
    AMONG_TOTALS,
    ASK_BELOW,
    DROP_BELOW,
    MAX_RETRIED,
    Found,
    check_claims,
)
from linreg_core.data.cleaning.spelling import Cell, classify
from linreg_core.data.cleaning.total_labels import Claim, claim_of, claims_in
from linreg_core.data.column import Column
from linreg_core.data.dataset import MAX_LABEL_COLUMNS, Dataset, Exclusion
from linreg_core.support.arrays import Floats, Ints, Mask
from linreg_core.support.text import shorten

REASON = "a total or statistic of other rows"
ASK_BELOW_WITH_NO_CLAIM = 0.002
AT_AN_EDGE = 0.2  # what the chance is multiplied by for a first or last row
SMALL_ROWS = 5000  # up to which every label is searched, and not only those of columns that show a sign
SPREADSHEET_ROWS = 1 << 20  # the most that one holds, and so that anyone adds subtotals to by hand
LEADING_LABELS = 2  # columns, which are searched in such a table even without a sign
FEWEST_COUNTRIES = 50
MAX_COMPARED = 12  # columns, besides the model's


def claiming_columns(dataset: Dataset) -> list[str]:
    """The columns with a label such as Total, or a gap among labels, near either end of the table."""
    if dataset.options.keep_subtotals:
        return []
    edges, names = dataset.edge_cells(), _label_columns(dataset)
    return [
        name
        for name in names
        if any(claim_of(cell) not in (Claim.NONE, Claim.OTHER) for cell in set(edges[name]))
        or (name == names[0] and 0 < edges[name].count("") < len(edges[name]) / 2)
    ]


def _claiming_anywhere(dataset: Dataset, names: list[str], count: int) -> list[str]:
    columns = dataset.columns(names).values()
    return [each.name for each in columns if np.isin(claims_in([each], count), (Claim.SUM, Claim.MEAN)).any()]


def _label_columns(dataset: Dataset) -> list[str]:
    edges = dataset.edge_cells()
    return [
        name
        for name, cells in edges.items()
        if (name == dataset.names[0] and "" in cells) or any(classify(cell) is Cell.WORD for cell in cells)
    ][:MAX_LABEL_COLUMNS]


def find_totals(dataset: Dataset, used: list[str]) -> list[Exclusion]:
    """The rows of totals. Of a large table, only the model's columns, `used`, are read unless they leave doubt."""
    if dataset.options.keep_subtotals:
        return []
    key = frozenset(used)
    if key not in dataset.totals:
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):  # of runs with no value
            dataset.totals[key] = _find(dataset, used)
    return dataset.totals[key]


def case_rows(dataset: Dataset) -> Mask:
    """Which rows are neither totals nor commented out, whatever the model. It raises any doubt about one."""
    names = dataset.names[:MAX_COMPARED]
    is_case = np.ones(len(dataset.columns(names)[names[0]]), bool)
    for exclusion in [*dataset.commented_rows(), *find_totals(dataset, names)]:
        if exclusion.doubt:
            raise exclusion.doubt
        is_case[exclusion.rows] = False
    return is_case


def _find(dataset: Dataset, used: list[str]) -> list[Exclusion]:
    columns = list(dataset.columns(used).values())
    count = len(columns[0])
    if count < 3:
        return []
    is_small = count <= SMALL_ROWS
    has_outlier = any(unclaimed_sums.may_hold_a_sum(column) for column in columns if column.kind == "number")
    names = _label_columns(dataset) if is_small or has_outlier else claiming_columns(dataset)
    if not names and count <= SPREADSHEET_ROWS:
        names = _claiming_anywhere(dataset, _label_columns(dataset)[:LEADING_LABELS], count)
    if not (names or has_outlier):
        return []
    others = [name for name in dataset.names if name not in dataset.edge_cells()][:MAX_COMPARED]
    labels = list(dataset.columns([*names, *others] if is_small else names).values())[: len(names)]
    claims = claims_in(labels, count)
    commented = np.concatenate([np.zeros(0, int), *(each.rows for each in dataset.commented_rows() if not each.doubt)])
    found, compared = Found.nothing(count), list[Column]()
    for more in [others] if is_small else [[], others]:
        wanted = {*used, *names, *more} - {dataset.extra}  # which is in no sum that the file made
        loaded = dataset.columns(name for name in dataset.names if name in wanted).values()
        if compared := [column for column in loaded if column.kind == "number"]:
            numbers = [_without(column.numbers, commented) for column in compared]
            found = _search(numbers, labels, claims, dataset.ends_after_gap)
        if not 0 < np.count_nonzero(np.isin(claims, (Claim.SUM, Claim.MEAN)) & ~found.sure) <= MAX_RETRIED:
            break
    if found.doubtful[-1] and claims[-1] == Claim.SUM and _is_counted_listing(dataset, compared):
        found.sure[-1], found.doubtful[-1] = True, False
    if dataset.options.drop_subtotals:
        found = Found(found.sure | found.doubtful, np.zeros(count, bool))
    exclusions = [Exclusion(REASON, np.flatnonzero(found.sure))] if found.sure.any() else []
    if len(rows := np.flatnonzero(found.doubtful)):
        exclusions.append(Exclusion(REASON, rows, _question(dataset, [*labels, *compared], rows)))
    return exclusions


def _is_counted_listing(dataset: Dataset, columns: list[Column]) -> bool:
    """Whether it has no header and ends in the exact sums of the other rows, as `wc` and `du -c` print."""
    return dataset.options.header is False and all(each.numbers[:-1].sum() == each.numbers[-1] for each in columns)


def _without(values: Floats, rows: Ints) -> Floats:
    if len(rows):
        values = values.copy()
        values[rows] = np.nan
    return values


def _search(numbers: list[Floats], labels: list[Column], claims: Ints, ends_after_gap: bool) -> Found:
    is_world = claims == Claim.WORLD
    claims = np.where(is_world, Claim.NONE, claims)
    found = check_claims(numbers, claims)
    numbers = [_without(values, np.flatnonzero(found.sure)) for values in numbers]
    if labels and len(claims) <= SMALL_ROWS:
        rows, chance = unclaimed_sums.sums_of_neighbours(numbers)
        if chance < ASK_BELOW_WITH_NO_CLAIM:  # without these subtotals, a grand total may show
            found.doubtful[rows] = True
            numbers = [_without(values, rows) for values in numbers]
    for rows in unclaimed_sums.halves(numbers, _groupings(labels, np.where(found.sure, Claim.NONE, claims))):
        is_last, is_claimed = rows[0] == len(claims) - 1, (claims[rows] == Claim.SUM).all()
        chance = unclaimed_sums.chance_of_summing_the_rest(numbers, rows, bool(labels) or (ends_after_gap and is_last))
        if len(rows) > 1 and is_claimed:
            chance *= AMONG_TOTALS
        elif len(rows) == 1 and (is_last or rows[0] == 0):
            chance *= AT_AN_EDGE
        if is_claimed and chance < DROP_BELOW:
            found.sure[rows] = True
        elif chance < (ASK_BELOW if is_claimed else ASK_BELOW_WITH_NO_CLAIM):
            found.doubtful[rows] = True
    # Among countries and overlapping regions the world is no sum, but it is the largest.
    if is_world.any() and len(claims) >= FEWEST_COUNTRIES * is_world.sum():
        found.doubtful[is_world] |= any(is_world[np.nan_to_num(values).argmax()] for values in numbers)
    return Found(found.sure, found.doubtful & ~found.sure)


def _groupings(labels: list[Column], claims: Ints) -> list[Ints]:
    """Codes for each way in which labels repeat. One group may be the total of the others, year by year."""
    groupings: list[Ints] = [(claims == Claim.SUM).astype(int)] if (claims == Claim.SUM).sum() > 1 else []
    for column in labels if len(claims) <= SMALL_ROWS else ():
        cells, codes = column.words.to_pylist() if column.kind == "text" else [], dict[str, int]()
        grouping = [codes.setdefault(cell, len(codes)) for cell in cells]
        if 2 < len(codes) < len(cells):
            groupings.append(np.array(grouping))
    return groupings


def _question(dataset: Dataset, columns: list[Column], rows: Ints) -> Ambiguity:
    row, by_name = int(rows[0]), {column.name: column for column in columns}
    shown = [name for name in dataset.names if name in by_name]
    shown.sort(key=lambda name: by_name[name].kind != "text")
    cells = shorten(", ".join(filter(None, (by_name[name].cell(row) for name in shown))), 60)
    more, them = (f" There are {len(rows):,} such rows.", "them") if len(rows) > 1 else ("", "it")
    return Ambiguity(
        f"Row {row + 1:,} of {dataset.name}, “{cells}”, looks like a total or statistic of other rows.{more}",
        Reading("keep_subtotals", True, f"fit {them} as data"),
        Reading("drop_subtotals", True, f"leave {them} out", is_safest=True),
    )
