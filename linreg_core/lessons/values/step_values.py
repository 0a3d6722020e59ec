"""The values of one step, for one learner."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from msgspec import structs

from linreg_core.errors import LinregError
from linreg_core.lessons.format import Lesson, Reach
from linreg_core.lessons.stage import Stage
from linreg_core.lessons.values.calls import Function, index_of, named
from linreg_core.lessons.values.quantities import as_number, value_of
from linreg_core.lessons.values.template import filled
from linreg_core.lines.line import Line
from linreg_core.model.fit import Fit
from linreg_core.support.text import clean, shorten
from linreg_core.workspace.progress import Progress

MAX_QUOTED = 120
MAX_QUOTE_DEPTH = 5  # of a choice that quotes an answer, which is a choice that quotes another


@dataclass(frozen=True)
class StepValues:
    lesson: Lesson
    position: int
    stage_at: Callable[[int], Stage]
    progress: Progress
    line: Line | None  # the learner's, on the step's model
    is_strict: bool = False
    depth: int = 0  # in quoted answers
    quotes: dict[tuple[int, int], str] = field(default_factory=dict)  # by position and depth

    @property
    def fit(self) -> Fit:
        return self.stage_at(self.position).analysis.fit

    def value(self, expression: str) -> float | str:
        stage = self.stage_at(self.position)
        if expression in stage.known:
            return stage.known[expression]

        def label(row: float) -> str:
            return stage.analysis.label(index_of(row, self.fit.frame.total, "row")) or f"row {row:g}"

        more = {
            "label": Function("49", (float,), label),
            "answer": Function('"its-id"', (str,), self._answer),
            "at_step": Function('"its-id", slope', (str, str), self._at_step),
        }
        value = value_of(expression, self.fit, self.line, more)
        if "my_" not in expression and "answer" not in expression:  # the rest may cost a pass over the rows
            stage.known[expression] = value
        return value

    def number(self, expression: str) -> float:
        return as_number(self.value(expression), expression)

    def text(self, written: str) -> str:
        return filled(written, self.value, self.is_strict) if self.lesson.has_values_in_text else clean(written)

    def answer_text(self, stored: str) -> str:
        """A stored answer as the learner saw it."""
        if choices := self.lesson.step[self.position].goal.choices:
            texts = {str(at): choice for at, choice in enumerate(choices, start=1)}
            return "; ".join(self.text(texts.get(number, number)) for number in stored.split(","))
        return stored

    def reach(self) -> Reach:
        """The step's goal, with its rows and lines worked out."""
        reach = self.stage_at(self.position).reach
        line, pinned = (text and self.text(text) for text in (reach.line, reach.pinned))
        return structs.replace(reach, line=line, pinned=pinned)

    def _earlier(self, step_id: str) -> "StepValues":
        ids = {step.id: at for at, step in enumerate(self.lesson.step[: self.position + 1]) if step.id}
        return replace(self, position=named(ids, step_id, "earlier step"), line=None)

    def _at_step(self, step_id: str, expression: str) -> float | str:
        return self._earlier(step_id).value(expression)

    def _answer(self, step_id: str) -> float | str:
        earlier = self._earlier(step_id)
        attempts = self.progress.on(earlier.position).known_attempts(self.lesson.step[earlier.position].kind)
        if not attempts:
            raise LinregError(f"This needs the answer to step {earlier.position + 1}, which has none yet.")
        last = attempts[-1]
        if last.value is not None:
            return last.value
        if self.depth >= MAX_QUOTE_DEPTH:
            raise LinregError(f"Answers are quoted within answers over {MAX_QUOTE_DEPTH} deep, which is the limit.")
        if (key := (earlier.position, self.depth)) not in self.quotes:
            self.quotes[key] = shorten(replace(earlier, depth=self.depth + 1).answer_text(last.text), MAX_QUOTED)
        return self.quotes[key]
