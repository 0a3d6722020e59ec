"""The Sampling view: bootstrap, permutation or simulated lines on the scatter, and their slopes' distribution."""

from dataclasses import replace

import numpy as np

from linreg_core.inference.resampling import Draws, Sampler
from linreg_core.inference.sampling_distribution import Estimates, expected_spread
from linreg_core.inference.tables import coefficient_table
from linreg_core.lines.line import best_line
from linreg_core.plotdata.point_grid import Window
from linreg_core.reports.sampling import describe_draws
from linreg_core.reports.sentences import level_name
from linreg_core.support.arrays import Floats
from linreg_core.support.text import plural
from tui.drawing.canvas import SPACE, Canvas, Span
from tui.drawing.palette import Ink
from tui.drawing.plotting.overlay import Overlay
from tui.drawing.wrap import draw_lines, plain, wrapped
from tui.workbench import queries
from tui.workbench.display import Display
from tui.workbench.panes import histogram as histogram_pane
from tui.workbench.panes import intervals
from tui.workbench.panes.plot_frame import or_explain, ready
from tui.workbench.panes.scatter import Scatter, draw_points
from tui.workbench.views.layout import around_lesson

MAX_LINES = 60
TITLES = {
    "bootstrap": "Bootstrap",
    "shuffle": "Shuffle test",
    "population": "Repeated samples",
    "uneven": "Uneven spread",
}
INTRODUCTIONS = {
    "bootstrap": (
        "Each draw picks rows at random, with repeats, and fits them. The lines show how much the fit could vary."
    ),
    "shuffle": (
        "Each draw shuffles y, which breaks any link with x, and fits again. Is the real slope unusual among these?"
    ),
    "population": (
        "Each draw is a new sample from a known line with normal errors. How often does its interval hold the truth?"
    ),
    "uneven": "Each draw's errors grow with the distance from the mean of x. Which intervals still hold the truth?",
}


def current_draws(display: Display) -> Draws | None:
    fit, look, index = display.fit, display.look, display.coefficient
    key = (fit, look.sampling, index, look.seed)
    sampler, count = (
        display.cache.keep("sampler", key, lambda: Sampler(fit, look.sampling, index, look.seed)),
        look.draws,
    )

    def draw_samples() -> Draws:
        coefficient_table(fit)  # so that SciPy is imported here, and not between two keys
        return sampler.draw(count)

    is_heavy = queries.inference_is_heavy(display) or fit.n * fit.rank * count > 2e6
    found = display.cache.derive("draws", (key, count), lambda: (key, draw_samples()), is_heavy, stale=True)
    return found[1] if found and found[0] == key else None


def draw(display: Display, canvas: Canvas) -> None:
    canvas = around_lesson(display, canvas)
    fit, look, index = display.fit, display.look, display.coefficient
    with or_explain(canvas):
        draws = ready(current_draws(display))
        said = display.cache.keep("verdict", (draws, look.level), lambda: description(display, draws))
        words = wrapped(canvas.spelt(said), canvas.width - 4)
        plots, below = canvas.split_top(-2 - max(len(words), 2))
        seed: list[Span] = [(f"seed {look.seed}", Ink.DIM)]
        draw_lines(
            below.box([(TITLES[look.sampling], Ink.TITLE), (f" · {plural(len(draws.lines), 'draw')}", Ink.DIM)], seed),
            plain(words),
        )
        has_truth = look.sampling in ("population", "uneven")
        left, right = plots.split_left(plots.width * 54 // 100)

        def over(scatter: Scatter) -> None:
            if len(draws.lines):
                scatter.draw_line(draws.lines[-MAX_LINES:], Ink.CONTOUR)
                scatter.draw_line(draws.lines[-1], Ink.YOURS)
            scatter.draw_line(draws.truth if has_truth else best_line(fit), Ink.BEST)

        legend = [
            [("●", Ink.YOURS), (" last draw", Ink.DIM)],
            [("★", Ink.BEST), (" truth" if has_truth else " the data's", Ink.DIM)],
        ]
        draw_points(display, left, [("Lines", Ink.TITLE)], legend, over)
        name = "slope" if fit.is_simple else fit.names[index]
        truth = float(draws.truth[index])
        if look.sampling == "population":
            estimates = Estimates.of_draws(fit, draws, index, look.level)
            kind = "" if fit.frame.specification.errors.is_classical else "classical "
            intervals.draw(right, f"{level_name(look.level)} {kind}intervals", name, estimates, truth)
        elif look.sampling == "uneven":
            for half, title, robust in zip(
                right.split_top(right.height // 2), ("Classical", "Robust"), (False, True), strict=True
            ):
                estimates = Estimates.of_draws(fit, draws, index, look.level, robust)
                estimates = replace(estimates, typical_error=1.5 * estimates.typical_error)  # they scatter more widely
                intervals.draw(half, title, name, estimates, truth)
        else:
            _draw_slopes(display, right, draws, name)


def _draw_slopes(display: Display, canvas: Canvas, draws: Draws, name: str) -> None:
    fit, index = display.fit, display.coefficient
    inside = canvas.box([("The draws' slopes" if fit.is_simple else name, Ink.TITLE)], [(name, Ink.DIM)])
    slopes: Floats = draws.lines[:, index]
    estimate, centre = float(fit.coefficients[index]), float(draws.truth[index])
    # The range comes from theory, so that it stays fixed as draws come in.
    spread = expected_spread(fit, display.look.sampling, index)
    window = Window(min(centre - 4.5 * spread, estimate), max(centre + 4.5 * spread, estimate), 0, 1).padded()

    with or_explain(inside):
        plot = histogram_pane.draw_values(display.cache, inside, "slopes", slopes, window.left, window.right)
        area, column = plot.area(inside), plot.across(np.array([estimate]))
        Overlay(plot).verticals(np.floor(column), np.zeros(1), np.full(1, plot.shape[0])).stamp(
            area, Ink.BEST, area.codes == SPACE
        )
        area.text(int(column[0]) // 2, 0, "★", Ink.BEST)


def description(display: Display, draws: Draws) -> str:
    look = display.look
    if not len(draws.lines):
        return INTRODUCTIONS[look.sampling]
    return describe_draws(display.fit, draws, look.sampling, display.coefficient, look.level)


def status(display: Display) -> list[Span]:
    return []
