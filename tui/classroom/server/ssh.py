"""The SSH server. A student can reach a seat, and nothing else."""

import asyncio
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress

import asyncssh

from linreg_core.errors import LinregError
from tui.classroom.records import codes
from tui.classroom.records.store import Store, Student
from tui.classroom.server.seats import Request, SeatForker
from tui.classroom.server.ssh_terminal import SeatTerminal, environment
from tui.classroom.server.throttle import Throttle

MOST_LOGGING_IN = 400  # past this the oldest attempt is dropped, so that idle ones cannot bar the door
MOST_TRIES = 3  # of a code, in one connection
LOGIN_SECONDS = 120


class Classroom:
    def __init__(self, store: Store, forker: SeatForker, class_code: str, most_seats: int) -> None:
        self.store, self.forker, self.class_code, self.most_seats = store, forker, class_code, most_seats
        self.throttle = Throttle()
        self.seats: dict[str, SeatTerminal] = {}
        self.logging_in: dict[asyncssh.SSHServerConnection, None] = {}
        self.is_closing = False
        self._tasks: set[asyncio.Task[None]] = set()

    async def run(self, host: str, port: int, key: asyncssh.SSHKey, on_listening: Callable[[int], None]) -> None:
        stop = asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        try:
            listener = await asyncssh.listen(
                host,
                port,
                server_factory=lambda: _Visitor(self),
                server_host_keys=[key],
                config=None,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                allow_scp=False,
                gss_host=None,
                compression_algs=None,
                max_startups=2 * MOST_LOGGING_IN,  # the default refuses a class that arrives together
                backlog=MOST_LOGGING_IN,
                login_timeout=LOGIN_SECONDS,
                keepalive_interval=30,
                window=1 << 16,
                reuse_address=True,
            )
        except (OSError, OverflowError) as error:
            code = getattr(error, "errno", None) or 0  # negative for a name that cannot be looked up
            reason = os.strerror(code).lower() if code > 0 else getattr(error, "strerror", None) or error
            raise LinregError(f"Cannot listen on {host} port {port}: {reason}.", "See --host and --port.") from None
        self.store.everyone_left()
        self._check_records()
        on_listening(listener.get_port())
        while not stop.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), 1)
            with suppress(LinregError):  # a full disk must not end the class; the seats say what they cannot store
                self._check_records()
        self.is_closing = True
        listener.close()
        for seat in self.seats.values():
            seat.end("The instructor has closed the class.")
        await asyncio.gather(*self._tasks)
        await asyncio.sleep(0.2)  # for the farewells to go out
        self.store.put("heartbeat", 0.0)

    def _check_records(self) -> None:
        """Carries out what the dashboard has decided."""
        students = {student.id: student for student in self.store.students()}
        for name, seat in self.seats.items():
            student = students.get(name)
            if student is None or student.is_removed or student.code != seat.code:
                seat.code = ""
                seat.end(_why_closed(student), is_kept=student is not None)
        self.store.put("heartbeat", time.time())

    def admit(self, session: "_Session") -> None:
        task = asyncio.create_task(self._seat(session))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _seat(self, session: "_Session") -> None:
        name, identity = session.visitor.name, codes.identity(session.visitor.name)
        try:
            if identity not in self.seats and len(self.seats) >= self.most_seats:
                raise LinregError(f"All {self.most_seats} seats are taken.")
            # A name is claimed only now, when its personal code can be shown.
            is_new = not session.visitor.personal_code
            student = self.store.enrol(name) if is_new else self.store.student(name)
            if student is None or student.is_removed or (not is_new and student.code != session.visitor.personal_code):
                raise LinregError("That name is taken, or closed.", "Use another, or ask the instructor.")
            while earlier := self.seats.get(identity):
                earlier.end("Your seat has been taken over by another login.")
                await earlier.ended.wait()
                await asyncio.sleep(0)
            if self.is_closing or session.is_gone:
                raise LinregError("The class is closing.")
            self.store.update(identity, is_present=True, active_at=time.time())
            seat = session.seat = self.seats[identity] = SeatTerminal(session.channel, student.code)
        except (LinregError, OSError) as error:
            session.refuse(str(error) if isinstance(error, LinregError) else "The server has no room for a seat.")
            return
        known = environment(session.channel.get_terminal_type() or "", dict(session.channel.get_environment()))
        await seat.start(self.forker, Request(name, is_new, known))
        await seat.ended.wait()
        del self.seats[identity]
        with suppress(LinregError):
            self.store.update(identity, is_present=False)


