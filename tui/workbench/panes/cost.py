"""The cost J against the step of a descent."""

import numpy as np

from linreg_core.lines.line import cost, error_lengths
from linreg_core.plotdata.point_grid import Window
from linreg_core.solvers.descent import Run
from linreg_core.solvers.gradient_descent import describe_outcome, describe_rate
from linreg_core.support.numerals import number
from tui.drawing.canvas import Canvas, Span
from tui.drawing.palette import Ink
from tui.drawing.plotting.overlay import Overlay, mark
from tui.drawing.plotting.plot import lay_out
from tui.drawing.plotting.static_layer import axes_layer
from tui.workbench.display import Display
from tui.workbench.panes.plot_frame import or_explain
from tui.workbench.panes.surface import steps_to_draw


def draw(display: Display, canvas: Canvas, run: Run) -> None:
    fit, step = display.fit, min(display.work.step, run.steps)
    steps = steps_to_draw(step)
    costs = cost(fit, error_lengths(fit, run.path[steps]))
    title: list[Span] = [("Cost J", Ink.TITLE), (" = ", Ink.DIM), (number(float(costs[-1])), Ink.TEXT)]
    inside = canvas.box(title, [(f"step {step:,} of {run.steps:,}", Ink.DIM)])
    with or_explain(inside):
        # A run that diverges is shown up to a few times its first cost, and then leaves by the top.
        top = float(costs[0]) * (8 if run.outcome == "diverged" else 1.1) or 1.0
        plot = lay_out(inside.width, inside.height, Window(0.0, max(run.steps, 1) * 1.02, 0.0, top))
        inside.paste(axes_layer(plot))
        area = plot.area(inside)
        least = cost(fit, fit.residual_length)
        Overlay(plot).curves(np.full(plot.shape[1], least), dash=1).stamp(area, Ink.BAND)
        Overlay(plot).path(steps.astype(float), costs).stamp(area, Ink.TEXT)
        mark(area, plot, step, float(costs[-1]), "●", Ink.YOURS)


def status(display: Display, run: Run) -> list[Span]:
    if display.work.step < run.steps:
        state = "Playing" if display.is_playing else "Paused" if display.work.step else "Ready"
        return [(f"{state}: ", Ink.KEY), (describe_rate(run), Ink.TEXT)]
    ink = {"converged": Ink.GOOD, "not converged": Ink.YOURS, "diverged": Ink.BAD}[run.outcome]
    rate = describe_rate(run)
    return [(describe_outcome(run), ink), (f" {rate[0].upper()}{rate[1:]}.", Ink.DIM)]
