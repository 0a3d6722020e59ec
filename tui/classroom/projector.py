"""The dashboard's pages for the whole room to see. They show no names."""

from collections import Counter
from functools import partial

import numpy as np

from linreg_core.errors import LinregError
from linreg_core.model.fit import Fit
from linreg_core.model.inference import critical_t
from linreg_core.model.line import best_line
from linreg_core.model.selection import build_frame
from linreg_core.numerals import number
from linreg_core.reports.sentences import equation
from linreg_core.text import plural
from tui.classroom.desk import Desk
from tui.classroom.roll import Entry
from tui.context import Context
from tui.drawing.canvas import Canvas, Span
from tui.drawing.palette import Ink
from tui.drawing.wrap import wrapped
from tui.panes import histogram as histogram_pane
from tui.panes import intervals, surface
from tui.panes.frame import or_explain
from tui.panes.scatter import Scatter, draw_points
from tui.panes.text import draw_lines, plain


def on_commonest_model(desk: Desk) -> list[Entry]:
    """Lines can share a plot only if they are of one model."""
    working = [entry for entry in desk.roll.entries if entry.record and entry.state != "removed"]
    models = Counter(entry.record.model for entry in working if entry.record).most_common(1)
    return [entry for entry in working if entry.record and entry.record.model == models[0][0]]


def draw_lines_of_class(desk: Desk, canvas: Canvas, bench: Context, entries: list[Entry]) -> None:
    fit = bench.fit
    lines = [entry.workspace.work.line for entry in entries if entry.workspace]
    bench.class_lines = lines = [line for line in lines if len(line) == fit.rank]

    def over(scatter: Scatter) -> None:
        if lines:
            scatter.draw_line(np.array(lines), Ink.YOURS)
        if desk.is_revealed:
            scatter.draw_line(best_line(fit), Ink.BEST)

    title: list[Span] = (
        [(f"★ {equation(fit, best_line(fit), 5)}", Ink.BEST)]
        if desk.is_revealed
        else [(plural(len(lines), "line"), Ink.TITLE)]
    )
    left, right = canvas.split_left(canvas.width // 2)
    own = [[("one student's sample", Ink.DIM)]] * bool(fit.frame.dataset.population)
    draw_points(bench, left, title, own, over)
    surface.draw(bench, right)


def draw_intervals(desk: Desk, canvas: Canvas, bench: Context) -> None:
    lesson = desk.lesson
    if lesson is None or (population := lesson.lesson.data.population) is None:
        raise LinregError("This page needs a lesson that draws a sample for each seat, such as how-sure.")
    seeds = sorted(entry.student.seed for entry in desk.roll.entries if entry.record)
    if not seeds:
        raise LinregError("Nobody has joined yet.")

    def slope_and_reach(seed: int) -> tuple[float, float]:
        dataset = lesson.source(seed).open()
        fit = Fit.of(build_frame(dataset, dataset.default_formula))
        return float(fit.coefficients[-1]), critical_t(fit, 0.95) * fit.sigma * float(fit.error_scales[-1])

    slopes, reaches = np.array([desk.layer(f"sample {seed}", seed, partial(slope_and_reach, seed)) for seed in seeds]).T
    hits, error = int((np.abs(slopes - population.slope) <= reaches).sum()), float(np.median(reaches)) / 2
    said = (
        f"{plural(len(seeds), 'sample')} of {population.n} from one population. Their slopes have mean "
        f"{number(float(slopes.mean()), 3)} and SD {number(float(slopes.std(ddof=len(seeds) > 1)), 3)}."
    )
    said += (
        f" The true slope is {number(population.slope)}, and {hits} of the {len(seeds)} intervals cover it."
        * desk.is_revealed
    )
    words = wrapped(said, canvas.width - 4)
    plots, below = canvas.split_top(-len(words) - 2)
    draw_lines(below.box([("The class's own sampling distribution", Ink.TITLE)]), plain(words))
    left, right = plots.split_left(plots.width // 2)
    centre = float(slopes.mean())
    inside = left.box([("Slopes", Ink.TITLE)], [("slope", Ink.DIM)])
    with or_explain(inside):
        histogram_pane.draw_values(bench, inside, "class slopes", slopes, centre - 5 * error, centre + 5 * error)
    intervals.draw(
        bench,
        right,
        "95% intervals",
        "slope",
        slopes,
        reaches,
        population.slope if desk.is_revealed else None,
        error,
        per_row=4,
    )
