"""The class's first and last answers to one step."""

from collections.abc import Sequence
from typing import NamedTuple

from linreg_core.workspace.progress import Attempt
from tui.classroom.records.grades.submission import Submission


class Tally(NamedTuple):
    first: list[Attempt]
    last: list[Attempt]

    @classmethod
    def of(cls, works: Sequence[Submission], step: int) -> "Tally":
        """An old record of several tries holds only the last, so it has no first answer."""
        tally = cls([], [])
        for work in works:
            response = work.progress.on(step)
            if attempts := response.known_attempts(work.progress.outline[step].kind):
                tally.first.extend(attempts[:1] if len(attempts) >= response.tries else ())
                tally.last.append(attempts[-1])
        return tally

    def to_project(self, is_poll: bool, is_revealed: bool) -> dict[str, list[Attempt]]:
        """By heading. Students try until they are right, so their last answers would give the right one away."""
        if is_poll:
            return {"": self.last}
        return {"first": self.first, "last": self.last} if is_revealed else {"first": self.first}
