"""Histograms of the class's first and last answers to a step that asks for a number."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from linreg_core.errors import LinregError
from linreg_core.lessons.typed_number import readings
from linreg_core.support.arrays import Floats
from linreg_core.support.numerals import number
from linreg_core.workspace.progress import Attempt
from tui.classroom.dashboard.pages.axis import widened
from tui.classroom.dashboard.pages.question import Question
from tui.classroom.dashboard.state import DashboardState
from tui.classroom.records.grades.tally import Tally
from tui.drawing.canvas import Canvas, Span
from tui.drawing.palette import Ink
from tui.drawing.wrap import centre_paragraph
from tui.workbench.panes import histogram
from tui.workbench.panes.plot_frame import or_explain

COMMONEST = 3
FENCE = 4  # an answer that is this many times further out than most is counted in the end bar
LARGEST = 1e100


def draw(dashboard: DashboardState, canvas: Canvas, question: Question, tally: Tally) -> None:
    columns = tally.to_project(question.prompt.is_poll, dashboard.is_revealed)
    samples = [_values(attempts) for attempts in columns.values()]
    if not len(samples[-1]):
        nothing = "No first answer is on record. r shows the last ones." if tally.last else "Nobody has answered yet."
        centre_paragraph(canvas, nothing)
        return
    right = _right_answers(question, tally) if dashboard.is_revealed else np.empty(0)
    low, high = _range(np.concatenate(samples), right)
    plots, below = canvas.split_top(-1)
    below.spans(1, 0, [_caption(dashboard, question, samples[-1], right)])
    width = plots.width // len(columns)
    for at, (title, values) in enumerate(zip(columns, samples, strict=True)):
        heading, area = plots.part(at * width + 1, 0, width - 2, plots.height).split_top(1)
        heading.spans(0, 0, [(title.title() or "Answers", Ink.TITLE), (_commonest(values), Ink.TEXT)])
        with or_explain(area):
            plot = histogram.draw_values(dashboard.cache, area, f"answers {title}", values, low, high)
            for column, _ in filter(None, (plot.cell(value, 0.5) for value in right)):
                plot.area(area).stamp((0, column), ord("★"), Ink.BEST)


def _values(attempts: Sequence[Attempt]) -> Floats:
    values = []
    for each in attempts:
        with suppress(LinregError):  # an old record has only the text
            values.append(readings(each.text)[0] if each.value is None else each.value)
    return np.array([max(min(value, LARGEST), -LARGEST) for value in values], float)


def _right_answers(question: Question, tally: Tally) -> Floats:
    if question.number is not None:
        return np.array([question.number])
    return _values([each for each in tally.last if each.is_right])


def _range(values: Floats, right: Floats) -> tuple[float, float]:
    """One wild answer must not squeeze the rest into a bar, but a wrong sign should be seen."""
    middle = float(np.quantile(values, 0.5, method="lower"))
    reach = FENCE * (max(float(np.median(abs(values - middle))), abs(middle)) or 1.0)
    kept = np.concatenate([values[abs(values - middle) <= reach], right])
    margin = 0.1 * (np.ptp(kept) or abs(middle) or 1.0)
    return widened(float(kept.min() - margin), float(kept.max() + margin))


def _commonest(values: Floats) -> str:
    counts = Counter(number(value, 3) for value in values).most_common(COMMONEST)
    return "".join(f"  {text} ×{count}" for text, count in counts if count > 1)


def _caption(dashboard: DashboardState, question: Question, last: Floats, right: Floats) -> Span:
    def span(values: Floats) -> str:
        return f"run from {number(values.min(), 4)} to {number(values.max(), 4)}"

    if question.prompt.is_poll:
        return f"The median is {number(float(np.median(last)), 4)}. Answers {span(last)}.", Ink.TEXT
    if question.number is not None and len(right):
        return f"★ The answer is {number(question.number, 4)}.", Ink.BEST
    if len(right):
        return f"★ Each has their own answer. The right ones {span(right)}.", Ink.BEST
    is_personal = dashboard.lesson is not None and dashboard.lesson.lesson.is_personal
    return "Each student has their own sample, so right answers can differ." if is_personal else "", Ink.DIM
