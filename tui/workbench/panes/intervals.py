"""Confidence intervals, one above another, with the true value and the intervals that miss it."""

import numpy as np

from linreg_core.inference.sampling_distribution import Estimates
from linreg_core.plotdata.point_grid import Window
from tui.drawing.canvas import SPACE, Canvas
from tui.drawing.palette import Ink
from tui.drawing.plotting.overlay import Overlay
from tui.drawing.plotting.plot import DOTS_DOWN, lay_out
from tui.drawing.plotting.static_layer import axes_layer
from tui.workbench.panes.plot_frame import or_explain


def draw(canvas: Canvas, title: str, name: str, estimates: Estimates, truth: float | None, per_row: int = 2) -> None:
    """Draws as many of the latest intervals as fit."""
    legend = [] if truth is None else [("  ✗", Ink.BAD), (" misses", Ink.DIM)]
    inside = canvas.box([(title, Ink.TITLE), *legend], [(name, Ink.DIM)])
    with or_explain(inside):
        middle, error = estimates.mean if truth is None else truth, estimates.typical_error
        plot = lay_out(
            inside.width, inside.height, Window(middle - 6 * error, middle + 6 * error, 0.0, 1.0), y_axis=False
        )
        inside.paste(axes_layer(plot))
        area = plot.area(inside)
        latest = slice(-per_row * plot.rows, None)
        centres, half_widths = estimates.values[latest], estimates.half_widths[latest]
        spacing = min(DOTS_DOWN * plot.rows / max(len(centres), 1), DOTS_DOWN if per_row > 2 else 2)
        rows = (np.arange(len(centres)) * spacing).astype(int)
        low, high = plot.across(centres - half_widths), plot.across(centres + half_widths)
        Overlay(plot).horizontals(rows, low, high).stamp(area, Ink.POINT)
        if truth is None:
            return
        # A cell has one colour, so a miss gets its row of cells to itself.
        misses = ~estimates.cover(truth)[latest]
        area.codes[rows[misses] // DOTS_DOWN] = SPACE
        Overlay(plot).horizontals(rows[misses], low[misses], high[misses]).stamp(area, Ink.BAD)
        area.stamp((rows[misses] // DOTS_DOWN, 0), ord("✗"), Ink.BAD)
        area.stamp((slice(None), plot.columns // 2), ord("│"), Ink.BEST)
