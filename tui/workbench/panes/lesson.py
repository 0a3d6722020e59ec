"""The pane that shows the current step of a lesson."""

from functools import partial

from linreg_core.lessons.course import Course
from linreg_core.lessons.revision import ChangedAnswer, changed_answers
from linreg_core.support.numerals import percent
from linreg_core.support.text import clean
from tui.drawing.canvas import Canvas, Span
from tui.drawing.palette import Ink, Paper
from tui.drawing.wrap import draw_lines, wrapped
from tui.framework.dialog import Dialog
from tui.workbench.display import Display
from tui.workbench.targets import Choice


def _choice(dialog: Dialog, at: int, width: int) -> list[list[Span]]:
    first, *rest = wrapped(dialog.shown[at].label, width - 4) or ("",)
    is_chosen = at == dialog.index
    ink = Ink.SELECTED if is_chosen else Ink.TEXT
    return [
        [("▸ " if is_chosen else "  ", ink), (f"{at + 1} ", Ink.KEY), (first, ink)],
        *([(f"    {line}", ink)] for line in rest),
    ]


def max_lines(display: Display, height: int) -> int:
    """The pane's greatest height when it is above a view. Choices get more, since every one must be seen."""
    return height // 2 if display.choices else height // 3


def _changed(display: Display) -> list[ChangedAnswer]:
    """Answers to edited steps, except those that the learner has since done again."""
    progress = display.progress
    every = display.cache.keep("changed answers", progress, partial(changed_answers, progress))
    return [each for each in every if each.still_counts or each.position is None or not progress.on(each.position).done]


def _edit_notice(display: Display, position: int) -> str:
    changed = _changed(display)
    if here := next((each for each in changed if each.position == position), None):
        verb = "may have changed" if here.response.wording == "" else "has changed"
        return f"This step {verb} since you answered. Y shows your answer."
    return "" if all(each.still_counts for each in changed) else "The lesson was edited. Y shows your earlier answers."


def lines(display: Display, course: Course, width: int, most: int) -> list[list[Span]]:
    """The pane's text. If it is too long, the step's text is cut before the feedback, which is newer."""
    step, response = course.step(display.progress), course.response(display.progress)
    paragraphs: list[Span] = [(clean(step.text), Ink.TEXT)]
    if response.done and step.kind == "sentence":  # no tick, since nothing has judged it
        paragraphs.append((f"Noted. {clean(step.after)}", Ink.KEY))
    elif response.done and step.kind != "read":
        answer = f"{response.text}: " if step.kind == "number" else ""
        paragraphs.append((f"✓ {answer}{clean(step.after) or 'Right.'}", Ink.GOOD))
    elif display.feedback:
        paragraphs.append((clean(display.feedback[0]), display.feedback[1]))
    elif step.goal.sse_within:
        paragraphs.append(
            (f"Goal: SSE within {percent(step.goal.sse_within, 1).replace('.0%', '%')} of the least.", Ink.DIM)
        )
    blocks = [[[(line, ink)] for line in wrapped(text, width)] for text, ink in paragraphs]
    if choosing := display.choices:
        blocks[1:] = [[line for at in range(len(choosing.shown)) for line in _choice(choosing, at, width)]]
    gap: list[list[Span]] = [[]] if len(blocks) > 1 and sum(map(len, blocks)) < most and width < 60 else []
    newer = blocks[1] if len(blocks) > 1 else []
    shown = [*blocks[0][: max(most - len(newer), 0)], *gap, *newer][:most]
    notice = "" if choosing else _edit_notice(display, course.position(display.progress))
    below: list[list[Span]] = [[(line, Ink.YOURS)] for line in wrapped(notice, width)] if notice else []
    if below and width < 60 and len(shown) + len(below) < most:
        below.insert(0, [])
    return shown + below if len(shown) + len(below) <= most else shown


def draw(display: Display, canvas: Canvas, course: Course) -> None:
    progress = display.progress
    step, position = course.step(progress), course.position(progress)
    is_done = course.response(progress).done or step.kind == "read"
    is_finished = course.count_done(progress) == len(course.steps) == position + 1
    choosing, keys = display.choices, {}
    if is_finished:
        keys = {"✓": "finished"} | ({} if display.is_class else {"T": "lessons"})
    elif is_done:
        keys = {"enter": "finish" if position + 1 == len(course.steps) else "next"}
    elif not choosing:
        keys = {"enter": "answer"} if step.kind in ("number", "choices", "sentence") else {}
        keys |= {"H": "hint"} if step.hint else {}
    footer = [span for key, does in keys.items() for span in ((f"  {key}", Ink.KEY), (f" {does}", Ink.DIM))]
    footer[:1] = [(text.lstrip(), ink) for text, ink in footer[:1]]
    title = [(f"{position + 1}/{len(course.steps)} ", Ink.KEY), (clean(course.file.lesson.title), Ink.TITLE)]
    if any(each.position == position for each in _changed(display)):  # the notice is left out where there is no room
        title.insert(1, ("changed ", Ink.YOURS))
    inside = canvas.box(title, footer, Ink.KEY)
    shown = lines(display, course, inside.width - 2, inside.height)
    draw_lines(inside, shown)
    if choosing:
        _mark_choices(choosing, inside, len(shown))


def _mark_choices(dialog: Dialog, inside: Canvas, end: int) -> None:
    for at, option in reversed(list(enumerate(dialog.shown))):
        height = len(_choice(dialog, at, inside.width - 2))
        end -= height
        part = inside.part(0, max(end, 0), inside.width, height)
        part.papers[:] = Paper.HIGHLIGHT if at == dialog.index else Paper.BASE
        part.mark(Choice(option.value))
