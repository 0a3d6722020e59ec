"""A learner's progress, stored on their own machine between runs."""

import hashlib
import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from platformdirs import user_state_path

from linreg_core.errors import LinregError
from linreg_core.lessons.lesson_run import LessonRun
from linreg_core.lessons.reading import BUNDLED, LessonFile, outline_in_0_2
from linreg_core.lessons.revision import carried_over, with_outline
from linreg_core.lessons.scoring import lesson_score
from linreg_core.support.storage import write_privately
from linreg_core.workspace.analysis import AnalysisCache
from linreg_core.workspace.progress import Progress
from linreg_core.workspace.saving import SUFFIX, saved
from linreg_core.workspace.session import Session

DATA_CHANGED = "The data has changed since you were last here. Your answers still count."


@dataclass(frozen=True)
class Records:
    """A folder with one saved-work file for each lesson."""

    folder: Path

    @classmethod
    def of_user(cls) -> "Records":
        return cls(user_state_path("linreg") / "lessons")

    def _path(self, file: LessonFile) -> Path:
        digest = hashlib.sha256(bytes(file.path.resolve())).hexdigest()[:16]
        return self.folder / f"{file.name if file.path.parent == BUNDLED else digest}{SUFFIX}"

    def read(self, file: LessonFile) -> saved.Saved | None:
        path = self._path(file)
        if not path.is_file():
            return None
        try:
            stored = saved.decode(path.read_bytes(), str(path))
        except LinregError as error:
            raise LinregError(error.message, error.hint or "--restart begins the lesson again.") from None
        progress = stored.workspace.progress
        if file.path.parent != BUNDLED:
            progress = with_outline(progress, file.outline, file.path.stat().st_mtime > path.stat().st_mtime)
        elif not progress.outline:
            progress = with_outline(progress, outline_in_0_2(file.name) or file.outline)
        return replace(stored, workspace=replace(stored.workspace, progress=progress))

    def progress(self, file: LessonFile) -> Progress:
        """In the lesson as it is now. It is empty if it cannot be read, which opening the lesson reports."""
        with suppress(LinregError, OSError):
            if stored := self.read(file):
                return carried_over(stored.workspace.progress, file.outline)
        return Progress()

    def describe(self, file: LessonFile) -> str:
        """How far the learner is, and their score; nothing if they have not begun."""
        progress = self.progress(file)
        done, steps = progress.steps_done, len(file.outline)
        score = lesson_score(file.lesson, progress)
        return f"{'✓' if done == steps else f'{done}/{steps} steps,'} {score} pts" if done else ""

    def save(self, lesson_run: LessonRun, session: Session) -> None:
        try:
            write_privately(self._path(lesson_run.file), saved.encode(session))
        except (OSError, LinregError) as error:
            raise LinregError(
                f"Your progress cannot be kept in {self.folder}.", "The lesson goes on without it."
            ) from error


def resume(
    file: LessonFile, stored: saved.Saved | None, analyses: AnalysisCache, seed: int | None = None
) -> tuple[LessonRun, Session]:
    """Where the learner left off, or else the first step. Answers survive an edit of the lesson or its data."""
    if stored is None:
        lesson_run = LessonRun(file, secrets.randbelow(2**31) if seed is None else seed)
        return lesson_run, lesson_run.begin(analyses)
    before, population = stored.workspace.progress, stored.workspace.work.question.source.population
    if before.seed is None:
        before = replace(before, seed=population.seed if population else seed or stored.workspace.look.seed)
    lesson_run, before = LessonRun(file, before.seed or 0), with_outline(before, file.outline)
    progress = carried_over(before, file.outline)
    source = file.source(lesson_run.seed, lesson_run.position(progress))
    workspace = replace(saved.with_source(stored.workspace, source), progress=progress)
    try:
        session, warning = saved.restore(replace(stored, workspace=workspace), analyses)
        if _is_set_up_alike(before, progress):
            lesson_run.values(session)  # so that a mistake in the step is met here, and not on drawing it
            return replace(lesson_run, notice=DATA_CHANGED if warning else ""), session
    except LinregError:  # the data has lost a column that their model used
        session = lesson_run.begin(analyses)
        session.workspace = replace(session.workspace, progress=progress)
    lesson_run.enter(session, lesson_run.position(session.progress))
    return lesson_run, session


def restart(file: LessonFile, records: Records, analyses: AnalysisCache) -> tuple[LessonRun, Session]:
    """The first step, with a new sample. Only the count of restarts is kept, for the report."""
    lesson_run, session = resume(file, None, analyses)
    before = records.progress(file)
    session.record(restarts=before.restarts + bool(before.responses))
    return lesson_run, session


def _is_set_up_alike(before: Progress, after: Progress) -> bool:
    """Whether the work on the screen still suits the current step."""
    old, new = ([replace(each, text="", id="") for each in p.outline[p.step : p.step + 1]] for p in (before, after))
    return old == new
