"""One student's work on one activity, with its marks and its score."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from linreg_core.errors import LinregError
from linreg_core.lessons import revision, scoring
from linreg_core.lessons.scoring import Score
from linreg_core.workspace.progress import Progress, Prompt, Response
from linreg_core.workspace.state import Workspace
from tui.classroom.records.activity import lesson_of, workspace_of
from tui.classroom.records.course.schedule import Terms
from tui.classroom.records.rows import Activity, Record, Review
from tui.classroom.records.store import Store


@dataclass(frozen=True, eq=False)
class Submission:
    activity: Activity
    record: Record | None  # None if they have not begun
    terms: Terms  # their own, with any extension

    @cached_property
    def workspace(self) -> Workspace | None:
        with suppress(LinregError):  # one damaged record must not hide the rest of the class, or of a student's course
            return workspace_of(self.activity, self.record) if self.record else None
        return None

    @property
    def is_damaged(self) -> bool:
        return self.record is not None and self.workspace is None

    @cached_property
    def progress(self) -> Progress:
        lesson = lesson_of(self.activity)
        return self.workspace.progress if self.workspace else Progress(outline=lesson.outline if lesson else ())

    @cached_property
    def changed_answers(self) -> list[revision.ChangedAnswer]:
        return revision.changed_answers(self.progress)

    @cached_property
    def written(self) -> dict[int, Review]:
        """The written answers that were handed in, by step."""
        reviews, outline = self.record.reviews if self.record else {}, self.progress.outline
        return {
            each.step: reviews.get(review_key(outline[each.step], each), Review())
            for each in self.progress.responses
            if each.done and outline[each.step].kind == "sentence"
        }

    @property
    def marks(self) -> dict[int, float]:
        return {step: review.mark for step, review in self.written.items() if review.mark is not None}

    @cached_property
    def scores(self) -> list[Score]:
        """Of each step, by the late rule at the time when it was finished."""
        lesson = lesson_of(self.activity)
        return scoring.step_scores(lesson.lesson, self.progress, self.marks, self.terms.credit) if lesson else []

    @cached_property
    def score(self) -> Score:
        return scoring.total(self.scores)

    @cached_property
    def unmarked(self) -> list[int]:
        """The steps whose marks could change the score."""
        return [step for step, score in enumerate(self.scores) if score.awaiting]

    @property
    def late_penalty(self) -> float:
        lesson = lesson_of(self.activity)
        on_time = scoring.lesson_score(lesson.lesson, self.progress, self.marks) if lesson else Score()
        return on_time.earned - self.score.earned

    @cached_property
    def is_late(self) -> bool:
        responses = self.progress.responses
        return any(self.terms.is_late(each.done_at) and self.scores[each.step].possible for each in responses)

    @property
    def is_finished(self) -> bool:
        """Whether every step that has points is done."""
        done = {response.step for response in self.progress.responses if response.done}
        return bool(done) and all(step in done for step, score in enumerate(self.scores) if score.possible)

    def review(self, store: Store, step: int, **changes: Any) -> None:
        """Of the answer as this submission has it, whatever the student has written since."""
        assert self.record is not None
        key = review_key(self.progress.outline[step], self.progress.on(step))
        with store.transaction(durably=True):
            if stored := store.record(self.record.student, self.activity.name):
                review = replace(stored.reviews.get(key, Review()), **changes)
                store.put_reviews(stored.student, stored.activity, {**stored.reviews, key: review})


def review_key(prompt: Prompt, response: Response) -> str:
    """Names the answer and not its place, so a mark follows a step that is moved, and is void if the answer changes."""
    return f"{response.done_at or prompt.text} {response.text}"
