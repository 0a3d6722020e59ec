"""What the dashboard's keys do."""

import os
from functools import partial
from pathlib import Path

from linreg_core.errors import LinregError
from linreg_core.support.text import clean
from tui.classroom.dashboard.state import PAGES, DashboardState
from tui.classroom.records.gradebook import write_gradebook
from tui.drawing.palette import Ink
from tui.framework.command_table import Table
from tui.framework.dialog import Dialog, Option, before_replacing, confirmation, picker
from tui.framework.help_page import help_page

MAX_MESSAGE = 140


ACTIONS: Table[DashboardState] = Table()
action = ACTIONS.add
_PAGES_WITH_NAMES = "class answers"  # the pages that show names


def open_page(page: str, dashboard: DashboardState) -> None:
    dashboard.page = page


for _number, _page in enumerate(PAGES, start=1):
    action(str(_number), _page.title(), "Pages")(partial(open_page, _page))


def move(rows: int, dashboard: DashboardState) -> None:
    entries = dashboard.snapshot.entries
    if entries:
        dashboard.chosen_id = entries[max(min(dashboard.position + rows, len(entries) - 1), 0)].student.id


action("down j", "Next student", "A student", _PAGES_WITH_NAMES, footer=("↑↓", "student"), rank=1)(partial(move, 1))
action("up k", "Previous student", "A student", _PAGES_WITH_NAMES)(partial(move, -1))
action("pagedown", "Ten down", "A student", _PAGES_WITH_NAMES)(partial(move, 10))
action("pageup", "Ten up", "A student", _PAGES_WITH_NAMES)(partial(move, -10))


def _change_step(steps: int, dashboard: DashboardState) -> None:
    has_removed = any(each.position is None for entry in dashboard.snapshot.entries for each in entry.changed_answers)
    dashboard.step = (dashboard.step + steps) % (len(dashboard.lesson.outline) + has_removed if dashboard.lesson else 1)


action("right", "Answers to the next step", "Pages", "answers", footer=("←→", "step"), rank=1)(partial(_change_step, 1))
action("left", "Answers to the step before", "Pages", "answers")(partial(_change_step, -1))


@action("r", "Reveal or hide the optimum", "Pages", "projector intervals", footer=("r", "reveal"), rank=1)
def reveal(dashboard: DashboardState) -> None:
    dashboard.is_revealed = not dashboard.is_revealed


@action("!", "Go to the longest-raised hand", "A student", _PAGES_WITH_NAMES)
def next_hand(dashboard: DashboardState) -> None:
    waiting = [entry.student for entry in dashboard.snapshot.entries if entry.state == "help"]
    if not waiting:
        raise LinregError("No hand is up.")
    dashboard.chosen_id = min(waiting, key=lambda student: student.help_since).id


@action("h", "Lower their hand", "A student", _PAGES_WITH_NAMES, footer=("h", "helped"), footer_in="class", rank=6)
def helped(dashboard: DashboardState) -> None:
    dashboard.store.update(dashboard.chosen.student.id, help_since=0)


@action("x", "Remove their seat", "A student", _PAGES_WITH_NAMES, footer=("x", "remove"), footer_in="class", rank=7)
def remove(dashboard: DashboardState) -> None:
    student = dashboard.chosen.student
    about = "Their seat closes and their code stops working. Their work is kept, and R lets them back."
    dashboard.dialog = confirmation(
        f"Remove {student.name}?", about, "Yes, remove", lambda: dashboard.store.update(student.id, is_removed=True)
    )


@action(
    "R",
    "Reset their personal code",
    "A student",
    _PAGES_WITH_NAMES,
    footer=("R", "reset code"),
    footer_in="class",
    rank=7,
)
def reset(dashboard: DashboardState) -> None:
    student = dashboard.chosen.student
    login = "" if student.login in ("", student.name) else f", who logs in as {student.login},"
    dashboard.dialog = confirmation(
        f"Reset the code of {student.name}?",
        "The old code stops working, and any seat that it opened closes. Their work is kept.",
        "Yes, reset",
        lambda: dashboard.say(f"The new code of {student.name}{login} is {dashboard.store.reset_code(student)}"),
    )


@action("s", "Lock or release the snap", "Everyone", footer=("s", "lock snap"), rank=2)
def lock(dashboard: DashboardState) -> None:
    states = ["as the lesson says", "locked", "released"] if dashboard.lesson else ["as the lesson says", "locked"]
    dashboard.control(snap=states[(states.index(dashboard.snapshot.controls.snap) + 1) % len(states)])


@action("p", "Pause or resume", "Everyone", footer=("p", "pause"), rank=3)
def pause(dashboard: DashboardState) -> None:
    dashboard.control(is_paused=not dashboard.snapshot.controls.is_paused)


@action("m", "Send a message", "Everyone", footer=("m", "message"), rank=4)
def message(dashboard: DashboardState) -> None:
    def accept(text: str) -> None:
        if len(text) > MAX_MESSAGE:
            raise LinregError(f"That is over {MAX_MESSAGE} characters.")
        dashboard.control(message=clean(text))

    dashboard.dialog = Dialog(
        "Message", accept, "It stays on every screen until you send an empty one.", dashboard.snapshot.controls.message
    )


@action("g", "Move everyone to a step", "Everyone", footer=("g", "go to step"), rank=5)
def go_to_step(dashboard: DashboardState) -> None:
    if dashboard.lesson is None:
        raise LinregError("This class has no lesson.")
    options = [Option(str(at), f"{at + 1} {clean(step.text)}") for at, step in enumerate(dashboard.lesson.lesson.step)]
    listed = dashboard.activity.lesson_text

    def accept(position: str) -> None:
        dashboard.follow_server()
        if dashboard.activity.lesson_text != listed:
            dashboard.say("The lesson changed while you chose, so nobody was moved. g lists its steps.", Ink.BAD)
        else:
            dashboard.say(f"Moved everyone to step {int(position) + 1}.")
            dashboard.control(step=int(position), moves=dashboard.snapshot.controls.moves + 1)

    dashboard.dialog = picker("Move everyone to", options, accept)


@action("E", "Export the gradebook", "Records", footer=("E", "gradebook"), footer_in=_PAGES_WITH_NAMES, rank=8)
def export(dashboard: DashboardState) -> None:
    def write(path: Path) -> None:
        write_gradebook(dashboard.store, path)
        dashboard.say(f"Wrote {path}.")

    def accept(text: str) -> None:
        path = Path(os.path.expanduser(text.strip() or "gradebook.csv"))
        if os.path.exists(path):
            dashboard.dialog = before_replacing(path.name, lambda: write(path))
        else:
            write(path)

    dashboard.dialog = Dialog("Export the gradebook", accept, text="gradebook.csv")


@action("D", "Delete the class's records", "Records", _PAGES_WITH_NAMES)
def delete(dashboard: DashboardState) -> None:
    about = "Every name, code, line and answer is erased for good, and every seat closes."
    dashboard.dialog = confirmation(
        "Delete the class's records?", about, "Yes, delete them", dashboard.store.delete_records
    )


@action("t", "Light or dark theme", "General")
def theme(dashboard: DashboardState) -> None:
    dashboard.theme_name = "light" if dashboard.theme == "dark" else "dark"


@action("?", "Help", "General", footer=("?", "help"), rank=0)
def show_help(dashboard: DashboardState) -> None:
    dashboard.dialog = Dialog("Keys", text=None, page=help_page(ACTIONS))


@action("q ctrl+c", "Quit; the class goes on", "General", footer=("q", "quit"), rank=0)
def leave(dashboard: DashboardState) -> None:
    dashboard.finished = True
