"""The dashboard's pages that show names: the class, and its answers."""

from linreg_core.numerals import number
from linreg_core.text import clean
from linreg_core.workspace.state import Response
from tui.classroom.actions import move
from tui.classroom.desk import Desk
from tui.classroom.roll import Entry
from tui.drawing.canvas import Canvas, Span, padded, width_of
from tui.drawing.palette import Ink, Paper
from tui.drawing.wrap import centre_paragraph, wrapped
from tui.panes.text import draw_lines, plain

_STATES = {
    "help": ("! help", Ink.BAD),
    "here": ("● here", Ink.GOOD),
    "idle": ("○ idle", Ink.YOURS),
    "away": ("· away", Ink.DIM),
    "removed": ("× out", Ink.DIM),
}
NAME_WIDTH = 13


def _draw_list(desk: Desk, inside: Canvas, heading: str, rows: list[list[Span]]) -> None:
    if not rows:
        centre_paragraph(inside, "Nobody has joined yet.")
        return
    inside.text(1, 0, heading, Ink.DIM)
    body = inside.split_top(1)[1]
    first = max(min(desk.position - body.height // 2, len(rows) - body.height), 0)
    draw_lines(body, rows, first)
    body.papers[desk.position - first] = Paper.HIGHLIGHT
    body.text(0, desk.position - first, "▸", Ink.SELECTED)
    desk.on_pointer(body, lambda pointer: move(pointer.lines or first + pointer.y - desk.position, desk))


def _name(entry: Entry) -> Span:
    return padded(clean(entry.student.name), NAME_WIDTH) + " ", Ink.TEXT


def draw_class(desk: Desk, canvas: Canvas) -> None:
    rows = []
    for entry in desk.roll.entries:
        label, ink = _STATES[entry.state]
        work, record = entry.workspace, entry.record
        step = (
            f"{work.progress.step + 1}{'✓' if work.progress.on(work.progress.step).done else ' '}"
            if work and desk.lesson
            else ""
        )
        best = work.progress.best_on(record.model) if work and record else None
        sse = number(best.sse, 5) if best and best.sse is not None else ""
        rows.append(
            [
                _name(entry),
                (label.ljust(6), ink),
                (f"{step:>5}{sse:>10}", Ink.TEXT),
                ("★" * bool(work and work.progress.has_snapped), Ink.BEST),
            ]
        )
    inside = canvas.box([("Class", Ink.TITLE)], [("★", Ink.BEST), (" has snapped", Ink.DIM)])
    _draw_list(desk, inside, f"{'name':{NAME_WIDTH}} {'':6}{'step' * bool(desk.lesson):>5}{'best SSE':>10}", rows)


def draw_answers(desk: Desk, canvas: Canvas) -> None:
    if desk.lesson is None:
        centre_paragraph(canvas, "This class has no lesson, so there are no answers.")
        return
    steps = desk.lesson.lesson.step
    step = steps[desk.step]
    text = wrapped(clean(step.text), canvas.width - 4)[:4]
    top, canvas = canvas.split_top(len(text) + 2)
    draw_lines(top.box([(f"Step {desk.step + 1} of {len(steps)}", Ink.TITLE)]), plain(text))
    rows, answers, done = [], [], 0
    for entry in desk.roll.entries:
        response = entry.workspace.progress.on(desk.step) if entry.workspace else Response(desk.step)
        choices = dict(enumerate(step.goal.choices or (), start=1))
        answers.append(
            clean(choices.get(int(response.text), "") if choices and response.text.isdecimal() else response.text)
        )
        verdict = ("✓", Ink.GOOD) if response.done else ("✗", Ink.BAD) if response.tries else (" ", Ink.DIM)
        rows.append([_name(entry), verdict, (f"{response.tries or '':>5}  ", Ink.DIM), (answers[-1], Ink.TEXT)])
        done += response.done
    whole = wrapped(answers[desk.position], canvas.width - 4) if answers else ()
    if whole and width_of(answers[desk.position]) > canvas.width - NAME_WIDTH - 12:
        canvas, below = canvas.split_top(-min(len(whole) + 2, canvas.height - 4))
        draw_lines(below.box([(clean(desk.chosen.student.name), Ink.TITLE)]), plain(whole))
    inside = canvas.box([("Answers", Ink.TITLE), (f" · {done} of {len(rows)} done", Ink.DIM)])
    _draw_list(desk, inside, f"{'name':{NAME_WIDTH}}  tries  answer", rows)
