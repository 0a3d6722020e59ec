"""A scene as typed lines and their answers. It reads and writes nothing itself, so any transport can carry it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from linreg_core.errors import LinregError, did_you_mean
from linreg_core.support.progress import Cancelled
from linreg_core.support.text import clean, shorten
from tui.drawing.palette import Ink
from tui.framework.command_table import Command
from tui.framework.dialog import Dialog
from tui.framework.key_script import named_key
from tui.framework.scene import Scene
from tui.plain import names, questions
from tui.plain.help import IN_A_QUESTION, help_on
from tui.plain.narrator import narrator_for
from tui.plain.speech import spoken
from tui.plain.workbench import WorkbenchNarrator
from tui.workbench.scene import Workbench

MAX_COUNT = 1000
ARROWS = {"left", "right", "up", "down"}
OWN_WORDS = ("describe", "details", "more", "help")
narrator_for.register(Workbench, WorkbenchNarrator)


class Conversation:
    """Every text that it returns is plain lines with no final newline, and may be empty.

    Jobs run on the caller's thread, so an answer is whole when it is returned. An answer is what has changed among
    the narrator's lines, much as the terminal is sent only the cells that have changed.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene = scene  # follows `successor`
        self.has_failed = False  # whether the last line was a mistake
        self._narrator = narrator_for(scene)
        self._said: dict[object, list[str]] = {}
        self._asked: Dialog | None = None
        self._last: Command[Any] | None = None
        self._kept: tuple[Dialog | None, str] = (None, "")  # the start of an answer, after the end key
        self._nudge = ""  # the line that enter repeats
        self._meant: list[str] = []  # the command that a doubtful line was said to be

    @property
    def finished(self) -> bool:
        return self.scene.finished

    @property
    def prompt(self) -> str:
        return "answer: " if self.scene.dialog else "linreg: "

    @property
    def poll_seconds(self) -> float | None:
        """How often `poll` is wanted, if at all."""
        return self.scene.tick_seconds

    def opening(self) -> str:
        self.scene.attempt(lambda: None)
        lines = self._guarded(self._news)
        return _text(lines if self.scene.dialog else [*lines, "Type help for the commands."])

    def answer(self, line: str) -> str:
        self.has_failed = False
        reply = self._answer_question if self.scene.dialog else self._answer_line
        return _text(self._guarded(partial(reply, clean(line))))

    def poll(self) -> str:
        """What has arrived unasked, such as an instructor's message, pause or move."""
        self.scene.is_unchanged = False
        self.scene.attempt(self.scene.tick)
        return "" if self.scene.is_unchanged else _text(self._guarded(self._news))

    def close(self) -> None:
        """Stores the work. Call it however the conversation ends."""
        self.scene.close()

    def _guarded(self, reply: Callable[[], list[str]]) -> list[str]:
        try:
            return reply()
        except (LinregError, Cancelled) as error:
            self.has_failed = True
            return [str(error) or "Cancelled."]

    def _answer_line(self, line: str) -> list[str]:
        if line and (question := self._narrator.question_about(line, *self._named(line), self._meant.append)):
            self.scene.dialog, self._nudge = question, ""
            return self._news()
        return self._answer_command(line)

    def _named(self, line: str) -> tuple[str, str]:
        """The name of the command that the line would run, if any, and what follows it."""
        word, _, rest = line.partition(" ")
        if word.casefold() in OWN_WORDS:
            return word.casefold(), rest
        try:
            command, rest = self._find(line)
        except LinregError:
            return "", ""
        return names.name_of(command), rest

    def _answer_command(self, line: str) -> list[str]:
        word, _, rest = line.partition(" ")
        if word.casefold() in OWN_WORDS:
            return self._read(word.casefold(), rest)
        line, self._nudge = line or self._nudge, ""
        if not (line or self._narrator.enter_has_a_use):
            return []
        command, rest = self._find(self._narrator.as_command(line or "enter"))
        if "?" in command.keys:
            return self._read("help", rest)
        stage, is_nudge = self._narrator.stage, bool(ARROWS & set(command.keys))
        if rest and not (command.asks or is_nudge or rest.isdecimal()):
            problem = f"Nothing was done: {names.name_of(command)} does not take “{shorten(rest)}” after it."
            raise LinregError(problem, self._narrator.when_unknown)
        for _ in range(_count(rest) if rest and not command.asks else 1):
            self._run(command)
            if self.has_failed or self.scene.finished or self.scene.successor or self.scene.dialog:
                break
        if rest and command.asks and not self.has_failed:
            self._take(command, rest)
        if is_nudge and not self.has_failed and stage == self._narrator.stage:
            self._nudge = line
        return self._news_or_reply()

    def _find(self, line: str) -> tuple[Command[Any], str]:
        narrator, (word, _, rest) = self._narrator, line.partition(" ")
        found, key = names.find(line, narrator.table.commands, narrator.here), named_key(word)
        is_name = found and (found[0].words > 1 or (len(word) == 1 and rest))  # `y MPG` is not the Overview's y
        if key and not is_name:
            if command := narrator.table.bound_to(key, narrator.scopes):
                return command, rest
            if not (found or rest):
                raise narrator.unbound(key)
        if len(found) > 1:
            raise names.ambiguous(line, found, narrator.here)
        if not found:
            raise names.unknown(line, [*narrator.here, *narrator.table.commands], OWN_WORDS, narrator.when_unknown)
        return found[0].command, found[0].rest

    def _run(self, command: Command[Any]) -> None:
        self._last, self.scene.message = command, None
        self.scene.attempt(partial(self._narrator.run, command))
        self._settle()

    def _settle(self) -> None:
        scene = self.scene
        while scene.is_animating:
            scene.attempt(scene.tick)
        self.has_failed |= bool(scene.message and scene.message[1] is Ink.BAD)

    def _take(self, command: Command[Any], rest: str) -> None:
        """What follows a command's name answers its question."""
        if (dialog := self.scene.dialog) and dialog.accept:
            try:
                if not self._give(dialog, rest):
                    choices = ", or ".join(option.label for option in dialog.shown[: names.MAX_SUGGESTIONS])
                    raise LinregError(f"No one choice matches “{shorten(rest)}”.", did_you_mean(choices))
            except LinregError as error:
                self._complain(str(error))
                self.scene.press("escape")  # so that the next line of a script is a command
        else:
            self._complain(f"{names.name_of(command)} asked for nothing, so “{shorten(rest)}” was not used.")

    def _complain(self, text: str) -> None:
        said = self.scene.message
        self.scene.say(f"{said[0]} {text}" if said else text, Ink.BAD)
        self.has_failed = True

    def _give(self, dialog: Dialog, text: str) -> bool:
        was_taken = questions.give_answer(self.scene, self._narrator.as_answer(text))
        if self.scene.dialog is dialog and dialog.error:
            raise LinregError(dialog.error.partition("\n")[0])  # the other lines point at a place in the text
        self._settle()
        return was_taken

    def _answer_question(self, line: str) -> list[str]:
        dialog, word = self.scene.dialog, line.casefold()
        assert dialog is not None
        if not questions.has_option(dialog, line):
            if word in ("help", "?"):
                return [IN_A_QUESTION, *questions.read_dialog(dialog)]
            if word in ("details", "more"):
                return questions.read_dialog(dialog, in_full=True)
            if word == "describe":
                return self._read(word, "")
            if word in ("cancel", "quit") or named_key(word) == "escape":
                self.scene.press("escape")
                if word == "quit" and not self.finished:
                    return self._answer_command(word)
                return ["Cancelled.", *self._news()]
            if word == "end" and dialog.text and not questions.is_list(dialog):
                self._kept = (dialog, f"{dialog.text} ")
                return [f"Type what to add after: {dialog.text}"]
        (kept_for, start), self._kept = self._kept, (None, "")
        self._give(dialog, start + line if kept_for is dialog else line)
        self._asked = None  # if it is still open, its list has changed
        return self._answer_command(self._meant.pop()) if self._meant else self._news_or_reply()

    def _read(self, word: str, topic: str) -> list[str]:
        if word == "help":
            return help_on(self._narrator, topic)
        if topic:
            raise LinregError(f"{word} takes nothing after it.", "Go to a view first, such as checks or summary.")
        if word == "describe":
            self._said, self._asked = {}, None
            return self._news()
        return self._narrator.details() or ["There is no more to say here."]

    def _news_or_reply(self) -> list[str]:
        lines = self._news()
        return lines if lines or self.finished or not self._last else self._narrator.reply(self._last)

    def _news(self) -> list[str]:
        while successor := self.scene.successor:
            self.scene, self._narrator, self._said, self._nudge = successor, narrator_for(successor), {}, ""
            successor.attempt(lambda: None)
        scene = self.scene
        lines, scene.message = [scene.message[0]] if scene.message else [], None
        if scene.finished:
            return lines
        parts = self._narrator.parts()
        lines += [line for key, part in parts.items() for line in part if line and line not in self._said.get(key, ())]
        self._said, dialog = parts, scene.dialog
        if dialog and dialog is not self._asked:
            shown = "\n".join(line for part in parts.values() for line in part)
            lines += [*questions.read_dialog(dialog, shown), dialog.error]
            if not dialog.accept:  # a page, which has now been read
                scene.press("escape")
        self._asked = scene.dialog
        return lines


def _count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= MAX_COUNT):
        raise LinregError(f"“{shorten(text)}” is not a count.", f"A count is a whole number from 1 to {MAX_COUNT:,}.")
    return int(text)


def _text(lines: list[str]) -> str:
    return spoken("\n".join(lines))
