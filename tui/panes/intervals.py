"""Confidence intervals, one above another, against the truth that they try to cover."""

import numpy as np

from linreg_core.arrays import Floats
from linreg_core.model.cloud import Window
from tui.context import Context
from tui.drawing.canvas import SPACE, Canvas
from tui.drawing.palette import Ink
from tui.panes.frame import draw_still, or_explain
from tui.plotting.plot import DOTS_DOWN, lay_out
from tui.plotting.strokes import Strokes


def draw(
    context: Context,
    canvas: Canvas,
    title: str,
    name: str,
    centres: Floats,
    reaches: Floats,
    truth: float | None,
    error: float,
    per_row: int = 2,
) -> None:
    """The latest that fit. `error` is a typical standard error, which sets the scale."""
    inside = canvas.box(
        [(title, Ink.TITLE), *[("  ✗", Ink.BAD), (" misses", Ink.DIM)] * (truth is not None)], [(name, Ink.DIM)]
    )
    with or_explain(inside):
        middle = float(centres.mean()) if truth is None else truth
        plot = lay_out(
            inside.width, inside.height, Window(middle - 6 * error, middle + 6 * error, 0.0, 1.0), y_axis=False
        )
        draw_still(context, inside, "intervals", plot, (), lambda: None)
        area = plot.area(inside)
        centres, reaches = centres[-per_row * plot.rows :], reaches[-per_row * plot.rows :]
        spacing = min(DOTS_DOWN * plot.rows / max(len(centres), 1), DOTS_DOWN if per_row > 2 else 2)
        rows = (np.arange(len(centres)) * spacing).astype(int)
        low, high = plot.across(centres - reaches), plot.across(centres + reaches)
        Strokes(plot).horizontals(rows, low, high).stamp(area, Ink.POINT)
        if truth is None:
            return
        # A cell has one colour, so the row of a miss is given over to it.
        misses = np.abs(centres - truth) > reaches
        area.codes[rows[misses] // DOTS_DOWN] = SPACE
        Strokes(plot).horizontals(rows[misses], low[misses], high[misses]).stamp(area, Ink.BAD)
        area.stamp((rows[misses] // DOTS_DOWN, 0), ord("✗"), Ink.BAD)
        area.stamp((slice(None), plot.columns // 2), ord("│"), Ink.BEST)
