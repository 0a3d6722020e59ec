"""The SQLite file of a class: opening it, transactions, and settings."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from linreg_core.errors import LinregError
from tui.classroom.records import migration
from tui.classroom.records.folder import is_locked_by_old_server, shared_file_system
from tui.classroom.records.students import codes

T = TypeVar("T")
VERSION = 3
BUSY_MILLISECONDS = 5000  # for which another writer is awaited
FILE_NAME = "class.sqlite"


class Database:
    def __init__(self, folder: Path, create: bool = False) -> None:
        self.folder, path = folder, folder / FILE_NAME
        self._puts = 0
        if create:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # SQLite gives its side files the database's own mode.
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
            path.chmod(0o600)
        elif not path.is_file():
            raise LinregError(f"There is no class in {folder}.", "linreg serve starts one; --dir names another folder.")
        with self._sqlite_errors():
            self._db = sqlite3.connect(path, timeout=BUSY_MILLISECONDS / 1000, isolation_level=None)
            self._db.create_function("identity", 1, codes.identity, deterministic=True)
            self._file = path.stat()
            # On macOS a plain fsync leaves the data in the drive's cache.
            self._db.executescript("PRAGMA fullfsync=ON; PRAGMA checkpoint_fullfsync=ON;")
            self.shared_file_system = shared_file_system(folder)
            self._choose_journal(create)
            self._db.executescript("PRAGMA synchronous=NORMAL; PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON;")
            if self._version() < VERSION:
                self._upgrade()

    def _choose_journal(self, is_server: bool) -> None:
        """WAL needs memory that all its users share, which a network file system cannot give.

        Only the server turns WAL on, since a folder that is local to a dashboard may be remote to the server.
        """
        if not self.shared_file_system:
            if is_server:
                self._run("PRAGMA journal_mode=WAL")
            return
        # With an exclusive lock, records that were left in WAL mode can be read without shared memory.
        self._db.executescript("PRAGMA locking_mode=EXCLUSIVE; PRAGMA journal_mode=DELETE; PRAGMA locking_mode=NORMAL;")

    def _version(self) -> int:
        version: int = self._run("PRAGMA user_version")[0][0]
        if version > VERSION:
            raise LinregError(
                f"The class in {self.folder} has format {version}, and this linreg reads up to {VERSION}."
            )
        return version

    def _upgrade(self) -> None:
        if is_locked_by_old_server(self.folder):
            raise LinregError(
                f"An older linreg is serving {self.folder}.", "Stop it, and its records will be upgraded."
            )
        with self.transaction(durably=True):
            migration.upgrade(self._db, self._version())  # another process may have got here first
            self._run(f"PRAGMA user_version = {VERSION}")

    @contextmanager
    def transaction(self, durably: bool) -> Iterator[None]:
        """Every write survives a killed process; `durably` also waits for the disk, to survive a power cut."""
        if durably:
            self._run("PRAGMA synchronous=EXTRA")
        try:
            with self._sqlite_errors(), self._db:  # which commits, or else rolls back
                self._run("BEGIN IMMEDIATE")
                yield
        finally:
            if durably:
                self._run("PRAGMA synchronous=NORMAL")

    @contextmanager
    def waiting_at_most(self, milliseconds: int) -> Iterator[None]:
        self._run(f"PRAGMA busy_timeout={milliseconds}")
        try:
            yield
        finally:
            self._run(f"PRAGMA busy_timeout={BUSY_MILLISECONDS}")

    @contextmanager
    def _sqlite_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise LinregError(f"The class's records cannot be reached: {error}.") from error

    def _run(self, statement: str, *values: object) -> list[Any]:
        with self._sqlite_errors():
            return self._db.execute(statement, values).fetchall()

    def close(self) -> None:
        self._db.close()

    @property
    def is_replaced(self) -> bool:
        """Whether the database file has been replaced since it was opened."""
        try:
            return not os.path.samestat(self._file, (self.folder / FILE_NAME).stat())
        except OSError:
            return False

    @property
    def settings_stamp(self) -> tuple[object, ...]:
        """Changes whenever a setting may have been put. SQLite's own number follows only other connections' writes."""
        return self._db, self._run("PRAGMA data_version")[0][0], self._puts

    def get(self, name: str, kind: type[T]) -> T | None:
        rows = self._run("SELECT json FROM settings WHERE name = ?", name)
        return msgspec.json.decode(rows[0][0], type=kind) if rows else None

    def put(self, name: str, value: object) -> None:
        self._puts += 1
        self._run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, msgspec.json.encode(value).decode())
