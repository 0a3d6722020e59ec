"""Sampling that can be seen: lines fanning over the scatter, beside the spread of their slopes."""

import numpy as np

from linreg_core.arrays import Floats, norm
from linreg_core.model.cloud import Window
from linreg_core.model.inference import coefficient_table
from linreg_core.model.line import best_line
from linreg_core.model.sampling import Draws, Sampler, covers, interval_reach, shuffle_p_value
from linreg_core.numerals import number, p_value, percent
from linreg_core.reports.sentences import level_name
from linreg_core.text import plural
from tui import derived
from tui.context import Context
from tui.drawing.canvas import SPACE, Canvas, Span
from tui.drawing.palette import Ink
from tui.drawing.wrap import wrapped
from tui.panes import histogram as histogram_pane
from tui.panes import intervals
from tui.panes.frame import or_explain, ready
from tui.panes.scatter import Scatter, draw_points
from tui.panes.text import draw_lines, plain
from tui.plotting.strokes import Strokes
from tui.views.layout import around_lesson

MOST_LINES = 60
TITLES = {"bootstrap": "Bootstrap", "shuffle": "Shuffle test", "population": "Repeated samples"}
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
}


def _draws(context: Context) -> Draws | None:
    fit, look, index = context.fit, context.look, context.session.coefficient
    key = (fit, look.sampling, index, look.seed)
    sampler, count = (context.layer("sampler", key, lambda: Sampler(fit, look.sampling, index, look.seed)), look.draws)

    def draw_and_judge() -> Draws:
        coefficient_table(fit)  # so that SciPy is imported here, and not between two keys
        return sampler.draw(count)

    is_heavy = derived.needs_scipy_or_time(context) or fit.n * fit.rank * count > 2e6
    found = context.derive("draws", (key, count), lambda: (key, draw_and_judge()), is_heavy, stale=True)
    return found[1] if found and found[0] == key else None


def draw(context: Context, canvas: Canvas) -> None:
    canvas = around_lesson(context, canvas)
    fit, look, index = context.fit, context.look, context.session.coefficient
    with or_explain(canvas):
        draws = ready(_draws(context))
        said = context.layer("verdict", (draws, look.level), lambda: _verdict(context, draws))
        words = wrapped(canvas.spelt(said), canvas.width - 4)
        plots, below = canvas.split_top(-2 - max(len(words), 2))
        seed: list[Span] = [(f"seed {look.seed}", Ink.DIM)]
        draw_lines(
            below.box([(TITLES[look.sampling], Ink.TITLE), (f" · {plural(len(draws.lines), 'draw')}", Ink.DIM)], seed),
            plain(words),
        )
        left, right = plots.split_left(plots.width * 54 // 100)

        def over(scatter: Scatter) -> None:
            if len(draws.lines):
                scatter.draw_line(draws.lines[-MOST_LINES:], Ink.CONTOUR)
                scatter.draw_line(draws.lines[-1], Ink.YOURS)
            scatter.draw_line(draws.truth if look.sampling == "population" else best_line(fit), Ink.BEST)

        legend = [
            [("●", Ink.YOURS), (" last draw", Ink.DIM)],
            [("★", Ink.BEST), (" truth" if look.sampling == "population" else " the data's", Ink.DIM)],
        ]
        draw_points(context, left, [("Lines", Ink.TITLE)], legend, over)
        name = "slope" if fit.is_simple else fit.names[index]
        if look.sampling == "population":
            reach = interval_reach(fit, draws, index, look.level)
            intervals.draw(
                context,
                right,
                f"{level_name(look.level)} intervals",
                name,
                draws.lines[:, index],
                reach,
                float(draws.truth[index]),
                fit.sigma * fit.error_scales[index],
            )
        else:
            _draw_slopes(context, right, draws, name)


def _draw_slopes(context: Context, canvas: Canvas, draws: Draws, name: str) -> None:
    fit, index = context.fit, context.session.coefficient
    inside = canvas.box([(f"The draws' {name}s" if name == "slope" else name, Ink.TITLE)], [(name, Ink.DIM)])
    slopes: Floats = draws.lines[:, index]
    estimate, centre = float(fit.coefficients[index]), float(draws.truth[index])
    # The range comes from theory, so that it holds still as draws come in.
    spread = (
        fit.total_length / np.sqrt(fit.n - 1) if context.look.sampling == "shuffle" else fit.sigma
    ) * fit.error_scales[index]
    window = Window(min(centre - 4.5 * spread, estimate), max(centre + 4.5 * spread, estimate), 0, 1).padded()

    with or_explain(inside):
        plot = histogram_pane.draw_values(context, inside, "slopes", slopes, window.left, window.right)
        area, column = plot.area(inside), plot.across(np.array([estimate]))
        Strokes(plot).verticals(np.floor(column), np.zeros(1), np.full(1, plot.shape[0])).stamp(
            area, Ink.BEST, area.codes == SPACE
        )
        area.text(int(column[0]) // 2, 0, "★", Ink.BEST)


def _verdict(context: Context, draws: Draws) -> str:
    fit, look, index = context.fit, context.look, context.session.coefficient
    slopes, level = draws.lines[:, index], level_name(look.level)
    if not len(slopes):
        return INTRODUCTIONS[look.sampling]
    row = coefficient_table(fit, look.level)[fit.solution.kept[index]]
    if look.sampling == "shuffle":
        as_far, share = shuffle_p_value(fit, draws, index)
        return (
            f"{as_far:,} of {plural(len(slopes), 'shuffle')} came as far from zero as the data's "
            f"{number(row['estimate'], 4)}, "
            f"so p {'≈' if as_far else 'is at most about'} {number(share, 2)}. "
            f"The t-test gives p {'=' * (row['p_value'] >= 1e-300)} {p_value(row['p_value'])}."
        )
    if look.sampling == "population":
        hits = int(covers(fit, draws, index, look.level).sum())
        return (
            f"{hits:,} of {plural(len(slopes), 'interval')} ({percent(hits / len(slopes), 1)}) cover the true slope, "
            f"{number(float(draws.truth[index]), 4)}. In the long run {level} of them should."
        )
    fitted = slopes[np.isfinite(slopes)]
    unfit = f" {len(slopes) - len(fitted):,} could not be fitted." * (len(fitted) < len(slopes))
    formula = (
        f"The formula gives SE {number(row['std_error'], 3)} and {number(row['conf_low'], 4)} to "
        f"{number(row['conf_high'], 4)}."
    )
    if len(fitted) < 20:
        return (
            f"The last draw gave {number(float(slopes[-1]), 4)}, and the data {number(row['estimate'], 4)}. "
            f"Draw more to see the spread.{unfit}"
        )
    low, high = np.quantile(fitted, [(1 - look.level) / 2, (1 + look.level) / 2]).tolist()
    deviation = float(norm(fitted - fitted.mean())) / (len(fitted) - 1) ** 0.5
    return (
        f"The draws have SD {number(deviation, 3)}, "
        f"and the middle {level} run from {number(low, 4)} to {number(high, 4)}. {formula}{unfit}"
    )


def status(context: Context) -> list[Span]:
    return []
