"""Making room for the error table and for a lesson."""

from tui.context import Context
from tui.drawing.canvas import Canvas
from tui.panes import errors, lesson

LESSON_WIDTH = 36
ROOM_FOR_LESSON_BESIDE = 120


def above_errors(context: Context, canvas: Canvas) -> Canvas:
    rest, table = canvas.split_top(-errors.height(context, canvas.height - 13))
    errors.draw(context, table)
    return rest


def beside_lesson(context: Context, canvas: Canvas) -> Canvas:
    if context.course is None:
        return canvas
    pane, rest = canvas.split_left(LESSON_WIDTH)
    lesson.draw(context, pane, context.course)
    return rest


def around_lesson(context: Context, canvas: Canvas) -> Canvas:
    """For a view that needs the whole width of a small screen: there the lesson goes above it."""
    if context.course is None or canvas.width >= ROOM_FOR_LESSON_BESIDE:
        return beside_lesson(context, canvas)
    pane, rest = canvas.split_top(
        2 + len(lesson.lines(context, context.course, canvas.width - 4, lesson.most_lines(context, canvas.height)))
    )
    lesson.draw(context, pane, context.course)
    return rest
