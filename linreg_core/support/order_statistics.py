"""Order statistics of many values that are never all in memory, by Floyd and Rivest's idea of sampling first."""

from collections.abc import Callable, Sequence

import numpy as np

from linreg_core.support.arrays import Floats, Ints, Rows, sample_rows
from linreg_core.support.parallel import map_blocks
from linreg_core.support.progress import BLOCK_ROWS

SAMPLED = 1 << 16
MARGIN = 512  # places in the sorted sample: four standard errors of its median's


def order_statistics(
    values_of: Callable[[Rows], Floats], count: int, ranks: Sequence[int], task: str, size: int = BLOCK_ROWS
) -> Floats:
    """The values that sorting all `count` would put at these places. Where a sample misleads, it takes all of them."""
    sample = np.sort(values_of(sample_rows(count, SAMPLED)))
    if count <= SAMPLED:
        return sample[list(ranks)]
    bounds = np.concatenate([[-np.inf], sample, [np.inf]])
    places = np.array(ranks) * SAMPLED // count
    lows, highs = (bounds[np.clip(places + side, 0, SAMPLED + 1)] for side in (-MARGIN, MARGIN))
    brackets, which = np.unique(np.column_stack([lows, highs]), axis=0, return_inverse=True)

    def split(rows: slice) -> tuple[Ints, list[Floats]]:
        values = np.sort(values_of(rows))
        starts, stops = values.searchsorted(brackets[:, 0]), values.searchsorted(brackets[:, 1], "right")
        return starts, [values[start:stop].copy() for start, stop in zip(starts, stops, strict=True)]

    counts_below, parts = zip(*map_blocks(split, count, task, size), strict=True)
    inside = [np.sort(np.concatenate(each)) for each in zip(*parts, strict=True)]
    wanted = list(zip(which.ravel(), ranks - np.sum(counts_below, axis=0)[which.ravel()], strict=True))
    if all(0 <= place < len(inside[bracket]) for bracket, place in wanted):
        return np.array([inside[bracket][place] for bracket, place in wanted])
    return np.sort(np.concatenate(list(map_blocks(values_of, count, task, size))))[list(ranks)]
