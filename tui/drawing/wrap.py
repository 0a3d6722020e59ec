"""Paragraphs on a canvas."""

from collections.abc import Sequence
from functools import lru_cache

from rich.console import Console
from rich.text import Text

from tui.drawing.canvas import Canvas, Span
from tui.drawing.palette import Ink


@lru_cache(maxsize=1)
def _console() -> Console:
    return Console(width=80, color_system=None)


@lru_cache(maxsize=128)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    return tuple(line.plain.rstrip() for line in Text(text).wrap(_console(), max(width, 2))) if text else ()


def centre_paragraph(canvas: Canvas, text: str, ink: Ink = Ink.DIM) -> None:
    lines = wrapped(canvas.spelt(text), min(canvas.width - 2, 64))
    for row, line in enumerate(lines, start=max((canvas.height - len(lines)) // 2, 0)):
        canvas.centred(row, line, ink)


def draw_lines(canvas: Canvas, lines: Sequence[Sequence[Span]], first: int = 0) -> None:
    for row, spans in enumerate(lines[first : first + canvas.height]):
        canvas.spans(1, row, spans)


def plain(lines: Sequence[str], ink: Ink = Ink.TEXT) -> list[list[Span]]:
    return [[(line, ink)] for line in lines]
