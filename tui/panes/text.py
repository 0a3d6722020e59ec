"""A box of text that scrolls."""

from collections.abc import Sequence

from tui.commands.views import scroll
from tui.context import Context
from tui.drawing.canvas import Canvas, Span
from tui.drawing.palette import Ink

Lines = Sequence[Sequence[Span]]


def draw_lines(canvas: Canvas, lines: Lines, first: int = 0) -> None:
    for row, spans in enumerate(lines[first : first + canvas.height]):
        canvas.spans(1, row, spans)


def draw_scrolling(
    context: Context, canvas: Canvas, title: list[Span], lines: Lines, keys: str, border: Ink = Ink.FRAME
) -> None:
    context.most_scroll = max(len(lines) - (canvas.height - 2), 0)
    first = min(context.look.scroll, context.most_scroll)
    inside = canvas.box(title, [(f"{keys} for more", Ink.DIM)] * (first < context.most_scroll), border)
    draw_lines(inside, lines, first)
    context.on_pointer(inside, lambda pointer: scroll(pointer.lines, context))


def plain(lines: Sequence[str], ink: Ink = Ink.TEXT) -> list[list[Span]]:
    return [[(line, ink)] for line in lines]
