"""The bars around a scene: tabs, the status line and the footer of keys."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from linreg_core.support.numerals import percent
from tui.drawing.canvas import Canvas, Span, clipped
from tui.drawing.palette import Ink, Paper
from tui.drawing.wrap import draw_lines, wrapped
from tui.framework.command_table import Command, KeyHint
from tui.framework.jobs import Jobs

MAX_STATUS_LINES = 4
SHORTEST_TITLE = 16  # beside the tabs
LONGEST_UNABBREVIATED = 6


class Tab(NamedTuple):
    name: str


class FooterKey(NamedTuple):
    command: Command[Any]


def _tabs(names: Sequence[str], current: str, room: int) -> list[str]:
    """With whole names if they fit, else abbreviations, else numbers alone. The current one keeps its name."""
    whole = [f"{name.title()} " for name in names]
    short = [f"{name[:4].title()} " if len(name) > LONGEST_UNABBREVIATED else f"{name.title()} " for name in names]
    for labels in (whole, short, ["" for _ in names]):
        tabs = [f" {at + 1} {whole[at] if name == current else labels[at]}" for at, name in enumerate(names)]
        if sum(map(len, tabs)) - len(tabs) <= room:
            break
    return tabs


def draw_tabs(canvas: Canvas, names: Sequence[str], current: str, closed: Sequence[str] = ()) -> Canvas:
    """At the right of the header. Returns the part of the header to their left."""
    canvas.fill(Paper.BAR)
    tabs = _tabs(names, current, canvas.width - SHORTEST_TITLE)
    overlap = 1 if sum(map(len, tabs)) > 0.62 * canvas.width else 0  # where room is short, neighbours share a space
    x = start = canvas.width - sum(map(len, tabs)) + (len(tabs) - 1) * overlap
    for name, tab in zip(names, tabs, strict=True):
        cell = canvas.part(x, 0, len(tab), 1)
        inks = (Ink.FRAME, Ink.FRAME) if name in closed else (Ink.KEY, Ink.TITLE if name == current else Ink.DIM)
        cell.spans(1, 0, zip((tab[1], tab[2:-1]), inks, strict=True))
        if name == current:
            cell.papers[:, overlap : len(tab) - overlap] = Paper.HIGHLIGHT
        cell.mark(Tab(name))
        x += len(tab) - overlap
    return canvas.split_left(start)[0]


def draw_banner(canvas: Canvas, text: str) -> Canvas:
    """On the first rows of the canvas. Returns the rest."""
    if not text:
        return canvas
    lines = wrapped(text, canvas.width - 2)[:MAX_STATUS_LINES]
    strip, rest = canvas.split_top(len(lines))
    strip.fill(Paper.HIGHLIGHT)
    draw_lines(strip, [[(line, Ink.TITLE)] for line in lines])
    return rest


def status_lines(canvas: Canvas, message: Span | None, usual: list[Span]) -> list[list[Span]]:
    """The message if there is one. What does not fit on a line is wrapped, in the colour of its longest part."""
    spans = [message] if message else usual
    if canvas.measure(spans) <= canvas.width - 2:
        return [spans]
    text, ink = canvas.spelt("".join(text for text, _ in spans)), max(spans, key=lambda span: len(span[0]))[1]
    return [[(line, ink)] for line in wrapped(text, canvas.width - 2)[:MAX_STATUS_LINES]]


def progress_spans(task: str, share: float) -> list[Span]:
    filled = round(share * 20)
    bar = [("█" * filled, Ink.KEY), ("░" * (20 - filled), Ink.FRAME)]
    return [(f"{clipped(task, 36)} ", Ink.TEXT), *bar, (f" {percent(share)}", Ink.TEXT)]


def draw_status(canvas: Canvas, jobs: Jobs, lines: list[list[Span]], aside: Sequence[Span] = ()) -> None:
    """On the last rows of the canvas."""
    line = canvas.split_top(-1)[1]
    if job := jobs.slow_job():
        line.spans(1, 0, [*progress_spans(job.task, job.share), ("  esc cancels", Ink.DIM)])
    else:
        draw_lines(canvas.split_top(-len(lines))[1], lines)
        if jobs.slots:
            line.right(0, [(" working… ", Ink.KEY)])
            return
        if line.measure([*lines[-1], *aside]) + 4 <= line.width and len(lines) == 1:
            line.right(0, list(aside), margin=1)


def draw_keys(canvas: Canvas, commands: Sequence[Command[Any]]) -> None:
    """The footer: as many commands as fit, by rank, with those of rank 0 at the right."""
    canvas.fill(Paper.BAR)
    hints = {each: _hint_spans(each.footer) for each in commands if each.footer}
    widths = {each: sum(len(text) for text, _ in spans) for each, spans in hints.items()}
    room, kept = canvas.width, []
    for each in sorted(hints, key=lambda each: each.rank):
        if (room := room - widths[each] - 2) < 0:
            break
        kept.append(each)
    x, ends = 1, [each for each in kept if not each.rank]
    for each in [*kept[len(ends) :], *ends]:
        if ends and each is ends[0]:
            x = canvas.width - sum(widths[end] + 2 for end in ends) + 1
        canvas.spans(x, 0, hints[each])
        canvas.part(x, 0, widths[each], 1).mark(FooterKey(each))
        x += widths[each] + 2


def _hint_spans(hint: KeyHint) -> list[Span]:
    keys, action = hint
    return [(keys, Ink.KEY), (f" {action}", Ink.DIM)]


def draw_key_hints(canvas: Canvas, hints: Sequence[KeyHint]) -> None:
    """A dialog's keys, in place of the footer's."""
    canvas.fill(Paper.BAR)
    canvas.spans(1, 0, [span for hint in hints for span in (*_hint_spans(hint), ("  ", Ink.DIM))])
