"""A lesson's step in words, and the lines that answer it."""

import re

from linreg_core.errors import LinregError
from linreg_core.lessons.card import Card, Remark, in_points
from linreg_core.lessons.scoring import points_text
from linreg_core.support.text import clean
from tui.plain.speech import sentence
from tui.workbench.display import Display
from tui.workbench.panes.lesson import edit_notice, final_score


def as_command(card: Card, line: str) -> str:
    """As on the screen, a number answers an open question. A sentence is asked about first: see sentences.py."""
    word, _, rest = line.partition(" ")
    if word.casefold() == "answer" and rest and not card.is_open:
        raise LinregError("This step takes no answer now.")
    is_number = card.step.kind != "sentence" and card.is_begun_by(line[0]) and re.search(r"\d", line)
    return f"answer {line}" if is_number and not word.isalpha() else line  # sqrt(2) is one, but not slope up 2


def how_to_answer(card: Card) -> str:
    if card.choices:
        return "Type the numbers of all that are right." if card.step.goal.pick_all else "Type your choice's number."
    return "Type your sentence." if card.step.kind == "sentence" else "Type a number."


def _remark(card: Card, remark: Remark) -> str:
    """In words, what the screen says with a tick or a cross."""
    right = ("Right:" if card.step.is_question else "Goal met.") if card.step.after else ""  # or the remark says so
    words = {"right": right, "wrong": "Wrong:" if card.step.is_question else ""}
    return f"{words.get(remark.tone, '')} {remark.text}"


def _what_next(display: Display, card: Card) -> str:
    lesson_run, progress = display.lesson_run, display.progress
    assert lesson_run is not None
    if lesson_run.is_finished(progress):
        return final_score(card) + ("" if display.is_class else " write report makes a page to hand in.")
    if lesson_run.response(progress).done or card.step.kind == "read":
        return "To go on, press enter or type next step."
    help_key = f"Help on offer: {card.help.replace(' (−', ', costing ').rstrip(')')}. Type hint." if card.help else ""
    return f"{how_to_answer(card)} {card.stakes} {help_key}" if card.is_open else help_key


def outcome(display: Display) -> list[str]:
    card = display.card
    return [*(_remark(card, each) for each in card.remarks), _what_next(display, card)] if card else []


def parts(display: Display) -> dict[object, list[str]]:
    lesson_run, card = display.lesson_run, display.card
    if not (lesson_run and card):
        return {}
    position = lesson_run.position(display.progress)
    choices = [
        sentence(f"{at}. {each.text}") + (" Already tried." if each.was_wrong else "")
        for at, each in enumerate(card.choices, start=1)
    ]
    step = [
        f"{clean(lesson_run.file.lesson.title)}, step {position + 1} of {len(lesson_run.steps)}.",
        card.text,
        *choices,
        *(f"Hint: {hint}" for hint in card.hints),
        edit_notice(display, lesson_run),
    ]
    # Each try has its own key, so that the same verdict is read out again.
    tries = len(lesson_run.response(display.progress).attempts)
    return {(lesson_run.file.name, position): step, (lesson_run.file.name, position, tries): outcome(display)}


def score(display: Display) -> str:
    if not (display.card and (points := display.card.score).possible):
        return ""
    return f"You have {points_text(points.earned)} of {in_points(points.possible)}."
