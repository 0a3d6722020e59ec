"""The class's answers to one step, for a projector. It shows no names, and what is right only once that is revealed."""

from collections import Counter
from collections.abc import Sequence

from linreg_core.lessons.format import Step
from linreg_core.support.text import clean, plural
from linreg_core.workspace.progress import Prompt
from tui.classroom.dashboard.pages import numbers
from tui.classroom.dashboard.pages.question import draw_question
from tui.classroom.dashboard.state import DashboardState
from tui.classroom.records.grades.submission import Submission
from tui.classroom.records.grades.tally import Tally
from tui.drawing.canvas import Canvas, Span, clipped, width_of
from tui.drawing.palette import Ink
from tui.drawing.wrap import centre_paragraph, draw_lines, wrapped

TEXT_MARGIN = 5


def draw(dashboard: DashboardState, canvas: Canvas) -> None:
    question, canvas = draw_question(dashboard, canvas)
    if question is None or dashboard.lesson is None:
        return
    prompt = question.prompt
    works = [entry.work for entry in dashboard.snapshot.entries if entry.work.record and entry.state != "removed"]
    step, tally = dashboard.lesson.lesson.step[dashboard.step], Tally.of(works, dashboard.step)
    done = sum(work.progress.on(dashboard.step).done for work in works)
    is_answered = prompt.kind in ("choices", "number", "sentence")
    count = f"{len(tally.last)} of {len(works)} have answered" if is_answered else f"{done} of {len(works)} are done"
    title: list[Span] = [("Poll" if prompt.is_poll else "The class", Ink.TITLE), (f" · {count}", Ink.DIM)]
    verdict = _verdict(tally) if dashboard.is_revealed and not prompt.is_poll and prompt.kind != "sentence" else []
    inside = canvas.box(title, verdict if is_answered else [])
    if prompt.kind == "choices":
        _draw_choices(inside, prompt, step, tally, dashboard.is_revealed)
    elif prompt.kind == "number":
        numbers.draw(dashboard, inside, question, tally)
    elif prompt.kind == "sentence":
        _draw_picked(inside, works, dashboard.step)
    else:
        centre_paragraph(inside, "This step has no answers to compare. → goes on to the next.")


def _verdict(tally: Tally) -> list[Span]:
    first, last = (sum(bool(each.is_right) for each in attempts) for attempts in (tally.first, tally.last))
    return [(f"{first} right at first, {last} in the end", Ink.GOOD)]


def _draw_choices(canvas: Canvas, prompt: Prompt, step: Step, tally: Tally, is_revealed: bool) -> None:
    """A poll keeps its order. Other choices are sorted, since an author may always write the right one first."""
    choices = list(enumerate(prompt.choices, start=1))
    choices = choices if prompt.is_poll else sorted(choices, key=lambda choice: choice[1].casefold())
    columns = tally.to_project(prompt.is_poll, is_revealed)
    counts = [Counter(number for each in attempts for number in each.text.split(",")) for attempts in columns.values()]
    most = max((n for count in counts for n in count.values()), default=1)
    widest = max(width_of(text) for _, text in choices) + TEXT_MARGIN
    left, bars = canvas.split_left(min(widest, canvas.width - len(columns) * (canvas.width // 5 + 1)))
    bar_width = bars.width // len(columns) - 1
    texts = _fitted([text for _, text in choices], left.width - TEXT_MARGIN, canvas.height - 1)
    gap = int(sum(map(len, texts)) + len(texts) < canvas.height)
    for at, heading in enumerate(columns):
        bars.text(at * (bar_width + 1), 0, f"{heading} answers".strip(), Ink.DIM)
    row = 1 + gap
    for (number, _), lines in zip(choices, texts, strict=True):
        is_right = is_revealed and number in step.goal.right_choices
        ink = Ink.GOOD if is_right else Ink.DIM if is_revealed and not prompt.is_poll else Ink.TEXT
        left.text(1, row, "✓" if is_right else "•", ink)
        for at, line in enumerate(lines):
            left.text(3, row + at, line, ink)
        for at, count in enumerate(counts):
            length = -(-count[str(number)] * (bar_width - 4) // most)
            bar = [(f"{count[str(number)]:>3} ", Ink.TEXT), ("█" * length, Ink.GOOD if is_right else Ink.POINT)]
            bars.spans(at * (bar_width + 1), row, bar)
        row += len(lines) + gap


def _fitted(texts: Sequence[str], width: int, height: int) -> list[Sequence[str]]:
    """Wrapped, and if they are then too tall together, each cut to an equal share of the rows."""
    whole: list[Sequence[str]] = [wrapped(text, width) for text in texts]
    if sum(map(len, whole)) <= height:
        return whole
    last = max(height // len(texts), 1) - 1
    return [[*lines[:last], clipped(" ".join(lines[last:]), width)] for lines in whole]


def _draw_picked(canvas: Canvas, works: Sequence[Submission], step: int) -> None:
    """Sorted by their text, since the order of the class list would hint at who wrote them."""
    picked = [work for work in works if step in work.written and work.written[step].is_picked]
    texts = sorted(clean(work.progress.on(step).text) for work in picked)
    if not texts:
        centre_paragraph(canvas, "No answer is picked. On page 2, which shows names, d picks one to show here.")
    lines: list[list[Span]] = []
    for shown, text in enumerate(texts):
        block = wrapped(text, canvas.width - TEXT_MARGIN)
        if lines and len(lines) + len(block) > canvas.height:
            lines[-1] = [(f"There is no room for {plural(len(texts) - shown, 'more answer')}.", Ink.DIM)]
            break
        lines += [[("  " if at else "◆ ", Ink.KEY), (line, Ink.TEXT)] for at, line in enumerate(block)] + [[]]
    draw_lines(canvas, lines)
