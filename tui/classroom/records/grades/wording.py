"""Scores and times in words, the same for a student and for their instructor."""

from datetime import tzinfo

from linreg_core.lessons.format import Lesson
from linreg_core.lessons.scoring import Score, points_text
from linreg_core.lessons.values.template import filled
from linreg_core.support.text import clean, plural
from tui.classroom.records.activity import lesson_of
from tui.classroom.records.course.schedule import time_text
from tui.classroom.records.grades.submission import Submission
from tui.drawing.canvas import Span, padded
from tui.drawing.palette import Ink

STEP_WIDTH = 34
OWN_VALUE = "[…]"  # stands for a value in a question that is not the same for everyone


def step_text(lesson: Lesson, step: int) -> str:
    """For a list of steps, where working out each one's values would take a fit."""
    text = lesson.step[step].text
    return filled(text, lambda _: OWN_VALUE) if lesson.has_values_in_text else clean(text)


def step_points(score: Score) -> str:
    """A question mark stands for a mark that is still to come."""
    if not score.possible:
        return ""
    return f"?/{points_text(score.possible)}" if score.awaiting else str(score)


def finished_at(work: Submission, step: int, zone: tzinfo | None) -> str:
    response = work.progress.on(step)
    if response.done_at is None:
        return "done" if response.done else ""
    return time_text(response.done_at, zone) + (" late" if work.terms.is_late(response.done_at) else "")


def summary(work: Submission) -> str:
    if work.is_damaged:
        return "The record of this work cannot be read."
    parts = [f"{work.score} points", f"{work.progress.steps_done} of {len(work.scores)} steps done"]
    if work.unmarked:
        parts.append(f"{plural(len(work.unmarked), 'written answer')} not marked yet")
    if work.late_penalty:
        parts.append(f"{points_text(work.late_penalty)} lost for lateness")
    return ", ".join(parts) + "."


def points_page(work: Submission, zone: tzinfo | None, with_unseen: bool) -> list[list[Span]]:
    """A line for each step. A question can give an earlier answer away, so a student sees only those they have done."""
    page: list[list[Span]] = [[(f"{'step':{STEP_WIDTH + 3}}{'points':>9}  finished", Ink.DIM)]]
    lesson = lesson_of(work.activity)
    for step, score in enumerate(work.scores):
        is_done = work.progress.on(step).done
        text = step_text(lesson.lesson, step) if lesson and (is_done or with_unseen) else "to do"
        page.append(
            [
                (f"{step + 1:>2} {padded(text, STEP_WIDTH)}", Ink.TEXT if is_done else Ink.DIM),
                (f"{step_points(score):>9}  ", Ink.YOURS if score.awaiting else Ink.TEXT),
                (finished_at(work, step, zone), Ink.DIM),
            ]
        )
    return page
