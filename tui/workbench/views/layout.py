"""Making room for the error table and for a lesson."""

from tui.drawing.canvas import Canvas
from tui.workbench.display import Display
from tui.workbench.panes import errors, lesson

LESSON_WIDTH = 36
ROOM_FOR_LESSON_BESIDE = 120


def above_errors(display: Display, canvas: Canvas) -> Canvas:
    rest, table = canvas.split_top(-errors.height(display, canvas.height - 13))
    errors.draw(display, table)
    return rest


def beside_lesson(display: Display, canvas: Canvas) -> Canvas:
    if display.course is None:
        return canvas
    pane, rest = canvas.split_left(LESSON_WIDTH)
    lesson.draw(display, pane, display.course)
    return rest


def around_lesson(display: Display, canvas: Canvas) -> Canvas:
    """For a view that needs the whole width of a small screen: there the lesson goes above it."""
    if display.course is None or canvas.width >= ROOM_FOR_LESSON_BESIDE:
        return beside_lesson(display, canvas)
    pane, rest = canvas.split_top(
        2 + len(lesson.lines(display, display.course, canvas.width - 4, lesson.max_lines(display, canvas.height)))
    )
    lesson.draw(display, pane, display.course)
    return rest
