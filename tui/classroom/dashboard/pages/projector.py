"""The class's lines and intervals, for a projector. They show no names."""

from collections import Counter
from dataclasses import replace

import numpy as np

from linreg_core.errors import LinregError
from linreg_core.inference.sampling_distribution import Estimates
from linreg_core.lines.line import best_line
from linreg_core.model.fit import fit_model
from linreg_core.model.specification import Specification
from linreg_core.reports.sampling import describe_samples
from linreg_core.reports.sentences import equation
from linreg_core.support.text import plural
from tui.classroom.dashboard.pages.axis import widened
from tui.classroom.dashboard.state import DashboardState
from tui.classroom.records.class_snapshot import Entry
from tui.drawing.canvas import Canvas, Span
from tui.drawing.palette import Ink
from tui.drawing.wrap import draw_lines, plain, wrapped
from tui.workbench.display import Display
from tui.workbench.panes import histogram as histogram_pane
from tui.workbench.panes import intervals, surface
from tui.workbench.panes.plot_frame import or_explain
from tui.workbench.panes.scatter import Scatter, draw_points


def on_commonest_model(dashboard: DashboardState) -> list[Entry]:
    """The students who use the most common model, since only lines of one model can share a plot."""
    working = [entry for entry in dashboard.snapshot.entries if entry.work.record and entry.state != "removed"]
    models = Counter(entry.work.record.model for entry in working if entry.work.record).most_common(1)
    return [entry for entry in working if entry.work.record and entry.work.record.model == models[0][0]]


def draw_lines_of_class(display: Display, canvas: Canvas, entries: list[Entry]) -> None:
    fit, is_revealed = display.fit, not display.hides_answer
    works = [entry.work.workspace.work for entry in entries if entry.work.workspace]
    lines = [work.line for work in works if len(work.line) == fit.rank]
    display = replace(display, class_lines=lines)

    def over(scatter: Scatter) -> None:
        if lines:
            scatter.draw_line(np.array(lines), Ink.YOURS)
        if is_revealed:
            scatter.draw_line(best_line(fit), Ink.BEST)

    title: list[Span] = (
        [(f"★ {equation(fit, best_line(fit), 5)}", Ink.BEST)]
        if is_revealed
        else [(plural(len(lines), "line"), Ink.TITLE)]
    )
    if any(work.question.source != display.analysis.request.source for work in works):
        canvas, note = canvas.split_top(-1)
        note.text(1, 0, "The points and the surface are one student's sample. Others have their own.", Ink.DIM)
    left, right = canvas.split_left(canvas.width // 2)
    draw_points(display, left, title, [], over)
    surface.draw(display, right)


def draw_intervals(dashboard: DashboardState, canvas: Canvas) -> None:
    lesson = dashboard.lesson
    if lesson is None or (population := lesson.lesson.data.population) is None:
        raise LinregError("This page needs a lesson that draws a sample for each seat, such as how-sure.")
    seeds = sorted(
        entry.work.progress.seed or entry.student.seed for entry in dashboard.snapshot.entries if entry.work.record
    )
    if not seeds:
        raise LinregError("Nobody has joined yet.")

    known: dict[int, Estimates] = dashboard.cache.keep("samples", (), dict)  # and not the fits, which hold every row

    def estimate() -> Estimates:
        for seed in set(seeds) - set(known):
            dashboard.give_way()
            known[seed] = Estimates.of_fit(fit_model(lesson.source(seed).open(), Specification()), -1, 0.95)
        return Estimates.joined([known[seed] for seed in seeds])

    if (slopes := dashboard.cache.derive("slopes", seeds, estimate, is_heavy=True, stale=True)) is None:
        return
    truth = population.slope if dashboard.is_revealed else None
    words = wrapped(describe_samples(slopes, population.n, truth), canvas.width - 4)
    plots, below = canvas.split_top(-len(words) - 2)
    draw_lines(below.box([("The class's own sampling distribution", Ink.TITLE)]), plain(words))
    left, right = plots.split_left(plots.width // 2)
    inside = left.box([("Slopes", Ink.TITLE)], [("slope", Ink.DIM)])
    with or_explain(inside):
        low, high = widened(slopes.mean - 5 * slopes.typical_error, slopes.mean + 5 * slopes.typical_error)
        histogram_pane.draw_values(dashboard.cache, inside, "class slopes", slopes.values, low, high)
    intervals.draw(right, "95% intervals", "slope", slopes, truth, per_row=4)
