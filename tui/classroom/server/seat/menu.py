"""A course's menu: its lessons, with their due times and the student's scores."""

import time
from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from textual.geometry import Region

from linreg_core.errors import LinregError
from linreg_core.lessons import scoring
from linreg_core.support.text import clean
from tui.classroom.records.activity import lesson_of
from tui.classroom.records.catalogue import COURSE, controls_in_force
from tui.classroom.records.course.schedule import time_text
from tui.classroom.records.grades import wording
from tui.classroom.records.grades.submission import Submission
from tui.classroom.server.seat.visit import Visit
from tui.drawing.canvas import Canvas, Span, padded
from tui.drawing.palette import Ink, Paper
from tui.drawing.wrap import draw_lines, wrapped
from tui.framework import bars
from tui.framework.command_table import Table
from tui.framework.dialog import Dialog
from tui.framework.help_page import help_page
from tui.framework.lists import ListRows, draw_list
from tui.framework.scene import Pointer, Scene
from tui.workbench.scene import Workbench

ABOUT_HEIGHT = 6
WIDEST_TITLE = 44
MENU_ACTIONS: Table["Menu"] = Table()
action = MENU_ACTIONS.add


class _Line(NamedTuple):
    name: str
    title: str
    work: Submission
    is_open: bool
    is_overdue: bool

    @property
    def points(self) -> str:
        return str(self.work.score) if self.is_open and self.work.score.possible else ""


class Menu(Scene):
    def __init__(
        self,
        visit: Visit,
        open_lesson: Callable[[str, bool], Workbench],
        chosen: str,
        ascii_only: bool,
        theme: Literal["dark", "light"],
    ) -> None:
        super().__init__(ascii_only)
        self.visit, self.open_lesson, self.chosen_name, self.theme_name = visit, open_lesson, chosen, theme
        self.lines: list[_Line] = []
        self.notices: list[str] = []
        visit.go_to(COURSE)
        self.settle()

    @property
    def theme(self) -> str:
        return self.theme_name

    @property
    def tick_seconds(self) -> float:
        return 1.0

    @property
    def position(self) -> int:
        return next((at for at, line in enumerate(self.lines) if line.name == self.chosen_name), 0)

    @property
    def chosen(self) -> _Line:
        return self.lines[self.position]

    def tick(self) -> None:
        self.is_unchanged = True  # unless `settle`, which follows, finds otherwise

    def settle(self) -> None:
        visit, before = self.visit, (self.lines, self.notices)
        visit.refresh()
        works = {name: visit.work_on(name) for name in visit.catalogue.offered}
        self.lines = [
            _Line(name, visit.catalogue.title(name), work, visit.is_open(name), work.terms.is_late(time.time()))
            for name, work in works.items()
        ]
        controls = controls_in_force(visit.store, COURSE, is_course=True)
        self.notices = visit.notices(controls) + (
            ["The instructor has paused the class."] if controls.is_paused else []
        )
        self.is_unchanged &= (self.lines, self.notices) == before

    def on_key(self, key: str) -> None:
        if (found := MENU_ACTIONS.bound_to(key, [])) is None:
            raise LinregError("That key does nothing here.", "↑ and ↓ choose a lesson, and enter opens it.")
        found.run(self)

    def on_pointer(self, target: object, pointer: Pointer, region: Region) -> None:
        match target:
            case bars.FooterKey(command) if pointer.kind == "down":
                command.run(self)
            case ListRows(first) if pointer.kind == "down" and first + pointer.y == self.position:
                begin(self)
            case ListRows(first):
                move(pointer.lines or first + pointer.y - self.position, self)

    def draw(self, canvas: Canvas) -> None:
        header, rest = canvas.split_top(1)
        rest, footer = rest.split_top(-1)
        course = self.visit.catalogue.course
        assert course is not None
        header.fill(Paper.BAR)
        header.spans(1, 0, [(course.title, Ink.TITLE), (f" · {clean(self.visit.student.name)}", Ink.DIM)])
        bars.draw_keys(footer, MENU_ACTIONS.for_footer(""))
        rest = bars.draw_banner(rest, "\n".join(self.notices))
        status = bars.status_lines(rest, self.message, [(f"Times are in {course.time_zone} time.", Ink.DIM)])
        lessons, about = rest.split_top(-len(status))[0].split_top(-ABOUT_HEIGHT)
        total = scoring.total(line.work.score for line in self.lines if line.is_open)
        inside = lessons.box([("Lessons", Ink.TITLE)], [(f"{total} points so far", Ink.DIM)] if total.possible else [])
        width = min(inside.width - 50, WIDEST_TITLE)
        draw_list(
            inside,
            f"{'lesson':{width}}  {'due':16}{'points':>10}",
            self.lines,
            partial(self._row, width),
            self.position,
        )
        text = [[(line, ink)] for words, ink in self.about() for line in wrapped(words, about.width - 4)]
        draw_lines(about.box([(self.chosen.title, Ink.TITLE)]), text)
        bars.draw_status(rest, self.jobs, status)

    def time_text(self, moment: float | None) -> str:
        return "" if moment is None else time_text(moment, self.visit.catalogue.zone)

    def _row(self, width: int, line: _Line) -> list[Span]:
        work, ink = line.work, Ink.TEXT if line.is_open else Ink.DIM
        state, state_ink = state_of(line)
        cells = f"{padded(line.title, width)}  {self.time_text(work.terms.due):16}{line.points:>10}  "
        return [(cells, ink), (state, state_ink)]

    def about(self) -> list[Span]:
        name, _, work, is_open, _ = self.chosen
        terms, lesson = work.terms, lesson_of(work.activity)
        paragraphs: list[Span] = []
        if not is_open:
            paragraphs.append((f"It opens {self.time_text(terms.opens)}.", Ink.TEXT))
        elif work.progress.steps_done:
            paragraphs.append((wording.summary(work), Ink.TEXT))
        elif lesson:
            minutes = f"It takes about {lesson.lesson.minutes} minutes." if lesson.lesson.minutes else ""
            about = clean(lesson.lesson.about).rstrip(".")
            paragraphs.append((f"{about}. {minutes}" if about else minutes, Ink.TEXT))
        if terms.due is not None:
            extension = ", with your extension" if terms != self.visit.catalogue.terms(None, name) else ""
            paragraphs.append((f"Due {self.time_text(terms.due)}{extension}. {terms.late}", Ink.DIM))
        return paragraphs


