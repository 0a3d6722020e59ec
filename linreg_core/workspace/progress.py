"""A learner's progress in a lesson, as it is stored."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Prompt:
    """What one lesson step asks. It identifies the step after the lesson is edited."""

    text: str
    kind: str
    goal: str  # a checksum
    data: str  # a checksum of the data, model and rows that it starts from
    choices: tuple[str, ...] = ()
    id: str = ""  # the author's name for the step
    is_poll: bool = False


Outline = tuple[Prompt, ...]


@dataclass(frozen=True)
class Attempt:
    """One answer. A choice is its number in the lesson's file, and several are joined by commas, as in "1,3"."""

    text: str
    is_right: bool | None  # None for a poll or a written answer
    time: float  # in seconds since 1970
    value: float | None = None  # of a number


@dataclass(frozen=True)
class Response:
    """A learner's record on one step of a lesson."""

    step: int
    done: bool = False  # finished, whether by a right answer or by the worked one
    tries: int = 0
    text: str = ""  # of the latest try
    hinted: bool = False
    wording: str | None = None  # of the step when it was answered, if that differs now; empty if it is not known
    # Older records have only the fields above, so they have tries but no attempts, and no times.
    attempts: tuple[Attempt, ...] = ()
    done_at: float | None = None
    hints: int = 0  # stages shown
    worked: bool = False  # whether the worked answer was shown, on request or after the last try
    # Costs are stored as they are paid, and outlast an edit of the step.
    misses: int = 0  # wrong tries that count towards the limit
    credit: float = 1.0  # the share of the step's points that is left

    def known_attempts(self, kind: str) -> tuple[Attempt, ...]:
        """On a step of this kind. An older record holds only the last one, with no time."""
        if self.attempts or not self.tries:
            return self.attempts
        return (Attempt(self.text, None if kind == "sentence" else self.done, 0.0),)

    def with_attempt(self, attempt: Attempt) -> "Response":
        return replace(self, tries=self.tries + 1, text=attempt.text, attempts=(*self.attempts, attempt), wording=None)

    def charged(self, share: float) -> "Response":
        return replace(self, credit=max(round(self.credit - share, 9), 0.0))

    def finished(self, time: float) -> "Response":
        return self if self.done else replace(self, done=True, done_at=time)


@dataclass(frozen=True)
class Edition:
    """Responses to a lesson as it was before an edit."""

    outline: Outline
    responses: tuple[Response, ...]


@dataclass(frozen=True)
class Best:
    """The lowest SSE that a learner reached on a model by moving the line, before snapping to the optimum."""

    model: str
    above_least: float  # SSE / least SSE − 1
    sse: float | None  # None if a float cannot hold it


@dataclass(frozen=True)
class Progress:
    """A learner's progress in a lesson. Neither undo nor going back a step removes any of it."""

    step: int = 0
    responses: tuple[Response, ...] = ()
    bests: tuple[Best, ...] = ()  # the latest last
    has_snapped: bool = False
    outline: Outline = ()  # the version of the lesson that `step` and `responses` index
    earlier: tuple[Edition, ...] = ()  # responses to steps since changed or removed, the latest first
    seed: int | None = None  # of the learner's own sample, and of the order of their choices
    restarts: int = 0  # how often a lone learner has begun the lesson again

    @property
    def steps_done(self) -> int:
        return sum(response.done for response in self.responses)

    def best_on(self, model: str) -> Best | None:
        return next((best for best in self.bests if best.model == model), None)

    def on(self, step: int) -> Response:
        return next((response for response in self.responses if response.step == step), Response(step))

    def with_response(self, response: Response) -> "Progress":
        others = [other for other in self.responses if other.step != response.step]
        return replace(self, responses=tuple(sorted([*others, response], key=lambda each: each.step)))
