"""Everyone's answer to one step, with its points and its time."""

from functools import partial

from linreg_core.lessons.revision import ChangedAnswer, answer_text
from linreg_core.support.text import clean, plural
from linreg_core.workspace.progress import Prompt
from tui.classroom.dashboard.pages.question import draw_question
from tui.classroom.dashboard.pages.students import draw_students, name_width
from tui.classroom.dashboard.state import DashboardState
from tui.classroom.records.class_snapshot import Entry
from tui.classroom.records.grades import wording
from tui.drawing.canvas import Canvas, Span
from tui.drawing.palette import Ink
from tui.drawing.wrap import draw_lines, wrapped

_VERDICTS = {True: "✓ ", False: "✗ ", None: ""}
SHORTEST_DETAILS = 2  # so that the list holds still as the choice moves down it


def draw(dashboard: DashboardState, canvas: Canvas) -> None:
    question, canvas = draw_question(dashboard, canvas)
    prompt = question.prompt if question else None
    entries, step = dashboard.snapshot.entries, dashboard.step
    position = step if prompt else None
    if entries:
        canvas = _draw_chosen(dashboard, canvas, prompt, position)
    heading: list[Span] = [("Answers", Ink.TITLE)]
    if prompt:
        done = sum(entry.work.progress.on(step).done for entry in entries)
        heading.append((f" · {done} of {len(entries)} done", Ink.DIM))
        if unmarked := sum(step in entry.work.unmarked for entry in entries):
            heading.append((f" · {unmarked} to mark", Ink.YOURS))
        if changed := sum(bool(_earlier(entry, position)) for entry in entries):
            heading.append((f" · {changed} answered before it changed", Ink.YOURS))
    cells = partial(_cells, prompt, step) if prompt else _removed_cells
    columns = f"{'tries':>6}{'points':>9}  answer" if prompt else ""
    draw_students(dashboard, canvas.box(heading), columns, cells, name_width(canvas))


def _earlier(entry: Entry, position: int | None) -> list[ChangedAnswer]:
    return [each for each in entry.work.changed_answers if each.position == position]


def _removed_cells(entry: Entry) -> list[Span]:
    return [(plural(count, "answer"), Ink.YOURS)] if (count := len(_earlier(entry, None))) else []


def _cells(prompt: Prompt, step: int, entry: Entry) -> list[Span]:
    work, response, earlier = entry.work, entry.work.progress.on(step), _earlier(entry, step)
    is_right = response.done and not response.worked
    verdict = ("✓", Ink.GOOD) if is_right else ("✗", Ink.BAD) if response.tries or response.done else (" ", Ink.DIM)
    points = wording.step_points(work.scores[step]) if response.done else ""
    cells = [
        verdict,
        (f"{response.tries or '':>5}", Ink.DIM),
        (f"{points:>9}  ", Ink.YOURS if step in work.unmarked else Ink.TEXT),
    ]
    if step in work.written and work.written[step].is_picked:
        cells.append(("◆ ", Ink.KEY))
    if earlier and (earlier[0].still_counts or not (response.done or response.tries)):
        cells.append(("(question changed) ", Ink.YOURS))
    return [*cells, (clean(answer_text(prompt, response)), Ink.TEXT)]


def _draw_chosen(dashboard: DashboardState, canvas: Canvas, prompt: Prompt | None, position: int | None) -> Canvas:
    """Every attempt of the chosen student, at the foot of the canvas. Returns the rest."""
    entry, details = dashboard.chosen, list[Span]()
    title: list[Span] = [(clean(entry.student.name), Ink.TITLE)]
    if prompt:
        response = entry.work.progress.on(dashboard.step)
        tries = [_VERDICTS[each.is_right] + answer_text(prompt, each) for each in response.known_attempts(prompt.kind)]
        is_written = prompt.kind == "sentence"  # and only the answer that counts is to be marked
        details.append((clean(response.text if is_written else " · ".join(tries)), Ink.TEXT))
        help_given = "saw the worked answer" if response.worked else "took a hint" if response.hinted else ""
        notes = (wording.finished_at(entry.work, dashboard.step, dashboard.catalogue.zone), help_given)
        title += [(f" · {note}", Ink.DIM) for note in notes if note]
    for each in _earlier(entry, position):
        details += [(f"Was asked: {clean(each.question)}", Ink.DIM), (f"Answered: {clean(each.summary)}", Ink.TEXT)]
    lines = [[(line, ink)] for text, ink in details for line in wrapped(text, canvas.width - 4)]
    canvas, below = canvas.split_top(-min(max(len(lines), SHORTEST_DETAILS) + 2, canvas.height - 4))
    more: list[Span] = [("the gradebook has the rest", Ink.DIM)] if len(lines) > below.height - 2 else []
    draw_lines(below.box(title, more), lines)
    return canvas
