"""The cost J against the step of a descent."""

import numpy as np

from linreg_core.arrays import Floats, Ints
from linreg_core.model.cloud import Window
from linreg_core.model.fit import Fit
from linreg_core.model.line import error_lengths
from linreg_core.numerals import number
from linreg_core.solvers.descent import Run
from linreg_core.solvers.gradient_descent import describe_outcome, describe_rate
from tui.context import Context
from tui.drawing.canvas import Canvas, Span
from tui.drawing.palette import Ink
from tui.panes.frame import draw_still, or_explain
from tui.panes.surface import steps_to_draw
from tui.plotting.plot import lay_out
from tui.plotting.strokes import Strokes, mark


def _costs(fit: Fit, run: Run, steps: Ints) -> Floats:
    with np.errstate(all="ignore"):
        costs: Floats = np.square(error_lengths(fit, run.path[steps])) / (2 * fit.n)
    return costs


def draw(context: Context, canvas: Canvas, run: Run) -> None:
    fit, step = context.fit, min(context.work.step, run.steps)
    steps = steps_to_draw(step)
    costs = _costs(fit, run, steps)
    title: list[Span] = [("Cost J", Ink.TITLE), (" = ", Ink.DIM), (number(float(costs[-1])), Ink.TEXT)]
    inside = canvas.box(title, [(f"step {step:,} of {run.steps:,}", Ink.DIM)])
    with or_explain(inside):
        # A run that diverges is shown up to a few times its first cost, and then leaves by the top.
        top = float(costs[0]) * (8 if run.outcome == "diverged" else 1.1) or 1.0
        plot = lay_out(inside.width, inside.height, Window(0.0, max(run.steps, 1) * 1.02, 0.0, top))
        draw_still(context, inside, "cost", plot, (), lambda: None)
        area = plot.area(inside)
        least = fit.residual_length * fit.residual_length / (2 * fit.n)
        Strokes(plot).curves(np.full(plot.shape[1], least), dash=1).stamp(area, Ink.BAND)
        Strokes(plot).path(steps.astype(float), costs).stamp(area, Ink.TEXT)
        mark(area, plot, step, float(costs[-1]), "●", Ink.YOURS)


def status(context: Context, run: Run) -> list[Span]:
    if context.work.step < run.steps:
        state = "Playing" if context.is_playing else "Paused" if context.work.step else "Ready"
        return [(f"{state}: ", Ink.KEY), (describe_rate(run), Ink.TEXT)]
    ink = {"converged": Ink.GOOD, "not converged": Ink.YOURS, "diverged": Ink.BAD}[run.outcome]
    rate = describe_rate(run)
    return [(describe_outcome(run), ink), (f" {rate[0].upper()}{rate[1:]}.", Ink.DIM)]
