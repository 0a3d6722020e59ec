"""What a sitting may do on the machine that runs it, and what that machine asks of it."""

from linreg_core.lessons.course import Course
from linreg_core.lessons.format import Lock
from linreg_core.lessons.records import Records
from linreg_core.workspace.session import Session


class Host:
    """One's own machine. A classroom seat overrides nearly all of this."""

    has_files = True
    is_class = False
    is_paused = False
    poll_seconds: float | None = None
    banner = ""  # stays on the screen
    standing = ""  # among the class

    def __init__(self, records: Records | None = None) -> None:
        self.records = records  # where lessons are kept; None keeps nothing

    def locks(self, by_lesson: frozenset[Lock]) -> frozenset[Lock]:
        return by_lesson

    def poll(self) -> int | None:
        """Takes in news, and returns a step if the learner is to be moved to one."""
        return None

    def store(self, session: Session, course: Course | None, at_once: bool) -> None:
        if self.records and course and at_once:
            self.records.save(course, session)

    def call_for_help(self) -> str:
        return "? lists every key. In a classroom, ! calls the instructor."

    @property
    def has_ended(self) -> bool:
        return False
