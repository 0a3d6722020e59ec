"""A histogram, with bars one or more cells wide."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from linreg_core.plotdata.point_grid import Window
from linreg_core.support.arrays import Floats, Ints, bin_counts
from tui.drawing.canvas import Canvas
from tui.drawing.plotting.plot import Plot, lay_out
from tui.drawing.plotting.static_layer import axes_layer, bar_marks
from tui.framework.cache import Cache

Counter = Callable[[float, float, int], Ints]  # from a range and a number of bins to their counts


def draw(
    cache: Cache, canvas: Canvas, slot: str, low: float, high: float, total: int, count: Counter, dated: bool = False
) -> Plot:
    Window(low, high, 0.0, 1.0).check_drawable()
    columns = canvas.width - 1
    bar = max(round(columns / max(min(2 * math.sqrt(total), columns), 8)), 1)
    bins = -(-columns // bar)
    counts = count(low, low + (high - low) * bins * bar / columns, bins)
    window = Window(low, high, 0.0, max(int(counts.max()), 1) * 1.05)
    plot = lay_out(canvas.width, canvas.height, window, (dated, False), y_axis=False)

    def draw_bars(part: Canvas) -> None:
        part.paste(axes_layer(plot))
        bars = bar_marks(np.repeat(counts, bar)[:columns], plot)
        plot.area(part).stamp(..., bars.codes, bars.inks)

    cache.draw(f"bars {slot}", (plot, counts.tobytes()), canvas, draw_bars)
    return plot


def draw_values(cache: Cache, canvas: Canvas, slot: str, values: Floats, low: float, high: float) -> Plot:
    """Values outside the range are counted in the end bars."""
    inward = np.clip(values[np.isfinite(values)], low, high - (high - low) / 1000)
    return draw(cache, canvas, slot, low, high, len(values), partial(bin_counts, inward))
