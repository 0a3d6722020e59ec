"""The lines on show. Each has one name, one glyph and one colour in every pane."""

from typing import NamedTuple

from linreg_core.model.absolute import least_absolute_line
from linreg_core.model.line import Line, best_line
from linreg_core.workspace.edits import PIN_LETTERS
from tui.context import Context
from tui.drawing.palette import PIN_INKS, Ink


class Shown(NamedTuple):
    name: str
    glyph: str
    ink: Ink
    line: Line
    tag: str = ""  # written on the line itself


def shown_lines(context: Context) -> list[Shown]:
    """Yours first."""
    fit = context.fit
    lines = [Shown(context.line_name, "●", Ink.YOURS, context.shown_line)]
    if context.shows_optimum:
        lines.append(Shown("optimum", "★", Ink.BEST, best_line(fit), "★"))
        if context.look.absolute and (least := _least_absolute(context)):
            lines.append(Shown("least MAE", "▲", Ink.KEY, least, "▲"))
    for pin in context.work.pins:
        lines.append(Shown(pin.letter, "◆", PIN_INKS[PIN_LETTERS.index(pin.letter)], pin.line, pin.letter))
    return lines


def _least_absolute(context: Context) -> Line | None:
    fit = context.fit
    return context.derive_if_possible("least absolute", (), lambda: least_absolute_line(fit), fit.n * fit.rank > 500)
