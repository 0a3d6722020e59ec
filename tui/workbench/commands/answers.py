"""Typing an answer to a lesson's question, and asking for help with it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from linreg_core.errors import LinregError
from linreg_core.lessons import answering
from linreg_core.lessons.card import Card, Remark, in_points, points_left
from linreg_core.lessons.goals import MAX_SENTENCE
from linreg_core.lessons.lesson_run import LessonRun
from linreg_core.lessons.typed_number import MAX_LENGTH
from linreg_core.support.text import clean
from tui.drawing.palette import Ink
from tui.framework.dialog import Dialog, Option, confirmation
from tui.framework.inline_input import InlineInput
from tui.workbench.commands.registry import COMMANDS, command, run, scopes
from tui.workbench.commands.views import VIEW_NAMES
from tui.workbench.state.context import Context

_KEPT_BY_THE_BOX = ("enter", "escape", "ctrl+c")


def require_lesson(context: Context) -> LessonRun:
    if context.lesson_run is None:
        raise LinregError("No lesson is open.", "" if context.host.is_class else "T lists the lessons.")
    return context.lesson_run


def store(context: Context) -> None:
    context.host.store(context.session, context.lesson_run, at_once=True)


def record(context: Context, change: Callable[[], str | None]) -> None:
    """Stores a change of progress, which may return feedback. In a class, one that is not stored is not shown."""
    before = context.session.progress
    feedback = change()
    try:
        store(context)
    except LinregError as error:
        if context.host.is_class:
            context.session.workspace = replace(context.session.workspace, progress=before)
            raise
        context.say(str(error), Ink.BAD)
    context.lesson.feedback = Remark(f"✗ {feedback}", "wrong") if feedback else None


def _question(context: Context) -> Card | None:
    card = context.lesson.card(context.session)
    return card if card and card.is_open else None


def open_box(context: Context, card: Card) -> InlineInput:
    def accept(text: str) -> None:
        record(context, partial(answering.answer, require_lesson(context), context.session, text))

    hints = [("enter", "answer"), ("esc", "back to the plot and its keys")]
    if card.choices:
        numbers = f"1-{len(card.choices)}"
        hints.insert(0, (numbers, "tick") if card.step.goal.pick_all else (f"{numbers} ↑↓", "choose"))
    limit = MAX_SENTENCE if card.step.kind == "sentence" else MAX_LENGTH
    context.dialog = box = InlineInput("Your answer", accept, text=context.lesson.draft, hints=hints, limit=limit)
    return box


def start_with(context: Context, text: str) -> bool:
    """Begins an answer with a key or a paste, if a question is open and an answer can begin so."""
    if not ((card := _question(context)) and card.is_begun_by(text[:1])):
        return False
    box = open_box(context, card)
    if card.choices:
        _choose(box, card, text[:1])
    else:
        box.insert(text)
    return True


def press_in_box(context: Context, box: InlineInput, key: str) -> bool:
    """Returns False for a key that accepts or closes the box, and for a command, which closes it first."""
    if not (card := _question(context)) or key in _KEPT_BY_THE_BOX:
        is_sentence = card is not None and card.step.kind == "sentence"
        context.lesson.draft = (box.text or "") if is_sentence else ""
        return False
    if card.choices:
        is_taken = _choose(box, card, key)
    elif card.step.kind == "number" and (key == ";" or not (box.text or card.is_begun_by(key))):
        is_taken = key == "backspace"
    else:
        is_taken = box.edit(key) or key != "ctrl+q"
    context.dialog = box if is_taken else None
    return is_taken


def paste_in_box(context: Context, box: InlineInput, text: str) -> None:
    if (card := _question(context)) and not card.choices:
        box.insert(clean(f"|{text}|")[1:-1])  # keeps a space at either end


def _choose(box: InlineInput, card: Card, key: str) -> bool:
    """The box's text is the digits of the picked choices."""
    digits, picked = [str(at + 1) for at in range(len(card.choices))], box.text or ""
    if key in digits:
        box.type("".join(sorted(set(picked) ^ {key})) if card.step.goal.pick_all else key)
    elif key in ("up", "down") and not card.step.goal.pick_all:
        at = digits.index(picked) + (1 if key == "down" else -1) if picked else 0
        box.type(digits[at % len(digits)])
    elif card.is_begun_by(key):
        box.error = f"Pick with 1 to {len(digits)}. For a view, press ; first."
    elif key == "backspace":
        box.type("")
    else:
        return False
    return True


@command(";", "Views and keys, at a question", "Lessons", footer=(";", "menu"), footer_in="question", rank=1, asks=True)
def other_keys(context: Context) -> None:
    def press(key: str, _highlighted: str = "") -> None:
        if chosen := COMMANDS.bound_to(key, scopes(context.display)):
            run(context, chosen)

    require_lesson(context)
    views = () if context.display.hidden else VIEW_NAMES
    options = [Option(str(at), f"{at} {name.title()} view") for at, name in enumerate(views, start=1)]
    if (card := context.lesson.card(context.session)) and card.help:
        options.append(Option("H", f"H {card.help.capitalize()}"))
    options.append(Option("q", "q Quit"))
    keys: dict[str, Callable[[str], None]] = {
        key: partial(press, key) for each in COMMANDS.commands for key in each.keys if len(key) == 1
    }
    about = "At a question, typing begins your answer. Here each key does what it usually does."
    context.dialog = Dialog("Views and keys", press, about, None, lambda _: options, keys=keys)


@command("H", "Hint, then the worked answer", "Lessons")
def hint(context: Context) -> None:
    lesson_run, session = require_lesson(context), context.session
    step, response = lesson_run.step(session.progress), lesson_run.response(session.progress)
    if answering.has_hint_left(step, response):
        record(context, partial(answering.take_hint, lesson_run, session))
    elif answering.has_worked_answer(step, response):
        title, yes = ("Show the answer?", "Yes, show it") if step.is_question else ("Skip this step?", "Yes, skip it")
        left = points_left(step, response)
        cost = f"It costs the {in_points(left)} that this step can still earn." if left else "It costs nothing."
        context.dialog = confirmation(
            title, cost, yes, lambda: record(context, partial(answering.take_worked_answer, lesson_run, session))
        )
    elif step.hints and not response.done:
        raise LinregError("There are no more hints.")
    else:
        raise LinregError("This step is done." if response.done else "This step has no hint.")
