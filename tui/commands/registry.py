"""The workbench's table, which each module of this package adds to."""

from tui.commands.table import Command, Table
from tui.context import Context

COMMANDS: Table[Context] = Table()
command = COMMANDS.add
GROUPS = (
    "Line",
    "General",
    "Views",
    "Model",
    "Data pane",
    "What if",
    "Plot",
    "Descent",
    "Sampling",
    "Files",
    "Lessons",
)
MODES = ("rows", "pan", "point")


def scopes(context: Context) -> list[str]:
    look = context.look
    return [look.mode] * (look.view == "fit" and look.mode in MODES) + [look.view]


def run(context: Context, chosen: Command[Context]) -> None:
    context.require_open(chosen.lock)
    chosen.run(context)
