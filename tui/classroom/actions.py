"""What the dashboard's keys do."""

import os
from functools import partial
from pathlib import Path

from linreg_core.errors import LinregError
from linreg_core.text import clean
from tui.classroom.desk import PAGES, Desk
from tui.classroom.gradebook import write_gradebook
from tui.commands.help_page import help_page
from tui.commands.table import Table
from tui.dialogs.dialog import Dialog, Option, before_replacing, picker, question
from tui.drawing.palette import Ink

MAX_MESSAGE = 140


ACTIONS: Table[Desk] = Table()
action = ACTIONS.add
_NAMED = "class answers"  # the pages that show names


def open_page(page: str, desk: Desk) -> None:
    desk.page = page


for _number, _page in enumerate(PAGES, start=1):
    action(str(_number), _page.title(), "Pages")(partial(open_page, _page))


def move(rows: int, desk: Desk) -> None:
    entries = desk.roll.entries
    if entries:
        desk.chosen_id = entries[max(min(desk.position + rows, len(entries) - 1), 0)].student.id


action("down j", "Next student", "A student", _NAMED, footer="↑↓ student", rank=1)(partial(move, 1))
action("up k", "Previous student", "A student", _NAMED)(partial(move, -1))
action("pagedown", "Ten down", "A student", _NAMED)(partial(move, 10))
action("pageup", "Ten up", "A student", _NAMED)(partial(move, -10))


def _turn(steps: int, desk: Desk) -> None:
    has_removed = any(each.position is None for entry in desk.roll.entries for each in entry.changed_answers)
    desk.step = (desk.step + steps) % (len(desk.lesson.outline) + has_removed if desk.lesson else 1)


action("right", "Answers to the next step", "Pages", "answers", footer="←→ step", rank=1)(partial(_turn, 1))
action("left", "Answers to the step before", "Pages", "answers")(partial(_turn, -1))


@action("r", "Reveal or hide the optimum", "Pages", "projector intervals", footer="r reveal", rank=1)
def reveal(desk: Desk) -> None:
    desk.is_revealed = not desk.is_revealed


@action("!", "Go to the longest-raised hand", "A student", _NAMED)
def next_hand(desk: Desk) -> None:
    waiting = [entry.student for entry in desk.roll.entries if entry.state == "help"]
    if not waiting:
        raise LinregError("No hand is up.")
    desk.chosen_id = min(waiting, key=lambda student: student.help_since).id


@action("h", "Lower their hand", "A student", _NAMED, footer="h helped", footer_in="class", rank=6)
def helped(desk: Desk) -> None:
    desk.store.update(desk.chosen.student.id, help_since=0)


@action("x", "Remove their seat", "A student", _NAMED, footer="x remove", footer_in="class", rank=7)
def remove(desk: Desk) -> None:
    student = desk.chosen.student
    about = "Their seat closes and their code stops working. Their work is kept, and R lets them back."
    desk.dialog = question(
        f"Remove {student.name}?", about, "Yes, remove", lambda: desk.store.update(student.id, is_removed=True)
    )


@action("R", "Reset their personal code", "A student", _NAMED, footer="R reset code", footer_in="class", rank=7)
def reset(desk: Desk) -> None:
    student = desk.chosen.student
    login = "" if student.login in ("", student.name) else f", who logs in as {student.login},"
    desk.dialog = question(
        f"Reset the code of {student.name}?",
        "The old code stops working, and any seat that it opened closes. Their work is kept.",
        "Yes, reset",
        lambda: desk.say(f"The new code of {student.name}{login} is {desk.store.reset_code(student)}"),
    )


@action("s", "Lock or release the snap", "Everyone", footer="s lock snap", rank=2)
def lock(desk: Desk) -> None:
    states = ["as the lesson says", "locked", *["released"] * bool(desk.lesson)] * 2
    desk.control(snap=states[states.index(desk.roll.controls.snap) + 1])


@action("p", "Pause or resume", "Everyone", footer="p pause", rank=3)
def pause(desk: Desk) -> None:
    desk.control(is_paused=not desk.roll.controls.is_paused)


@action("m", "Send a message", "Everyone", footer="m message", rank=4)
def message(desk: Desk) -> None:
    def accept(text: str) -> None:
        if len(text) > MAX_MESSAGE:
            raise LinregError(f"That is over {MAX_MESSAGE} characters.")
        desk.control(message=clean(text))

    desk.dialog = Dialog(
        "Message", accept, "It stays on every screen until you send an empty one.", desk.roll.controls.message
    )


@action("g", "Move everyone to a step", "Everyone", footer="g go to step", rank=5)
def go_to_step(desk: Desk) -> None:
    if desk.lesson is None:
        raise LinregError("This class has no lesson.")
    options = [Option(str(at), f"{at + 1} {clean(step.text)}") for at, step in enumerate(desk.lesson.lesson.step)]
    listed = desk.activity.lesson_text

    def accept(position: str) -> None:
        desk.follow_server()
        if desk.activity.lesson_text != listed:
            desk.say("The lesson changed while you chose, so nobody was moved. g lists its steps.", Ink.BAD)
        else:
            desk.say(f"Moved everyone to step {int(position) + 1}.")
            desk.control(step=int(position), moves=desk.roll.controls.moves + 1)

    desk.dialog = picker("Move everyone to", options, accept)


@action("E", "Export the gradebook", "Records", footer="E gradebook", footer_in=_NAMED, rank=8)
def export(desk: Desk) -> None:
    def write(path: Path) -> None:
        write_gradebook(desk.store, path)
        desk.say(f"Wrote {path}.")

    def accept(text: str) -> None:
        path = Path(os.path.expanduser(text.strip() or "gradebook.csv"))
        if os.path.exists(path):
            desk.dialog = before_replacing(path.name, lambda: write(path))
        else:
            write(path)

    desk.dialog = Dialog("Export the gradebook", accept, text="gradebook.csv")


@action("D", "Delete the class's records", "Records", _NAMED)
def delete(desk: Desk) -> None:
    about = "Every name, code, line and answer is erased for good, and every seat closes."
    desk.dialog = question("Delete the class's records?", about, "Yes, delete them", desk.store.delete_records)


@action("t", "Light or dark theme", "General")
def theme(desk: Desk) -> None:
    desk.theme_name = "light" if desk.theme == "dark" else "dark"


@action("?", "Help", "General", footer="? help", rank=0)
def show_help(desk: Desk) -> None:
    desk.dialog = Dialog("Keys", text=None, page=help_page(ACTIONS))


@action("q ctrl+c", "Quit; the class goes on", "General", footer="q quit", rank=0)
def leave(desk: Desk) -> None:
    desk.finished = True
