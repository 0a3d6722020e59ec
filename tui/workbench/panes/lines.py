"""The lines that are displayed. Each has one name, one glyph and one colour in every pane."""

from typing import Literal, NamedTuple

from linreg_core.lines.absolute import least_absolute_line
from linreg_core.lines.line import Line, best_line
from linreg_core.workspace.edits import PIN_LETTERS
from tui.drawing.palette import PIN_INKS, Ink
from tui.workbench.display import Display


class Shown(NamedTuple):
    kind: Literal["own", "optimum", "least absolute", "pin"]
    name: str
    glyph: str
    ink: Ink
    line: Line
    tag: str = ""  # written on the line itself


def shown_lines(display: Display) -> list[Shown]:
    """The user's own line comes first."""
    fit = display.fit
    lines = [Shown("own", display.line_name, "●", Ink.YOURS, display.shown_line)]
    if display.shows_optimum:
        lines.append(Shown("optimum", "optimum", "★", Ink.BEST, best_line(fit), "★"))
        if display.look.absolute and (least := _least_absolute(display)):
            lines.append(Shown("least absolute", "least MAE", "▲", Ink.KEY, least, "▲"))
    for pin in display.work.pins:
        lines.append(Shown("pin", pin.letter, "◆", PIN_INKS[PIN_LETTERS.index(pin.letter)], pin.line, pin.letter))
    return lines


def _least_absolute(display: Display) -> Line | None:
    fit = display.fit
    return display.cache.derive_if_possible(
        "least absolute", (), lambda: least_absolute_line(fit), fit.n * fit.rank > 500
    )
