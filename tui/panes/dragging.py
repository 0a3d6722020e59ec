"""The mouse on the scatter: a click picks a point, and a drag moves the line."""

import numpy as np

from linreg_core.model.cloud import Cloud
from linreg_core.model.line import nudged
from linreg_core.model.projection import Projection
from tui.commands.plot import zoom
from tui.commands.what_if import place_point
from tui.context import Context
from tui.drawing.canvas import Canvas
from tui.panes.frame import select_nearest
from tui.plotting.plot import Plot
from tui.scene import Pointer

LIFTING_ZONE = 0.15  # of the plot's width, on each side of the pivot


def on_scatter(context: Context, area: Canvas, plot: Plot, cloud: Cloud, shown: Projection) -> None:
    def pressed(start: Pointer) -> None:
        if start.kind == "scroll":
            zoom(1 if start.lines < 0 else -1, context)
            return
        has_moved = False
        context.session.end_run()

        def dragged(pointer: Pointer) -> None:
            nonlocal has_moved
            column, row = pointer.x - area.region.x, pointer.y - area.region.y
            has_moved |= (column, row) != (start.x, start.y)
            if pointer.kind == "up":
                if not has_moved and shown.fit is context.fit:
                    select_nearest(context, cloud, start)
            elif has_moved and context.look.mode == "point":
                place_point(context, *plot.value(column, row))
            elif has_moved and shown.fit is context.fit:
                _pull_line(context, plot, shown, plot.value(start.x, start.y)[0], *plot.value(column, row))

        context.dragging = dragged

    context.on_pointer(area, pressed)


def _pull_line(context: Context, plot: Plot, shown: Projection, grabbed_x: float, x: float, y: float) -> None:
    """Grabbed near its pivot the line is lifted, and farther out it is turned, so that it follows the pointer."""
    fit, line, about_mean = context.fit, context.work.line, context.look.about_mean
    pivot = shown.pivot_x if about_mean else 0.0
    lifts = fit.has_intercept and (pivot is None or abs(grabbed_x - pivot) < LIFTING_ZONE * plot.window.width)
    index = 0 if lifts else context.session.coefficient
    at_x = shown.design(np.array([x]))[0, :, 0]
    lever = at_x[index] - (fit.means[index] if about_mean and index else 0.0)
    if np.isfinite(at_x).all() and abs(lever) > 0.02 * fit.spreads[index]:
        height = shown.curves(np.array([x]))(line)[0, 0]
        context.move_line(nudged(fit, line, index, float((y - height) / lever), about_mean), run="drag")
