"""The open lesson. Its progress is part of the workspace."""

from dataclasses import dataclass

from linreg_core.lessons.course import Course
from linreg_core.workspace.session import Session
from tui.drawing.canvas import Span


@dataclass
class LessonState:
    course: Course | None = None
    feedback: Span | None = None  # on the learner's last answer
    suspended: Session | None = None  # the user's own work, to return to after the lesson

    def begin(self, course: Course, current: Session) -> None:
        self.suspended = self.suspended if self.course else current
        self.course = course

    def leave(self, current: Session) -> Session:
        """Returns the session to go on with."""
        session, self.course, self.suspended = self.suspended or current, None, None
        return session
