"""The step of a lesson."""

from linreg_core.lessons.course import Course
from linreg_core.numerals import percent
from linreg_core.text import clean
from tui.context import Context
from tui.drawing.canvas import Canvas, Span
from tui.drawing.palette import Ink
from tui.drawing.wrap import wrapped
from tui.panes.text import draw_lines


def lines(context: Context, course: Course, width: int, most: int) -> list[list[Span]]:
    """If it cannot all be shown, the step's text gives way to the feedback, which is newer."""
    step, response = course.step(context.session), course.response(context.session)
    paragraphs: list[Span] = [(clean(step.text), Ink.TEXT)]
    if response.done and step.kind != "read":
        said = f"{response.text}: " * (step.kind == "number")
        paragraphs.append(
            (f"✓ {said}{clean(step.after) or ('Stored.' if step.kind == 'sentence' else 'Right.')}", Ink.GOOD)
        )
    elif context.feedback:
        paragraphs.append((clean(context.feedback[0]), context.feedback[1]))
    elif step.goal.sse_within:
        paragraphs.append(
            (f"Goal: SSE within {percent(step.goal.sse_within, 1).replace('.0%', '%')} of the least.", Ink.DIM)
        )
    blocks = [[[(line, ink)] for line in wrapped(text, width)] for text, ink in paragraphs]
    gap: list[list[Span]] = [[]] * (len(blocks) > 1 and sum(map(len, blocks)) < most and width < 60)
    newer = blocks[1] if len(blocks) > 1 else []
    return [*blocks[0][: max(most - len(newer), 0)], *gap, *newer][:most]


def draw(context: Context, canvas: Canvas, course: Course) -> None:
    session = context.session
    step, position = course.step(session), course.position(session)
    is_done = course.response(session).done or step.kind == "read"
    is_last = position + 1 == len(course.steps)
    keys: list[Span] = []
    if is_done or step.kind in ("number", "choices", "sentence"):
        keys += [("enter", Ink.KEY), ((" finish" if is_last else " next") if is_done else " answer", Ink.DIM)]
    if step.hint and not is_done:
        keys += [("  " * bool(keys) + "H", Ink.KEY), (" hint", Ink.DIM)]
    title = [(f"{position + 1}/{len(course.steps)} ", Ink.KEY), (clean(course.file.lesson.title), Ink.TITLE)]
    inside = canvas.box(title, keys, Ink.KEY)
    draw_lines(inside, lines(context, course, inside.width - 2, inside.height))
