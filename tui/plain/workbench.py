"""The workbench in words: the class's notices, the lesson's step, and the current view."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from linreg_core.errors import LinregError
from linreg_core.lines.line import Line
from linreg_core.reports.standard_errors import errors_badge
from linreg_core.reports.weights import weighted_by
from linreg_core.support.text import plural
from tui.framework.command_table import Command
from tui.framework.dialog import Dialog
from tui.plain import lesson, sentences
from tui.plain.narrator import Narrator
from tui.plain.views import view_in_words
from tui.workbench.commands import general, overview
from tui.workbench.commands.registry import COMMANDS, GROUPS, scopes
from tui.workbench.display import Display
from tui.workbench.scene import PAUSED, Workbench


class WorkbenchNarrator(Narrator):
    table, groups = COMMANDS, GROUPS
    scene: Workbench

    def __init__(self, scene: Workbench) -> None:
        super().__init__(scene)
        self._lines: tuple[object, Line, Line] | None = None  # of a fit: before the last move, and now

    @property
    def scopes(self) -> Sequence[str]:
        return scopes(self.scene.display)

    @property
    def stage(self) -> object:
        lesson_run, progress = self.scene.lesson_run, self.scene.session.progress
        return lesson_run and (lesson_run.position(progress), lesson_run.response(progress).done)

    @property
    def enter_has_a_use(self) -> bool:
        command = COMMANDS.bound_to("enter", self.scopes)
        return bool(self.scene.lesson_run or (command and command.scopes))

    def run(self, command: Command[Any]) -> None:
        if self.scene.host.status.is_paused and command.run is not general.quit_app:
            raise LinregError(PAUSED)
        if command is COMMANDS.bound_to("enter", self.scopes):
            self.scene.on_key("enter")  # a seat gives it a meaning of its own
        else:
            general.run_where_it_works(self.scene, command)

    def _display(self) -> Display:
        """A move is judged from where the line was last read out, since one command may take many steps."""
        display = self.scene.display
        fit, work = display.fit, display.work
        if not self._lines or self._lines[0] is not fit:
            self._lines = (fit, work.trail[-1] if work.trail else work.line, work.line)
        elif self._lines[2] != work.line:
            self._lines = (fit, self._lines[2], work.line)
        if self._lines[1] == work.line or not work.trail:
            return display
        return replace(display, workspace=replace(display.workspace, work=replace(work, trail=(self._lines[1],))))

    def parts(self) -> dict[object, list[str]]:
        status = self.scene.host.status
        snap = [] if status.snap == "as the lesson says" else [f"The instructor has {status.snap} the best line."]
        notices: dict[object, list[str]] = {"class": [*status.banner.splitlines(), *snap]}
        if status.is_paused:
            return notices | {"pause": [PAUSED]}
        display = self._display()
        look, frame = display.look, display.fit.frame
        subject = (look.view, frame.dataset.name, frame.formula.text)
        return notices | {
            subject: [_heading(display), *_or_why(view_in_words(look.view).overview, display)],
            **lesson.parts(display),
        }

    def details(self) -> list[str]:
        status = self.scene.host.status
        if status.is_paused:
            return [PAUSED]
        display = self._display()
        return [*_or_why(view_in_words(display.look.view).details, display), lesson.score(display), status.standing]

    def reply(self, command: Command[Any]) -> list[str]:
        is_for_lesson = command.group == "Lessons" and self.scene.lesson_run
        return lesson.outcome(self.scene.display) if is_for_lesson else super().reply(command)

    def advice(self) -> list[str]:
        lines = [view_in_words(self.scene.look.view).ADVICE]
        if self.scene.lesson_run:
            lines.append("In the lesson: answer, hint, next step, previous step.")
        return lines

    def suggested(self) -> list[Command[Any]]:
        has = {"files": self.scene.host.has_files, "own data": not (self.scene.lesson_run or self.scene.host.is_class)}
        places = [*self.scopes[:1], *(["class"] if self.scene.host.is_class else [])]
        listed = dict.fromkeys(each for place in places for each in COMMANDS.for_footer(place))
        return [each for each in listed if each.lock not in self.scene.locks and all(map(has.get, each.needs))]

    @property
    def when_unknown(self) -> str:
        card = self.scene.display.card
        return lesson.how_to_answer(card) if card and card.is_open else super().when_unknown

    def unbound(self, key: str) -> LinregError:
        return general.unbound(key)

    def question_about(self, line: str, name: str, rest: str, run: Callable[[str], None]) -> Dialog | None:
        return sentences.question(self.scene, line, name, rest, run)

    def as_command(self, line: str) -> str:
        card, (word, _, name) = self.scene.display.card, line.partition(" ")
        if word == "y" and self.scene.look.view == "overview" and name in self.scene.session.analysis.dataset.names:
            overview.show(self.scene, column=name)  # there the key takes the column under the cursor
            return word
        return lesson.as_command(card, line) if card else line

    def as_answer(self, text: str) -> str:
        display = self.scene.display
        return re.sub("[ ,]", "", text) if display.answer_box and display.card and display.card.choices else text


def _heading(display: Display) -> str:
    frame = display.fit.frame
    if display.look.view == "overview":  # it gives the model itself, which may be only a placeholder
        return f"Overview of {frame.dataset.name}."
    model = frame.formula.text + (f" where {frame.where.tree}" if frame.where else "") + weighted_by(frame)
    facts = filter(None, [model, plural(frame.n, "row"), errors_badge(frame.specification.errors)])
    return f"{display.look.view.title()} view of {frame.dataset.name}: {', '.join(facts)}."


def _or_why(read: Callable[[Display], list[str]], display: Display) -> list[str]:
    try:
        return read(display)
    except LinregError as error:
        return [str(error)]
