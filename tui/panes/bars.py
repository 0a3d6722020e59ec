"""The header, the status line and the footer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from linreg_core.numerals import percent
from linreg_core.text import plural
from linreg_core.workspace.state import OPEN_UNDER_LOCK
from tui.commands.registry import COMMANDS, MODES, run, scopes
from tui.commands.table import Command
from tui.commands.views import VIEW_NAMES, open_view
from tui.context import Context
from tui.drawing.canvas import Canvas, Span, clipped, width_of
from tui.drawing.palette import Ink, Paper
from tui.drawing.wrap import wrapped
from tui.panes.text import draw_lines
from tui.scene import Scene

C = TypeVar("C")
MOST_STATUS_LINES = 4
SHORTEST_TITLE = 16  # beside the tabs


def draw_tabs(
    scene: Scene,
    canvas: Canvas,
    names: Sequence[str],
    current: str,
    choose: Callable[[str], None],
    closed: Sequence[str] = (),
) -> Canvas:
    """At the right of the header. Returns what is left of it."""
    canvas.fill(Paper.BAR)
    tabs = [f" {number} {name.title()} " for number, name in enumerate(names, start=1)]
    if sum(map(len, tabs)) - len(tabs) > canvas.width - SHORTEST_TITLE:  # then only the one in front has its name
        tabs = [tab if name == current else tab[:3] for name, tab in zip(names, tabs, strict=True)]
    is_tight = sum(map(len, tabs)) > 0.62 * canvas.width
    x = start = canvas.width - sum(map(len, tabs)) + (len(tabs) - 1) * is_tight
    for name, tab in zip(names, tabs, strict=True):
        cell = canvas.part(x, 0, len(tab), 1)
        inks = (Ink.FRAME, Ink.FRAME) if name in closed else (Ink.KEY, Ink.TITLE if name == current else Ink.DIM)
        cell.spans(1, 0, zip((tab[1], tab[2:-1]), inks, strict=True))
        if name == current:
            cell.papers[:, is_tight : len(tab) - is_tight] = Paper.HIGHLIGHT
        scene.on_click(cell, partial(choose, name))
        x += len(tab) - is_tight
    return canvas.split_left(start)[0]


def draw_header(context: Context, canvas: Canvas) -> None:
    closed = [view for view in VIEW_NAMES if context.hides_answer and view not in OPEN_UNDER_LOCK]
    canvas = draw_tabs(context, canvas, VIEW_NAMES, context.look.view, partial(open_view, context=context), closed)
    frame, room = context.fit.frame, canvas.width - 2
    name, rows = frame.dataset.name, plural(frame.n, "row")
    formula = frame.formula.text + (f" where {frame.where.tree}" if frame.where else "")
    spare = room - width_of(name) - len(rows) - 6
    parts = [clipped(formula, spare), rows] if spare >= min(width_of(formula), 14) else [rows] * (spare >= -3)
    name = clipped(name, room - sum(width_of(part) + 3 for part in parts))
    canvas.spans(1, 0, [(name, Ink.TITLE), *((f" · {part}", Ink.DIM) for part in parts)])


def status_lines(scene: Scene, canvas: Canvas, usual: list[Span]) -> list[list[Span]]:
    """The message if there is one. What does not fit on a line is wrapped, in the colour of its longest part."""
    spans = [scene.message] if scene.message else usual
    if canvas.measure(spans) <= canvas.width - 2:
        return [spans]
    text, ink = canvas.spelt("".join(text for text, _ in spans)), max(spans, key=lambda span: len(span[0]))[1]
    return [[(line, ink)] for line in wrapped(text, canvas.width - 2)[:MOST_STATUS_LINES]]


def draw_status(scene: Scene, canvas: Canvas, lines: list[list[Span]], aside: Sequence[Span] = ()) -> None:
    """On the last rows of the canvas."""
    line = canvas.split_top(-1)[1]
    if job := scene.jobs.worth_showing():
        filled = round(job.share * 20)
        bar = [("█" * filled, Ink.KEY), ("░" * (20 - filled), Ink.FRAME), (f" {percent(job.share)}", Ink.TEXT)]
        line.spans(1, 0, [(f"{clipped(job.task, 36)} ", Ink.TEXT), *bar, ("  esc cancels", Ink.DIM)])
    else:
        draw_lines(canvas.split_top(-len(lines))[1], lines)
        if scene.jobs.slots:
            line.right(0, [(" working… ", Ink.KEY)])
            return
        if line.measure([*lines[-1], *aside]) + 4 <= line.width and len(lines) == 1:
            line.right(0, list(aside), margin=1)


def draw_keys(scene: Scene, canvas: Canvas, commands: list[Command[C]], press: Callable[[Command[C]], None]) -> None:
    """As many as fit, the most needed first, and those of rank 0 at the right."""
    canvas.fill(Paper.BAR)
    room, kept = canvas.width, []
    for each in sorted(commands, key=lambda each: each.rank):
        if (room := room - len(each.footer) - 2) < 0:
            break
        kept.append(each)
    x, ends = 1, [each for each in kept if not each.rank]
    for each in [*kept[len(ends) :], *ends]:
        if ends and each is ends[0]:
            x = canvas.width - sum(len(end.footer) + 2 for end in ends) + 1
        keys, words = _split_footer(each.footer)
        canvas.spans(x, 0, [(keys, Ink.KEY), (words, Ink.DIM)])
        scene.on_click(canvas.part(x, 0, len(each.footer), 1), partial(press, each))
        x += len(each.footer) + 2


def _split_footer(footer: str) -> tuple[str, str]:
    """Its keys and its words. One such as “x y columns” names two keys."""
    length = 3 if footer[1::2].startswith("  ") and footer[2] != "a" else footer.index(" ")
    return footer[:length], footer[length:]


def draw_footer(context: Context, canvas: Canvas) -> None:
    if dialog := context.inline_dialog:
        canvas.fill(Paper.BAR)
        pairs = map(_split_footer, dialog.key_hint.split("   "))
        canvas.spans(1, 0, [span for keys, words in pairs for span in ((keys, Ink.KEY), (f"{words}  ", Ink.DIM))])
        return
    scope, fit, locks = scopes(context)[0], context.fit, context.locks
    states = [
        scope,
        *["several"] * (fit.slope_count > 1 and scope not in ("checks", *MODES)),
        *["class"] * context.host.is_class,
    ]
    commands = {each: None for state in states for each in COMMANDS.for_footer(state) if each.lock not in locks}
    is_own = not (context.course or context.host.is_class)
    shown = [
        each
        for each in commands
        if (is_own or each.keys[0] not in "oT") and (context.host.has_files or each.group != "Files")
    ]
    draw_keys(context, canvas, shown, partial(run, context))