def state_of(line: _Line) -> Span:
    work = line.work
    if not line.is_open:
        return "not open yet", Ink.DIM
    if work.is_finished:
        return "✓ awaits marking" if work.unmarked else "✓ done late" if work.is_late else "✓ done", Ink.GOOD
    if line.is_overdue:
        return "! overdue", Ink.BAD
    done = work.progress.steps_done
    return f"{done} of {len(work.scores)} steps" if done else "to do", Ink.YOURS


def move(rows: int, menu: Menu) -> None:
    menu.chosen_name = menu.lines[max(min(menu.position + rows, len(menu.lines) - 1), 0)].name


action("down j", "Next lesson", "Lessons", footer=("↑↓", "choose"), rank=1)(partial(move, 1))
action("up k", "Previous lesson", "Lessons")(partial(move, -1))


def _open_line(menu: Menu) -> _Line:
    menu.settle()
    if not (line := menu.chosen).is_open:
        raise LinregError(f"{line.title} opens {menu.time_text(line.work.terms.opens)}.")
    return line


@action("enter", "Open the lesson", "Lessons", footer=("enter", "open"), rank=1)
def begin(menu: Menu) -> None:
    workbench = menu.open_lesson(_open_line(menu).name, menu.ascii_only)
    workbench.session.show(theme=menu.theme_name)
    menu.successor = workbench


@action("p", "Your points for each step", "Lessons", footer=("p", "points"), rank=2)
def show_points(menu: Menu) -> None:
    line = _open_line(menu)
    page = wording.points_page(line.work, menu.visit.catalogue.zone, with_unseen=False)
    menu.dialog = Dialog(line.title, about=wording.summary(line.work), text=None, page=page)


@action("!", "Ask the instructor for help", "Lessons", footer=("!", "ask for help"), rank=3)
def call_for_help(menu: Menu) -> None:
    menu.say(menu.visit.raise_or_lower_hand())


@action("escape", "Hide your personal code", "General")
def dismiss(menu: Menu) -> None:
    menu.visit.shows_code = False


@action("~ *", "Plain ASCII, or not", "General")
def plain_text(menu: Menu) -> None:
    menu.ascii_only = not menu.ascii_only


@action("t", "Light or dark theme", "General")
def theme(menu: Menu) -> None:
    menu.theme_name = "light" if menu.theme == "dark" else "dark"


@action("?", "Help", "General", footer=("?", "help"), rank=0)
def show_help(menu: Menu) -> None:
    menu.dialog = Dialog("Keys", text=None, page=help_page(MENU_ACTIONS))


@action("q ctrl+c", "Quit", "General", footer=("q", "quit"), rank=0)
def leave(menu: Menu) -> None:
    menu.finished = True
