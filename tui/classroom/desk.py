"""The state of the instructor's dashboard."""

from abc import ABC
from dataclasses import replace
from typing import Any

from linreg_core.errors import LinregError
from linreg_core.workspace.analysis import Library
from tui.classroom.activity import current_activity, lesson_of
from tui.classroom.roll import Entry, Roll
from tui.classroom.store import Store
from tui.scene import Scene

PAGES = ("class", "answers", "projector", "intervals")


class Desk(Scene, ABC):
    def __init__(self, store: Store, ascii_only: bool = False, theme: str = "dark") -> None:
        super().__init__(ascii_only)
        self.store, self.activity, self.library = store, current_activity(store), Library()
        self.lesson = lesson_of(self.activity)
        self.roll = Roll.take(store, self.activity.name)
        self.page, self.theme_name = PAGES[0], theme
        self.chosen_id = ""  # of the student in hand
        self.step = 0  # whose answers are shown
        self.is_revealed = False

    @property
    def theme(self) -> str:
        return self.theme_name

    @property
    def position(self) -> int:
        return next((at for at, entry in enumerate(self.roll.entries) if entry.student.id == self.chosen_id), 0)

    @property
    def chosen(self) -> Entry:
        if not self.roll.entries:
            raise LinregError("Nobody has joined yet.")
        return self.roll.entries[self.position]

    def control(self, **changes: Any) -> None:
        self.store.set_controls(self.activity.name, replace(self.store.controls(self.activity.name), **changes))
