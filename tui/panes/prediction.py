"""Bands and a typed prediction, on the scatter."""

import numpy as np

from linreg_core.arrays import Mask
from linreg_core.model import distributions
from linreg_core.model.prediction import Predictions, predict
from linreg_core.model.projection import Direct
from linreg_core.model.typed_points import typed_points
from tui import derived
from tui.context import Context
from tui.drawing.canvas import Canvas
from tui.drawing.palette import Ink
from tui.plotting.plot import Plot
from tui.plotting.strokes import Strokes, mark


def draw_bands(context: Context, area: Canvas, plot: Plot, shown: Direct, free: Mask) -> None:
    level = context.look.level
    bands = context.derive("bands", (plot, level), lambda: shown.bands(plot.xs, level), not distributions.are_loaded())
    for band in bands or ():
        strokes = Strokes(plot).curves(np.array([band.conf_low, band.conf_high]))
        strokes.curves(np.array([band.pred_low, band.pred_high]), dash=1).stamp(area, Ink.BAND, free)


def typed_prediction(context: Context) -> Predictions | None:
    fit, at, level = context.fit, context.look.predict_at, context.look.level
    if not at or context.hides_answer:
        return None
    is_heavy = derived.needs_scipy_or_time(context)
    # It fails if its level has since been filtered out.
    return context.derive_if_possible(
        "prediction", (at, level), lambda: predict(fit, typed_points(fit, [at]), level), is_heavy
    )


def draw_prediction(context: Context, area: Canvas, plot: Plot) -> None:
    found, direct = typed_prediction(context), context.session.analysis.direct
    if found is None or direct is None:
        return
    x, intervals = direct.x_at({name: column.values for name, column in found.at.items()}), found.intervals
    strokes = Strokes(plot).verticals(
        np.floor(plot.across(x)), plot.down(intervals.pred_low), plot.down(intervals.pred_high)
    )
    strokes.stamp(area, Ink.BEST)
    for height, glyph in ((intervals.pred_high, "┬"), (intervals.pred_low, "┴"), (intervals.fit, "○")):
        mark(area, plot, float(x[0]), float(height[0]), glyph, Ink.BEST)
