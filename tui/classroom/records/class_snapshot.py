"""The class as the dashboard sees it at one moment."""

import time
from dataclasses import dataclass
from functools import lru_cache

from linreg_core.lessons import revision
from linreg_core.workspace.state import Workspace
from tui.classroom.records.activity import workspace_of
from tui.classroom.records.store import Activity, Controls, Record, Store, Student

IDLE_SECONDS = 120


@dataclass(frozen=True)
class Entry:
    student: Student
    activity: Activity
    record: Record | None
    state: str  # help, here, idle, away or removed

    @property
    def workspace(self) -> Workspace | None:
        return workspace_of(self.activity, self.record) if self.record else None

    @property
    def changed_answers(self) -> list[revision.ChangedAnswer]:
        return _changed_answers(self.activity, self.record) if self.record else []


@dataclass(frozen=True)
class ClassSnapshot:
    entries: list[Entry]
    controls: Controls
    is_served: bool

    @classmethod
    def take(cls, store: Store, activity: Activity) -> "ClassSnapshot":
        records, is_served = {record.student: record for record in store.records(activity.name)}, store.is_served
        entries = [Entry(each, activity, records.get(each.id), _state(each, is_served)) for each in store.students()]
        return cls(entries, store.controls(activity.name), is_served)

    def count(self, *states: str) -> int:
        return sum(entry.state in states for entry in self.entries)


def _state(student: Student, is_served: bool) -> str:
    if student.is_removed:
        return "removed"
    if not (student.is_present and is_served):
        return "away"
    return "help" if student.help_since else "idle" if time.time() - student.active_at > IDLE_SECONDS else "here"


@lru_cache(maxsize=4096)
def _changed_answers(activity: Activity, record: Record) -> list[revision.ChangedAnswer]:
    return revision.changed_answers(workspace_of(activity, record).progress)
