"""Points. They follow from a lesson and a learner's progress alone, so no data is loaded.

The progress must be indexed by the lesson's present steps, as `revision.carried_over` leaves it.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from linreg_core.lessons.format import Lesson, Step
from linreg_core.workspace.progress import Progress, Response

Marks = Mapping[int, float]  # the instructor's, by the position of a written step: a share of its points, from 0 to 1
Weight = Callable[[float], float]  # the share that counts of a step that was done at a time, in seconds since 1970


@dataclass(frozen=True)
class Score:
    earned: float = 0.0
    possible: float = 0.0
    awaiting: float = 0.0  # the most that written answers with no mark yet can add

    def __str__(self) -> str:
        return f"{points_text(self.earned)}/{points_text(self.possible)}"


def points_text(points: float) -> str:
    return f"{round(points, 2):g}"


def possible_points(step: Step) -> float:
    if step.kind == "read" or step.goal.poll:
        return 0.0
    return 1.0 if step.points is None else step.points


def try_cost(step: Step) -> float:
    """The share of its points that a wrong answer costs. Choices cost more, since they can be guessed."""
    goal = step.goal
    if step.try_cost is not None:
        return step.try_cost
    if not goal.choices:
        return 0.25
    is_last_wrong_choice = len(goal.choices) - len(goal.right_choices) == 1 and not goal.pick_all
    return 1.0 if is_last_wrong_choice else 0.75


def step_score(step: Step, response: Response, mark: float | None = None, weight: Weight | None = None) -> Score:
    """A step that was done before times were recorded has full weight."""
    possible = possible_points(step)
    if not (response.done and possible):
        return Score(0.0, possible)
    worth = possible * response.credit * (weight(response.done_at) if weight and response.done_at is not None else 1.0)
    if step.kind != "sentence":
        return Score(worth, possible)
    return Score(0.0, possible, worth) if mark is None else Score(worth * mark, possible)


def step_scores(
    lesson: Lesson, progress: Progress, marks: Marks | None = None, weight: Weight | None = None
) -> list[Score]:
    responses, marks = {response.step: response for response in progress.responses}, marks or {}
    untouched = Response(0)
    return [
        step_score(step, responses.get(at, untouched), marks.get(at), weight) for at, step in enumerate(lesson.step)
    ]


def total(scores: Iterable[Score]) -> Score:
    columns = zip(*((score.earned, score.possible, score.awaiting) for score in scores), strict=True)
    return Score(*(round(sum(column), 9) for column in columns))


def lesson_score(lesson: Lesson, progress: Progress, marks: Marks | None = None, weight: Weight | None = None) -> Score:
    return total(step_scores(lesson, progress, marks, weight))
