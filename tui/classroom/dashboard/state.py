"""The state of the instructor's dashboard."""

from abc import ABC
from contextlib import suppress
from dataclasses import replace
from typing import Any

from linreg_core.errors import LinregError
from linreg_core.lessons.outline import moved_position
from linreg_core.workspace.analysis import AnalysisCache
from tui.classroom.records.activity import current_activity, lesson_of
from tui.classroom.records.class_snapshot import ClassSnapshot, Entry
from tui.classroom.records.store import Activity, Store
from tui.drawing.palette import Ink
from tui.framework.cache import Cache
from tui.framework.scene import Scene
from tui.workbench.display import DisplayCaches

PAGES = ("class", "answers", "projector", "intervals")


class DashboardState(Scene, ABC):
    def __init__(self, store: Store, ascii_only: bool = False, theme: str = "dark") -> None:
        super().__init__(ascii_only)
        self.store, self.activity, self.analyses = store, current_activity(store), AnalysisCache()
        self.lesson = lesson_of(self.activity)
        self.cache, self.display_caches = Cache(self.jobs), DisplayCaches(self.jobs)
        self.snapshot = ClassSnapshot.take(store, self.activity)
        self.page, self.theme_name = PAGES[0], theme
        self.chosen_id = ""  # of the selected student
        self.step = 0  # whose answers are shown; one past the last for steps that were removed
        self.is_revealed = False

    @property
    def theme(self) -> str:
        return self.theme_name

    @property
    def position(self) -> int:
        return next((at for at, entry in enumerate(self.snapshot.entries) if entry.student.id == self.chosen_id), 0)

    @property
    def chosen(self) -> Entry:
        if not self.snapshot.entries:
            raise LinregError("Nobody has joined yet.")
        return self.snapshot.entries[self.position]

    @property
    def title(self) -> str:
        return self.lesson.lesson.title if self.lesson else self.activity.name

    def refresh(self) -> None:
        self.follow_server()
        before, self.snapshot = self.snapshot, ClassSnapshot.take(self.store, self.activity)
        if before.is_served and not self.snapshot.is_served:
            self.message = None  # a message would hide "The server is not running"

    def follow_server(self) -> None:
        """Catches up with a server that was restarted with another activity, or an edited one."""
        if self.store.is_replaced:
            with suppress(LinregError):  # until the new server has written what it serves
                current_activity(store := Store(self.store.folder))
                self.store.close()
                self.store = store
        if (activity := current_activity(self.store)) != self.activity:
            self._change_to(activity)

    def _change_to(self, activity: Activity) -> None:
        before, old, new = self.activity, self.lesson, lesson_of(activity)
        self.activity, self.lesson, self.analyses = activity, new, AnalysisCache()  # the data may have been edited too
        self.snapshot = ClassSnapshot.take(self.store, activity)
        self.jobs.stop()
        self.cache, self.display_caches = Cache(self.jobs), DisplayCaches(self.jobs)
        if activity.name != before.name or not (old and new):
            self.step = 0
        else:
            self.step = moved_position(old.outline, new.outline, self.step)
        self.message = None
        if (activity.name, activity.lesson_text) != (before.name, before.lesson_text):
            self.is_revealed = False
            self.say(f"The server now serves {self.title}{', as edited' if activity.name == before.name else ''}.")

    def control(self, **changes: Any) -> None:
        """Changes the controls of the current activity, and warns if no student is there to get them."""
        self.refresh()
        self.store.set_controls(self.activity.name, replace(self.snapshot.controls, **changes))
        if not self.snapshot.is_served:
            hint = f"It takes effect only if {self.title} is served again."
            self.say(f"The server is not running, so that reached nobody. {hint}", Ink.BAD)
        elif not self.snapshot.count("here", "idle", "help"):
            self.say("Nobody is here yet. That takes effect as they join.", Ink.YOURS)
