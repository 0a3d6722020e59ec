"""One process for each seat, forked from a preloaded parent (a fork server) so that they share its code and data.

The parent is itself forked before the server has an event loop, a socket or a host key, so no seat inherits one.
"""

import asyncio
import gc
import os
import resource
import signal
import socket
import sys
import traceback
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import msgspec

from linreg_core.data.source import Source
from linreg_core.lessons.reading import LessonFile
from linreg_core.workspace.analysis import AnalysisCache
from linreg_core.workspace.saving import saved
from linreg_core.workspace.session import Session
from linreg_core.workspace.state import FitRequest
from tui.classroom.records.activity import open_work
from tui.classroom.records.store import Activity, Store
from tui.classroom.server.seat_host import SeatHost
from tui.terminal.app import LinregApp
from tui.terminal.headless import capture
from tui.workbench.display import DisplayCaches
from tui.workbench.scene import Workbench
from tui.workbench.state.host import Host

MEMORY_BYTES = 512 << 20  # that a seat may allocate beyond what it shares with the parent
MEMORY_BYTES_A_ROW = 120  # more for each row, for the residual checks and a sorted table
CPU_SECONDS = 30 * 60
SECONDS_TO_SAVE = 3
MAX_SHARED_CELLS = 200_000_000
LOG_NAME = "faults.log"


@dataclass(frozen=True)
class Request:
    name: str
    is_first_visit: bool
    environment: dict[str, str]


@dataclass(frozen=True)
class Room:
    folder: Path
    activity: Activity
    lesson: LessonFile | None
    analyses: AnalysisCache
    ascii_only: bool


@dataclass(frozen=True)
class _Preloaded:
    rows: int
    caches: DisplayCaches  # so that a seat's first frame takes no pass over the rows


class SeatForker:
    """Starts the fork server, and asks it for seats."""

    def __init__(self, room: Room) -> None:
        preloaded = _warm_up(room)
        self._socket, theirs = socket.socketpair()
        sys.stdout.flush()
        self.pid = os.fork()
        if not self.pid:
            self._socket.close()
            _serve_requests(theirs, room, preloaded)
        theirs.close()
        self._socket.setblocking(False)
        self._lock = asyncio.Lock()

    async def start_seat(self, request: Request, terminal: int) -> int:
        """Returns the seat's process id, or 0 if it could not be started."""
        async with self._lock:
            with suppress(OSError):
                socket.send_fds(self._socket, [msgspec.json.encode(request)], [terminal])
                return int.from_bytes(await asyncio.get_running_loop().sock_recv(self._socket, 8))
            return 0

    def close(self) -> None:
        self._socket.close()
        os.waitpid(self.pid, 0)


def _warm_up(room: Room) -> _Preloaded:
    """Loads and draws once what every seat would otherwise load and draw for itself."""
    course, session = open_work(room.activity, room.lesson, None, 1, room.analyses)
    dataset, rows = session.analysis.dataset, session.fit.n
    if rows * len(dataset.names) <= MAX_SHARED_CELLS:
        dataset.columns(dataset.names)
    saved.encode(session)
    workbench = Workbench(session, Host(), course)
    capture(workbench, "", (80, 24))
    small = Session.open(FitRequest(Source(sample="cars")))
    capture(Workbench(small, Host()), "right 2 3 4 5 6 1 x escape", (80, 24))
    gc.collect()
    gc.freeze()  # or each seat's collector would touch, and so copy, every page of objects
    return _Preloaded(rows, workbench.display_caches)


def _serve_requests(requests: socket.socket, room: Room, preloaded: _Preloaded) -> NoReturn:
    try:
        os.setsid()  # so that the instructor's Ctrl-C reaches only the server
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        while True:
            message, terminals, _, _ = socket.recv_fds(requests, 4096, 1)
            if not message:
                break
            try:
                pid = os.fork()
            except OSError:
                pid = -1
            if not pid:
                requests.close()
                _run_seat(room, msgspec.json.decode(message, type=Request), terminals[0], preloaded)
            os.close(terminals[0])
            requests.sendall(max(pid, 0).to_bytes(8))
        with suppress(ChildProcessError):
            os.wait()  # with SIGCHLD ignored, this waits for every seat
    finally:
        os._exit(0)


def _run_seat(room: Room, request: Request, terminal: int, preloaded: _Preloaded) -> NoReturn:
    status = 1
    try:
        # Textual draws on the descriptor itself, so tracebacks can be kept from the student.
        log = os.open(room.folder / LOG_NAME, os.O_CREAT | os.O_WRONLY | os.O_APPEND, 0o600)
        sys.stdout = sys.stderr = os.fdopen(log, "w", buffering=1)
        os.login_tty(terminal)
        os.environ.clear()
        os.environ.update(request.environment)
        _set_limits(preloaded.rows)
        status = asyncio.run(_run_app(room, request, preloaded.caches))
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)


def _set_limits(rows: int) -> None:
    os.nice(5)  # the server, which everyone's keys pass through, comes first
    limits = {resource.RLIMIT_CPU: CPU_SECONDS, resource.RLIMIT_CORE: 0}
    with suppress(OSError):  # only Linux says how much is mapped already
        shared = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
        limits[resource.RLIMIT_DATA] = shared + MEMORY_BYTES + rows * MEMORY_BYTES_A_ROW
    for kind, most in limits.items():
        with suppress(ValueError):  # the server's own limit is lower already
            resource.setrlimit(kind, (most, most))


async def _run_app(room: Room, request: Request, caches: DisplayCaches) -> int:
    store, name = Store(room.folder), room.activity.name
    if (student := store.student(request.name)) is None:
        return 1
    record = next(iter(store.records(name, student.id)), None)
    course, session = open_work(room.activity, room.lesson, record, student.seed, room.analyses)
    host = SeatHost(store, student, name, record, request.is_first_visit)
    is_plain = room.ascii_only or request.environment["TERM"].startswith(("vt", "linux", "ansi", "dumb"))
    workbench = Workbench(session, host, course, is_plain)
    workbench.display_caches.copy_from(caches)

    def leave() -> None:
        try:
            workbench.close()
        finally:
            os._exit(0)  # the terminal may be gone or full, and the server restores it

    def on_hangup(*_: object) -> None:
        signal.alarm(SECONDS_TO_SAVE)
        loop.call_soon_threadsafe(leave)

    loop = asyncio.get_running_loop()
    signal.signal(signal.SIGHUP, on_hangup)
    app = LinregApp(workbench)
    await app.run_async()
    return app.return_code or 0
