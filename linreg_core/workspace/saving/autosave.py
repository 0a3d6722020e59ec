"""Keeps unsaved work as it goes. A key only hands over the new state; a thread writes it."""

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
class _Piece:
    """The work on one model of one dataset."""

    path: Path
    latest: Session
    is_kept: bool = False


class Autosave:
    def __init__(self, store: UnsavedWork) -> None:
        self.store = store
        self.failure: LinregError | None = None  # of the last write
        self._piece: _Piece | None = None
        self._starts_afresh = False
        # The pieces that were left, by the id of their last work: undo and redo bring back that very object.
        self._left: dict[int, tuple[Work, Path]] = {}
        self._pending: dict[Path, Session | None] = {}  # None removes the file
        self._lock = Lock()
        self._has_pending, self._is_closing = Event(), Event()
        self._writer: Thread | None = None

    @property
    def current(self) -> tuple[Path, Session] | None:
        """The work in hand and its file, if it is being kept."""
        return (self._piece.path, self._piece.latest) if self._piece and self._piece.is_kept else None

    def start_afresh(self) -> None:
        """Other work has been opened, which must not replace this even if it has the same data and model."""
        self._starts_afresh = True

    def follow(self, session: Session, is_saved: bool) -> None:
        """Work is kept while it has pins or what-if changes, and is not saved elsewhere."""
        work, piece = session.work, self._piece
        is_kept = bool(work.pins or work.question.what_if != WhatIf()) and not is_saved
        if piece and piece.latest.workspace is session.workspace and piece.is_kept == is_kept:
            self._starts_afresh = False
            return
        latest, changes = session.frozen(), dict[Path, Session | None]()
        resumed = self._left.pop(id(work), None)
        if piece is None or resumed or self._is_other_work(piece.latest, latest):
            if piece:
                self._left[id(piece.latest.work)] = (piece.latest.work, piece.path)
                if piece.is_kept and _is_carried_over(piece.latest.work, work):
                    changes[piece.path] = None
            piece = self._piece = _Piece(resumed[1] if resumed else self.store.new_path(work.question.source), latest)
        if is_kept or piece.is_kept:
            changes[piece.path] = latest if is_kept else None
        piece.latest, piece.is_kept, self._starts_afresh = latest, is_kept, False
        if changes:
            self._hand_over(changes)

    def _is_other_work(self, before: Session, after: Session) -> bool:
        if before.work is after.work:
            return False
        return self._starts_afresh or not edits.same_axes(before.analysis, after.analysis)

    def _hand_over(self, changes: dict[Path, Session | None]) -> None:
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
            # Removals come last, since a piece may be removed only because another now holds its changes.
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
        if (current := self.current) and not os.path.exists(current[0]):  # other apps' pieces may have pushed it out
            self._pending.update([current])
        self._write_pending()


def _is_carried_over(old: Work, new: Work) -> bool:
    """Whether the new work has all that the old was kept for, as when only the model has changed."""
    return not old.pins and (old.question.source, old.question.what_if) == (new.question.source, new.question.what_if)
