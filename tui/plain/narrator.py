"""What a conversation needs to know of a scene: its commands, and what it shows."""

from collections.abc import Callable, Sequence
from functools import singledispatch
from typing import Any

from linreg_core.errors import LinregError
from tui.framework.command_table import Command, Table
from tui.framework.dialog import Dialog
from tui.framework.scene import Scene


class Narrator:
    """Enough for a scene that only asks a question. Other scenes register a subclass with `narrator_for`."""

    table: Table[Any] = Table()
    groups: Sequence[str] = ()  # the order of the table's groups

    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    @property
    def scopes(self) -> Sequence[str]:
        return ()

    @property
    def here(self) -> list[Command[Any]]:
        """The commands that work without going to another view."""
        return [each for each in self.table.commands if not each.scopes or set(each.scopes) & set(self.scopes)]

    @property
    def stage(self) -> object:
        """When it changes, enter stops repeating a nudge."""
        return None

    @property
    def enter_has_a_use(self) -> bool:
        return True

    def run(self, command: Command[Any]) -> None:
        command.run(self.scene)

    def parts(self) -> dict[object, list[str]]:
        """What the scene shows. A line is read out when it is new under its key. The cost must not grow with rows."""
        return {}

    def details(self) -> list[str]:
        return []

    def reply(self, command: Command[Any]) -> list[str]:
        """For a command that changed no line."""
        return [f"{command.title}: nothing new to read out."]

    def advice(self) -> list[str]:
        """The first lines of help."""
        return []

    def suggested(self) -> list[Command[Any]]:
        """The commands that help names: those of the screen's footer."""
        return self.table.for_footer("")

    @property
    def when_unknown(self) -> str:
        return "help lists the commands."

    def unbound(self, key: str) -> LinregError:
        return LinregError("That key does nothing here.", self.when_unknown)

    def question_about(self, line: str, name: str, rest: str, run: Callable[[str], None]) -> Dialog | None:
        """For a line that may not be meant as the command `name`, with `rest` after it. `run` takes what was meant."""
        return None

    def as_command(self, line: str) -> str:
        """A line that means something else here is put in the table's terms."""
        return line

    def as_answer(self, text: str) -> str:
        """What is typed for the open dialog, as it takes it."""
        return text


@singledispatch
def narrator_for(scene: Scene) -> Narrator:
    return Narrator(scene)
