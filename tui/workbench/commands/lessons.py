"""Choosing a lesson, moving through its steps, and its report."""

from functools import partial

from linreg_core.errors import LinregError
from linreg_core.lessons import report
from linreg_core.lessons.answering import has_worked_answer
from linreg_core.lessons.card import Remark
from linreg_core.lessons.lesson_run import hide_optimum
from linreg_core.lessons.reading import read_bundled, read_lesson
from linreg_core.lessons.records import resume
from linreg_core.lessons.revision import changed_answers
from linreg_core.support.text import clean
from linreg_core.workspace.state import OPEN_UNDER_LOCK
from tui.drawing.canvas import Span
from tui.drawing.palette import Ink
from tui.drawing.wrap import wrapped
from tui.framework.dialog import Dialog, Option, picker
from tui.workbench import queries
from tui.workbench.commands.answers import open_box, record, require_lesson, store
from tui.workbench.commands.registry import command
from tui.workbench.commands.saving import ask_where, require_files
from tui.workbench.state.context import Context

PAGE_WIDTH = 68


def _leave_step(context: Context) -> None:
    context.jobs.cancel_all(except_slots=("export",))
    context.animation.stop()
    context.lesson.feedback = context.dialog = None
    context.lesson.draft = ""


def go_to(context: Context, position: int) -> None:
    _leave_step(context)
    require_lesson(context).enter(context.session, position)
    # The instructor's lock outranks a step's set-up.
    if "snap" in context.locks and (context.work.revealed or context.look.view not in OPEN_UNDER_LOCK):
        hide_optimum(context.session)
    store(context)


def check_goal(context: Context) -> None:
    lesson_run, session = context.lesson_run, context.session
    if (
        lesson_run
        and not lesson_run.response(session.progress).done
        and lesson_run.is_reached(session, queries.descent_run(context.display))
    ):
        record(context, partial(lesson_run.finish, session))


@command("enter", "Answer, or go on", "Lessons", asks=True)
def answer_or_go_on(context: Context) -> None:
    lesson_run, card = require_lesson(context), context.lesson.card(context.session)
    assert card
    if lesson_run.is_finished(context.session.progress) and context.host.has_files:
        write_report(context)
    elif lesson_run.response(context.session.progress).done or card.step.kind == "read":
        next_step(context)
    elif card.is_open:
        open_box(context, card)
    else:
        context.lesson.feedback = Remark("Not there yet.", "wrong")


@command("> .", "Next step", "Lessons")
def next_step(context: Context) -> None:
    lesson_run, session = require_lesson(context), context.session
    position = lesson_run.position(session.progress)
    if not lesson_run.response(session.progress).done and lesson_run.step(session.progress).kind != "read":
        has_help = has_worked_answer(lesson_run.step(session.progress), lesson_run.response(session.progress))
        raise LinregError("Finish this step first.", "H gives help." if has_help else "")
    lesson_run.finish(session)
    if position + 1 < len(lesson_run.steps):
        go_to(context, position + 1)
    else:
        store(context)
        done = session.progress.steps_done
        if done < len(lesson_run.steps):
            context.say(f"{done} of {len(lesson_run.steps)} steps are done: < goes back.", Ink.GOOD)
        else:
            others = "" if context.host.is_class else " T lists the others."
            context.say(f"You have finished the lesson.{others}", Ink.GOOD)


@command("", "Write a report to hand in", "Lessons", asks=True)
def write_report(context: Context) -> None:
    def accept(typed: str) -> None:
        name = report.checked_name(typed)
        page = report.report(lesson_run, context.session, name)
        ask_where(context, "Write the report", report.SUFFIX, lambda _: lambda: [page], lesson_run.file.name)

    lesson_run = require_lesson(context)
    require_files(context)
    context.dialog = Dialog("Your name", accept, "For a report to hand in, with your score and every answer.")


@command("< ,", "Previous step", "Lessons")
def previous_step(context: Context) -> None:
    if not (position := require_lesson(context).position(context.session.progress)):
        raise LinregError("This is the first step.")
    go_to(context, position - 1)


@command("Y", "Answers to edited steps", "Lessons")
def show_changed_answers(context: Context) -> None:
    require_lesson(context)
    progress = context.session.progress
    page: list[list[Span]] = []
    for each in changed_answers(progress):
        if each.position is None:
            place = "No longer in the lesson"
        elif progress.on(each.position).done:
            place = f"Step {each.position + 1}: {'still counts' if each.still_counts else 'done again'}"
        else:
            place = f"Step {each.position + 1}: to do"
        paragraphs = [(place, Ink.TITLE), (f"It asked: {each.question}", Ink.DIM), (f"You: {each.summary}", Ink.TEXT)]
        page += [[(line, ink)] for text, ink in paragraphs for line in wrapped(clean(text), PAGE_WIDTH)]
        page.append([])
    if not page:
        raise LinregError("No step has changed since you answered it.")
    context.dialog = Dialog("Your answers to edited steps", text=None, page=page[:-1])


@command(
    "T", "Take a lesson", "Lessons", footer=("T", "lessons"), footer_in="fit", rank=8, needs=("own data",), asks=True
)
def choose_lesson(context: Context) -> None:
    if context.host.is_class:
        store(context)
        context.host.open_menu()
        return

    def accept(name: str) -> None:
        store(context)
        _leave_step(context)
        if name:
            file, records, theme = read_lesson(name), context.host.records, context.theme
            lesson_run, session = resume(
                file, records.read(file) if records else None, context.session.analyses, None if records else 1
            )
            context.lesson.begin(lesson_run, context.session)
            context.session = session
            session.show(theme=theme)
        else:
            context.session = context.lesson.leave(context.session)

    records = context.host.records
    options = [
        Option(file.name, f"{at} {file.lesson.title} {records.describe(file) if records else ''}", file.lesson.about)
        for at, file in enumerate(read_bundled(), start=1)
    ]
    if context.lesson_run:
        options.append(Option("", "Leave the lesson"))
    context.dialog = picker("Lessons", options, accept)


@command("!", "Ask the instructor for help", "Lessons", footer=("!", "ask for help"), footer_in="class", rank=3)
def call_for_help(context: Context) -> None:
    context.say(context.host.call_for_help())
