"""The state of the instructor's dashboard."""

import time
from abc import ABC
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, current_thread, main_thread
from typing import Any

from textual.geometry import Size

from linreg_core.errors import LinregError
from linreg_core.lessons.outline import moved_position
from linreg_core.lessons.reading import LessonFile
from linreg_core.workspace.analysis import AnalysisCache
from tui.classroom.records.activity import lesson_of
from tui.classroom.records.catalogue import Catalogue, change_controls
from tui.classroom.records.class_snapshot import PRESENT, ClassSnapshot, Entry, Submissions
from tui.classroom.records.grades.submission import Submission
from tui.classroom.records.rows import Activity
from tui.classroom.records.store import Store
from tui.drawing.canvas import Canvas
from tui.drawing.palette import Ink
from tui.framework.cache import Cache
from tui.framework.scene import Scene
from tui.workbench.display import DisplayCaches

PAGES = ("class", "answers", "projector", "intervals", "discuss", "grades", "join")


class DashboardState(Scene, ABC):
    def __init__(self, store: Store, ascii_only: bool = False, theme: str = "dark") -> None:
        super().__init__(ascii_only)
        self._catalogue_stamp = store.settings_stamp
        self.store, self.catalogue, self._submissions = store, Catalogue.read(store), Submissions()
        self.page, self.theme_name, self.analyses = PAGES[0], theme, AnalysisCache()
        self.chosen_id = ""  # of the selected student
        self.link_number = 0  # which of the machine's addresses the page "join" shows
        self.course_problem = ""  # why an edit of the course's file is not in force
        self._is_idle = Event()
        self._is_idle.set()
        self.show_activity(self.catalogue.current)
        for name in self.catalogue.lessons:  # scored now, so that no key has to
            for work in self.works_on(name):
                _ = work.score, work.unmarked, work.changed_answers

    def give_way(self) -> None:
        """A job of pure Python calls this between steps, or each of a key's calls to SQLite would wait for the GIL."""
        if current_thread() is not main_thread():
            time.sleep(1e-4)  # or a key could not even be read: NumPy frees the GIL only to take it straight back
            self._is_idle.wait()

    @contextmanager
    def _busy(self) -> Iterator[None]:
        self._is_idle.clear()
        try:
            yield
        finally:
            self._is_idle.set()

    def attempt(self, action: Callable[[], object]) -> None:
        with self._busy():
            super().attempt(action)

    def render(self, size: Size) -> Canvas:
        with self._busy():
            return super().render(size)

    @property
    def theme(self) -> str:
        return self.theme_name

    @property
    def lesson(self) -> LessonFile | None:
        return lesson_of(self.activity)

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
        return self.catalogue.title(self.activity.name)

    @property
    def is_written(self) -> bool:
        """Whether the step that is shown takes a written answer."""
        outline = self.lesson.outline if self.lesson else ()
        return self.step < len(outline) and outline[self.step].kind == "sentence"

    def works_on(self, name: str) -> list[Submission]:
        """Of the whole class."""
        students = [entry.student for entry in self.snapshot.entries]
        return self._submissions.of(self.store, self.catalogue, name, students)

    def show_activity(self, name: str) -> None:
        self.step = 0  # whose answers are shown; one past the last for steps that were removed
        self.is_revealed = False
        self._load(self.catalogue.activities[name])

    def show_step(self, step: int) -> None:
        self.step, self.is_revealed = step, False

    def _load(self, activity: Activity) -> None:
        self.activity = activity
        self.jobs.cancel_all()
        self.cache, self.display_caches = Cache(self.jobs), DisplayCaches(self.jobs)
        self.snapshot = self._take_snapshot()

    def _take_snapshot(self) -> ClassSnapshot:
        return ClassSnapshot.take(self.store, self.catalogue, self.activity.name, self._submissions)

    def refresh(self) -> None:
        self.follow_server()
        before, self.snapshot = self.snapshot, self._take_snapshot()
        self.course_problem = (self.catalogue.course and self.store.get("course problem", str)) or ""
        if self.snapshot.entries:  # or a name that joins above the first would take its place under the next key
            self.chosen_id = self.chosen.student.id
        if before.is_served and not self.snapshot.is_served:
            self.message = None  # a message would hide "The server is not running"

    def follow_server(self) -> None:
        """Catches up with a server that was restarted with another activity, or an edited one."""
        if self.store.is_replaced:
            with suppress(LinregError):  # until the new server has written what it serves
                Catalogue.read(store := Store(self.store.folder))
                self.store.close()
                self.store = store
        stamp = self.store.settings_stamp  # taken first, so that a write during the reading is seen next time
        if stamp == self._catalogue_stamp:
            return
        before, self.catalogue, self._catalogue_stamp = self.catalogue, Catalogue.read(self.store), stamp
        if self.catalogue.activities != before.activities:
            self.analyses = AnalysisCache()  # the data may have been edited too
        activity = self.catalogue.activities.get(self.activity.name)
        if activity is None or self.catalogue.served != before.served:
            self.show_activity(self.catalogue.current)
            self.say(f"The server now serves {self.catalogue.course.title if self.catalogue.course else self.title}.")
        elif activity != self.activity:
            old, new, self.message = self.lesson, lesson_of(activity), None
            if old and new and activity.lesson_text != self.activity.lesson_text:
                self.show_step(moved_position(old.outline, new.outline, self.step))
                self.say(f"The server now serves {self.title}, as edited.")
            self._load(activity)

    def control(self, **changes: Any) -> None:
        """Changes the controls of the activity that is shown, and warns if no student is there to get them."""
        self.refresh()
        name = self.activity.name
        change_controls(self.store, name, self.catalogue.course is not None, changes)
        hint = f"It takes effect only if {self.title} is served again."
        if not self.snapshot.is_served:
            self.say(f"The server is not running, so that reached nobody. {hint}", Ink.BAD)
        elif not self.snapshot.count(*PRESENT):
            self.say("Nobody is here yet. That takes effect as they join.", Ink.YOURS)

    def require_served(self) -> None:
        """A command for everyone must not seem to work while a past lesson is shown."""
        if self.activity.name not in self.catalogue.offered:
            raise LinregError(f"{self.title} is not being served.", "l chooses the lesson that is.")
