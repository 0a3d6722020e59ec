"""Autosaves unsaved work. A key press only queues the new state; a background thread writes it."""

import os
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Lock, Thread

from linreg_core.errors import LinregError
from linreg_core.model.specification import WhatIf
from linreg_core.workspace import edits
from linreg_core.workspace.saving.unsaved import UnsavedWork
from linreg_core.workspace.session import Session
from linreg_core.workspace.state import Work

PAUSE_SECONDS = 0.25  # between writes, so that a held key does not keep the disk busy


@dataclass
class _AutosaveFile:
    """The autosave file for the work on one model of one dataset."""

    path: Path
    latest: Session
    is_kept: bool = False


class Autosave:
    def __init__(self, store: UnsavedWork) -> None:
        self.store = store
        self.failure: LinregError | None = None  # of the last write
        self._file: _AutosaveFile | None = None
        self._starts_afresh = False
        # Earlier files, by the id() of their last Work: undo and redo restore that same object.
        self._earlier_files: dict[int, tuple[Work, Path]] = {}
        self._pending: dict[Path, Session | None] = {}  # None removes the file
        self._lock = Lock()
        self._has_pending, self._is_closing = Event(), Event()
        self._writer: Thread | None = None

    @property
    def current(self) -> tuple[Path, Session] | None:
        """The current work's file and session, if it is being autosaved."""
        return (self._file.path, self._file.latest) if self._file and self._file.is_kept else None

    def start_afresh(self) -> None:
        """Starts a new file for newly opened work, so that it cannot overwrite work on the same data and model."""
        self._starts_afresh = True

    def follow(self, session: Session, is_saved: bool) -> None:
        """Queues a write or a removal. Work is autosaved while it has pins or what-if changes and is unsaved."""
        work, file = session.work, self._file
        is_kept = bool(work.pins or work.question.what_if != WhatIf()) and not is_saved
        if file and file.latest.workspace is session.workspace and file.is_kept == is_kept:
            self._starts_afresh = False
            return
        latest, changes = session.frozen(), dict[Path, Session | None]()
        resumed = self._earlier_files.pop(id(work), None)
        if file is None or resumed or self._is_other_work(file.latest, latest):
            if file:
                self._earlier_files[id(file.latest.work)] = (file.latest.work, file.path)
                if file.is_kept and _is_carried_over(file.latest.work, work):
                    changes[file.path] = None
            file = self._file = _AutosaveFile(
                resumed[1] if resumed else self.store.new_path(work.question.source), latest
            )
        if is_kept or file.is_kept:
            changes[file.path] = latest if is_kept else None
        file.latest, file.is_kept, self._starts_afresh = latest, is_kept, False
        if changes:
            self._enqueue(changes)

    def _is_other_work(self, before: Session, after: Session) -> bool:
        if before.work is after.work:
            return False
        return self._starts_afresh or not edits.same_variables(before.analysis, after.analysis)

    def _enqueue(self, changes: dict[Path, Session | None]) -> None:
        with self._lock:
            self._pending.update(changes)
        self._has_pending.set()
        if self._writer is None:
            self._writer = Thread(target=self._write_until_closed, daemon=True)
            self._writer.start()

    def _write_until_closed(self) -> None:
        while not self._is_closing.is_set():
            self._has_pending.wait()
            self._has_pending.clear()
            self._write_pending()
            self._is_closing.wait(PAUSE_SECONDS)

    def _write_pending(self) -> None:
        with self._lock:
            changes, self._pending = self._pending, {}
        try:
            # Removals come last: a file may be obsolete only because another now holds its changes.
            for path, session in sorted(changes.items(), key=lambda change: change[1] is None):
                if session:
                    self.store.write(path, session)
                else:
                    path.unlink(missing_ok=True)
                del changes[path]
                self.failure = None
        except (LinregError, OSError) as error:
            reason = error.message if isinstance(error, LinregError) else f"{error.strerror}."
            self.failure = LinregError(f"Unsaved work cannot be kept in {self.store.folder}.", reason)
            with self._lock:  # to be tried again with the next change
                self._pending = changes | self._pending

    def close(self) -> None:
        """Returns once everything is written."""
        self._is_closing.set()
        self._has_pending.set()
        if self._writer:
            self._writer.join()
        if (current := self.current) and not os.path.exists(current[0]):  # another instance may have pruned it
            self._pending.update([current])
        self._write_pending()


def _is_carried_over(old: Work, new: Work) -> bool:
    """Whether the new work has everything that the old was autosaved for, as when only the formula has changed."""
    return not old.pins and (old.question.source, old.question.what_if) == (new.question.source, new.question.what_if)
