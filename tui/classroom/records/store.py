"""A class's records in SQLite. The server, each seat and the dashboard share nothing else."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec

from linreg_core.errors import LinregError
from linreg_core.workspace.state import FitRequest
from tui.classroom.records import codes, migration
from tui.classroom.records.folder import is_locked_by_old_server, shared_file_system
from tui.classroom.records.logins import choose_logins

T = TypeVar("T")
VERSION = 2
FILE_NAME = "class.sqlite"
MAX_STUDENTS = 2000
_TABLES = (
    "settings (name TEXT PRIMARY KEY, json TEXT NOT NULL)",
    """students (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, code TEXT NOT NULL, seed INTEGER NOT NULL,
    is_present INTEGER NOT NULL DEFAULT 0, is_removed INTEGER NOT NULL DEFAULT 0,
    help_since REAL NOT NULL DEFAULT 0, active_at REAL NOT NULL DEFAULT 0, login TEXT NOT NULL DEFAULT '')""",
    """works (
    student TEXT NOT NULL REFERENCES students (id) ON DELETE CASCADE, activity TEXT NOT NULL,
    model TEXT NOT NULL, above_least REAL, moves_seen INTEGER NOT NULL, saved BLOB NOT NULL,
    PRIMARY KEY (student, activity))""",
)


@dataclass(frozen=True)
class Activity:
    """What the class is doing: a lesson, or else a dataset and model. Work is stored separately for each."""

    name: str
    question: FitRequest | None = None
    lesson_path: str = ""
    lesson_text: str = ""  # as it was served, since the file may be edited or moved
    served_at: float = 0.0


@dataclass(frozen=True)
class Controls:
    snap: Literal["as the lesson says", "locked", "released"] = "as the lesson says"
    is_paused: bool = False
    message: str = ""
    step: int = 0
    moves: int = 0  # how often everyone has been moved to a step


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    code: str
    seed: int
    is_present: bool
    is_removed: bool
    help_since: float
    active_at: float
    login: str  # empty if they chose their own name, which is then their login


@dataclass(frozen=True)
class Record:
    student: str
    activity: str
    model: str  # only the SSEs of one model can be compared
    above_least: float | None  # SSE / least SSE − 1 of their best line for that model, if they have moved one
    moves_seen: int  # the value of `Controls.moves` that the seat has acted on
    saved: bytes  # in the format of saved work


class Store:
    def __init__(self, folder: Path, create: bool = False) -> None:
        self.folder, path = folder, folder / FILE_NAME
        if create:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # SQLite gives its side files the database's own mode.
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
            path.chmod(0o600)
        elif not path.is_file():
            raise LinregError(f"There is no class in {folder}.", "linreg serve starts one; --dir names another folder.")
        with self._sqlite_errors():
            self._db = sqlite3.connect(path, timeout=5, isolation_level=None)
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
            version = self._version()  # another process may have got here first
            if version == 0:
                for table in _TABLES:
                    self._run(f"CREATE TABLE {table}")
            elif version == 1:
                migration.from_version_1(self._db)
                if self.get("roster", bool):
                    self._give_logins()
            self._run(f"PRAGMA user_version = {VERSION}")

    @contextmanager
    def transaction(self, durably: bool) -> Iterator[None]:
        """Every write survives a killed process; `durably` also waits for the disk, to survive a power cut."""
        self._run(f"PRAGMA synchronous={'EXTRA' if durably else 'NORMAL'}")
        try:
            with self._sqlite_errors(), self._db:  # which commits, or else rolls back
                self._run("BEGIN IMMEDIATE")
                yield
        finally:
            self._run("PRAGMA synchronous=NORMAL")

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

    def get(self, name: str, kind: type[T]) -> T | None:
        rows = self._run("SELECT json FROM settings WHERE name = ?", name)
        return msgspec.json.decode(rows[0][0], type=kind) if rows else None

    def put(self, name: str, value: object) -> None:
        self._run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, msgspec.json.encode(value).decode())

    def controls(self, activity: str) -> Controls:
        return self.get(f"controls of {activity}", Controls) or Controls()

    def set_controls(self, activity: str, controls: Controls) -> None:
        self.put(f"controls of {activity}", controls)

    @property
    def is_served(self) -> bool:
        return time.time() - (self.get("heartbeat", float) or 0) < 5

    def students(self) -> list[Student]:
        return [Student(*row) for row in self._run("SELECT * FROM students ORDER BY id")]

    def student(self, name: str) -> Student | None:
        return next(
            (Student(*row) for row in self._run("SELECT * FROM students WHERE id = ?", codes.identity(name))), None
        )

    def student_with_login(self, login: str) -> Student | None:
        """Falls back on the student's name if no login matches."""
        rows = self._run("SELECT * FROM students WHERE login != '' AND lower(login) = ?", codes.identity(login))
        return Student(*rows[0]) if rows else self.student(login)

    def enrol_roster(self, names: Sequence[str]) -> None:
        """From now on, only those who are enrolled may join."""
        with self.transaction(durably=True):
            for name in names:
                self.enrol(name)
            self._give_logins()
            self.put("roster", True)

    def _give_logins(self) -> None:
        """A login never changes once it is given, since it may have been handed out."""
        students = self.students()
        without = [student for student in students if not student.login]
        in_use = [text for student in students if student.login for text in (student.login, student.name)]
        for student, login in zip(without, choose_logins([each.name for each in without], in_use), strict=True):
            self.update(student.id, login=login)

    def enrol(self, name: str) -> Student | None:
        """None if the name is taken."""
        if self.student(name):
            return None
        if self._run("SELECT count(*) FROM students")[0][0] >= MAX_STUDENTS:
            raise LinregError(f"The class has {MAX_STUDENTS:,} names, which is the limit.")
        values = codes.identity(name), name, codes.personal_code(), codes.seed()
        self._run("INSERT INTO students (id, name, code, seed) VALUES (?, ?, ?, ?)", *values)
        return self.student(name)

    def update(self, student: str, **values: object) -> None:
        """The keys of `values` go into the SQL as column names, so they must never come from a user."""
        self._run(
            f"UPDATE students SET {', '.join(f'{name} = ?' for name in values)} WHERE id = ?", *values.values(), student
        )

    def reset_code(self, student: Student) -> str:
        with self.transaction(durably=True):
            self.update(student.id, code=(code := codes.personal_code()), is_removed=False)
        return code

    def mark_all_absent(self) -> None:
        self._run("UPDATE students SET is_present = 0")

    def records(self, activity: str | None = None, student: str | None = None) -> list[Record]:
        tests = {name: value for name, value in (("student", student), ("activity", activity)) if value is not None}
        condition = " AND ".join([*(f"{name} = ?" for name in tests), "1"])
        return [
            Record(*row)
            for row in self._run(f"SELECT * FROM works WHERE {condition} ORDER BY activity, student", *tests.values())
        ]

    def save(self, record: Record, durably: bool) -> None:
        with self.transaction(durably):
            self._run("INSERT OR REPLACE INTO works VALUES (?, ?, ?, ?, ?, ?)", *vars(record).values())
            self.update(record.student, active_at=time.time())

    def standing(self, activity: str, model: str, above_least: float) -> Sequence[int]:
        """How many students on this model have a lower SSE, and how many have one at all."""
        counts: Sequence[int] = self._run(
            "SELECT total(above_least < ?), count(above_least) FROM works WHERE activity = ? AND model = ?",
            *(above_least - 1e-12, activity, model),
        )[0]
        return counts

    def delete_records(self) -> None:
        """The host key and the class code stay, so that the next class is not warned of a changed key."""
        self._run("DELETE FROM students")
        self._run("DELETE FROM settings WHERE name LIKE 'controls of %' OR name = 'roster'")
        self._run("VACUUM")
        self._run("PRAGMA wal_checkpoint(TRUNCATE)")
