"""Bands and a typed prediction, on the scatter."""

import numpy as np

from linreg_core.inference import distributions
from linreg_core.inference.prediction import Predictions, predict
from linreg_core.lines.typed_points import typed_points
from linreg_core.plotdata.projection import ScatterProjection
from linreg_core.support.arrays import Mask
from tui.drawing.canvas import Canvas
from tui.drawing.palette import Ink
from tui.drawing.plotting.overlay import Overlay, mark
from tui.drawing.plotting.plot import Plot
from tui.workbench import queries
from tui.workbench.display import Display


def draw_bands(display: Display, area: Canvas, plot: Plot, shown: ScatterProjection, free: Mask) -> None:
    level = display.look.level
    bands = display.cache.derive(
        "bands", (plot, level), lambda: shown.bands(plot.xs, level), not distributions.are_loaded()
    )
    for band in bands or ():
        overlay = Overlay(plot).curves(np.array([band.conf_low, band.conf_high]))
        overlay.curves(np.array([band.pred_low, band.pred_high]), dash=1).stamp(area, Ink.BAND, free)


def typed_prediction(display: Display) -> Predictions | None:
    fit, at, level = display.fit, display.look.predict_at, display.look.level
    if not at or display.hides_answer:
        return None
    is_heavy = queries.inference_is_heavy(display)
    # It fails if its level has since been filtered out.
    return display.cache.derive_if_possible(
        "prediction", (at, level), lambda: predict(fit, typed_points(fit, [at]), level), is_heavy
    )


def draw_prediction(display: Display, area: Canvas, plot: Plot) -> None:
    found, direct = typed_prediction(display), display.analysis.direct
    if found is None or direct is None:
        return
    x, intervals = direct.x_at({name: column.values for name, column in found.at.items()}), found.intervals
    overlay = Overlay(plot).verticals(
        np.floor(plot.across(x)), plot.down(intervals.pred_low), plot.down(intervals.pred_high)
    )
    overlay.stamp(area, Ink.BEST)
    for height, glyph in ((intervals.pred_high, "┬"), (intervals.pred_low, "┴"), (intervals.fit, "○")):
        mark(area, plot, float(x[0]), float(height[0]), glyph, Ink.BEST)
