"""Opening what a class is doing, for one student or for the instructor."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from linreg_core.errors import LinregError
from linreg_core.lessons.course import Course
from linreg_core.lessons.reading import LessonFile, parse_lesson
from linreg_core.lessons.records import resume
from linreg_core.workspace import saved
from linreg_core.workspace.analysis import Library
from linreg_core.workspace.session import Session
from tui.classroom.store import Activity, Record, Store


def current_activity(store: Store) -> Activity:
    name = store.get("activity", str)
    if (activity := store.get(f"activity {name}", Activity)) is None:
        raise LinregError(f"The class in {store.folder} has never been served.")
    return activity


def lesson_of(activity: Activity) -> LessonFile | None:
    if not activity.lesson_text:
        return None
    return LessonFile(activity.name, Path(activity.lesson_path), parse_lesson(activity.lesson_text, activity.name))


def open_work(
    activity: Activity, lesson: LessonFile | None, record: Record | None, seed: int, library: Library
) -> tuple[Course | None, Session]:
    stored = saved.decode(record.saved, "Your work") if record else None
    if lesson:
        return resume(lesson, stored, library, seed)
    assert activity.question is not None
    if stored:
        workspace = saved.with_source(stored.workspace, activity.question.source)
        with suppress(LinregError):  # the file has since lost a column that their model used
            return None, saved.restore(replace(stored, workspace=workspace), library)[0]
    return None, Session.open(activity.question, library)
