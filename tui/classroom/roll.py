"""The class as the dashboard sees it at one moment."""

import time
from dataclasses import dataclass
from functools import lru_cache

from linreg_core.workspace import saved
from linreg_core.workspace.state import Workspace
from tui.classroom.store import Controls, Record, Store, Student

IDLE_SECONDS = 120


@dataclass(frozen=True)
class Entry:
    student: Student
    record: Record | None
    state: str  # help, here, idle, away or removed

    @property
    def workspace(self) -> Workspace | None:
        return _decoded(self.record.saved) if self.record else None


@dataclass(frozen=True)
class Roll:
    entries: list[Entry]
    controls: Controls
    is_served: bool

    @classmethod
    def take(cls, store: Store, activity: str) -> "Roll":
        records, is_served = {record.student: record for record in store.records(activity)}, store.is_served
        entries = [Entry(student, records.get(student.id), _state(student, is_served)) for student in store.students()]
        return cls(entries, store.controls(activity), is_served)

    def count(self, *states: str) -> int:
        return sum(entry.state in states for entry in self.entries)


def _state(student: Student, is_served: bool) -> str:
    if student.is_removed:
        return "removed"
    if not (student.is_present and is_served):
        return "away"
    return "help" if student.help_since else "idle" if time.time() - student.active_at > IDLE_SECONDS else "here"


@lru_cache(maxsize=4096)
def _decoded(data: bytes) -> Workspace:
    return saved.decode(data, "A student's work").workspace