def _why_closed(student: Student | None) -> str:
    if student is None:
        return "The instructor has closed your seat, and deleted the class's records."
    return "The instructor has closed your seat." + " Ask them for your new code." * (not student.is_removed)


class _Visitor(asyncssh.SSHServer):
    """One connection. asyncssh refuses every kind of forwarding unless a method here allows it."""

    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom
        self.name = ""
        self.personal_code = ""  # empty if they came by the class code
        self._tries = 0
        self._has_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, waiting = conn, self.classroom.logging_in
        waiting[conn] = None
        if len(waiting) > MOST_LOGGING_IN:
            oldest = next(iter(waiting))
            del waiting[oldest]
            oldest.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.classroom.logging_in.pop(self.connection, None)

    def begin_auth(self, username: str) -> bool:
        if self.classroom.store.get("roster", bool):
            banner = "linreg: join with the login that you were given. The password is your personal code."
        elif not codes.is_name(username):
            banner = f"A name has at most {codes.MAX_NAME} printable characters."
        else:
            banner = (
                "linreg: the password is the class code, or your personal code if you have one.\n"
                "The class code opens only a new name. The instructor can reset a lost code."
            )
        self.connection.send_auth_banner(f"{banner}\n")
        return True

    def password_auth_supported(self) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        return False

    async def validate_password(self, username: str, password: str) -> bool:
        classroom = self.classroom
        student = classroom.store.student_with_login(username)
        identity = student.id if student else codes.identity(username[: codes.MAX_NAME])
        address = self.connection.get_extra_info("peername")[0]
        self._tries += 1
        if self._tries > MOST_TRIES:
            self.connection.close()
            return False
        await asyncio.sleep(classroom.throttle.delay(address, identity))
        student = classroom.store.student_with_login(username)  # their code may have been reset meanwhile
        code = student.code if student else "" if classroom.store.get("roster", bool) else classroom.class_code
        if not ((student or codes.is_name(username)) and codes.matches(password, code)):
            classroom.throttle.fail(address, identity)
            return False
        self.name, self.personal_code = (student.name, student.code) if student else (username, "")
        return True

    def session_requested(self) -> "_Session | bool":
        if self._has_session or not self.name:
            return False
        self._has_session = True
        return _Session(self)


class _Session(asyncssh.SSHServerSession[bytes]):
    """asyncssh's session refuses commands and subsystems, sftp among them, unless a method here allows them."""

    def __init__(self, visitor: _Visitor) -> None:
        self.visitor = visitor
        self.seat: SeatTerminal | None = None
        self.is_gone = False

    def connection_made(self, chan: "asyncssh.SSHServerChannel[bytes]") -> None:
        self.channel = chan

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        if self.channel.get_terminal_type() is None:
            self.refuse("The classroom needs a terminal: try ssh -t.")
        elif not self.seat:
            self.visitor.classroom.logging_in.pop(self.visitor.connection, None)
            self.visitor.classroom.admit(self)

    def refuse(self, reason: str) -> None:
        with suppress(OSError):
            self.channel.write(f"{reason}\r\n".encode())
            self.channel.exit(1)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self.seat:
            self.seat.type(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self.seat:
            self.seat.resize()

    def pause_writing(self) -> None:
        if self.seat:
            self.seat.pause()

    def resume_writing(self) -> None:
        if self.seat:
            self.seat.resume()

    def eof_received(self) -> bool:
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.is_gone = True
        if self.seat:
            self.seat.end("Your connection dropped.")
        # A connection is good for one seat, so none can be left open to no purpose.
        asyncio.get_running_loop().call_later(5, self.visitor.connection.close)
