"""Rows whose numbers are a sum of other rows, whatever their label says."""

from collections.abc import Iterator

import numpy as np

from linreg_core.data.cleaning.coincidence import Runs, Table
from linreg_core.data.cleaning.total_labels import Claim
from linreg_core.data.column import Column
from linreg_core.support.arrays import Floats, Ints, Mask
from linreg_core.support.span import Span

MAX_SEARCHED = 3  # columns, for sums of neighbouring rows
MAX_NEIGHBOURING = 2000  # such sums that are weighed
WORTH_WEIGHING = 0.05  # the chance of coincidence below which one of them counts
FAR_OUT = 10  # times any other row, which a sum must be where nothing else sets it apart
DWARFS = 30  # times the 99th percentile


def largest_if_sum(values: Floats) -> int | None:
    """The largest row, if it is about the sum of the rest."""
    largest, total = _largest_and_total(values, Span.of(values))
    return int((values == largest).argmax()) if _is_half(largest, total) else None


def may_hold_a_sum(column: Column) -> bool:
    """Whether the largest row is about the sum of the rest, or dwarfs nearly all of them as a subtotal would."""
    largest, total = _largest_and_total(column.numbers, column.span)
    sample = np.sort(np.abs(np.nan_to_num(column.numbers[:: len(column) // 1000 + 1])))
    return bool(_is_half(largest, total) or abs(largest) > DWARFS * sample[len(sample) * 99 // 100])


def _largest_and_total(values: Floats, span: Span) -> tuple[float, float]:
    if np.isnan(span.total):
        span = Span.of(np.nan_to_num(values, posinf=0, neginf=0))
    return span.high if span.total > 0 else span.low, span.total


def _is_half(part: Floats | float, whole: Floats | float) -> Mask:
    return np.abs(2 * part - whole) < 0.05 * np.abs(part)


def halves(numbers: list[Floats], groupings: list[Ints]) -> Iterator[Ints]:
    """Each row, and each group of rows, that holds half of some column's sum, and so may be the total of the rest."""
    for row in {largest_if_sum(values) for values in numbers} - {None}:
        yield np.array([row])
    for grouping in groupings:
        sums = np.array([np.bincount(grouping, np.nan_to_num(values)) for values in numbers], float)
        for code in np.flatnonzero(_is_half(sums, sums.sum(axis=1, keepdims=True)).any(axis=0)):
            if len(rows := np.flatnonzero(grouping == code)) > 1:
                yield rows


def chance_of_summing_the_rest(numbers: list[Floats], rows: Ints, is_set_apart: bool) -> float:
    """The chance that these rows sum the others by coincidence. `is_set_apart`: a label or a gap could mark them."""
    table = Table(numbers)
    is_own = np.zeros(table.count, bool)
    is_own[rows] = True
    said = np.nansum(table.values[rows], axis=0, keepdims=True)
    runs = Runs(table.without(is_own), np.array([0]), np.array([table.count]))
    match = table.match(said, np.array([Claim.SUM]), runs, len(rows))
    has_parts = runs.terms >= max(3, 2 * len(rows))
    is_sum = (match.columns & (np.abs(said - runs.total) < 0.05 * np.abs(said)) & has_parts)[0]
    # In 1, 2, 4, 8 … each row is nearly the sum of those before it.
    is_series = np.array([largest_if_sum(values) is not None for values in runs.values.T])
    lead = np.abs(said[0]) / len(rows) / np.nanmax(np.abs(runs.values), axis=0)
    return float(match.chance[0]) if (is_sum & ~is_series & (is_set_apart | (lead >= FAR_OUT))).any() else 1.0


def sums_of_neighbours(numbers: list[Floats]) -> tuple[Ints, float]:
    """Rows that are exactly the sum of the rows just above or below, in several columns; and the joint chance."""
    found = {run for values in numbers[:MAX_SEARCHED] for run in _runs_summed(values)}
    if len(numbers) < 2 or not found:
        return np.zeros(0, int), 1.0
    rows, starts, ends = np.array(sorted(found)[:MAX_NEIGHBOURING]).T
    table = Table(numbers)
    runs = Runs(table.values, starts, ends)
    is_exact = np.isclose(table.values[rows], runs.total, 1e-9, 0) & (runs.terms > 1)
    if not (is_several := is_exact.sum(axis=1) > 1).any():
        return np.zeros(0, int), 1.0
    # Runs of every length were tried, and so was every row. But a row that is sure makes it likely that there are more.
    chances = table.match(table.values[rows], np.full(len(rows), Claim.SUM), runs).chance * (ends - starts)
    convincing = chances[is_several & (chances * table.count < WORTH_WEIGHING)] * table.count
    return np.unique(rows[is_several & (chances < WORTH_WEIGHING)]), float(convincing.prod())


def _runs_summed(values: Floats) -> Iterator[tuple[int, int, int]]:
    """Each row, with the bounds of three or more rows beside it that add up to it. Only for values of one sign."""
    values = np.nan_to_num(values, posinf=0, neginf=0)
    if (values < 0).any():
        return
    sums, rows = np.append(0, np.cumsum(values)), np.arange(len(values))
    slack = 1e-12 * sums[-1]
    for near, wanted in ((rows, sums[:-1] - values), (rows + 1, sums[1:] + values)):
        far = np.minimum(np.searchsorted(sums, wanted - slack), len(values))
        for row in np.flatnonzero((np.abs(sums[far] - wanted) <= slack) & (np.abs(far - near) > 2) & (values > 0)):
            yield int(row), int(min(near[row], far[row])), int(max(near[row], far[row]))
