"""`linreg serve`."""

import asyncio
import ipaddress
import os
import resource
import socket
from argparse import Namespace
from contextlib import closing, suppress
from pathlib import Path

from linreg_core.errors import LinregError
from linreg_core.lessons.reading import read_lesson
from linreg_core.lessons.revision import changed_answers
from linreg_core.reports.weights import weighted_by
from linreg_core.support.text import clean, plural, shorten
from linreg_core.workspace.analysis import AnalysisCache
from tui.classroom.records import codes
from tui.classroom.records.activity import current_activity, lesson_of, make_current, workspace_of
from tui.classroom.records.folder import lock_for_server
from tui.classroom.records.roster import read_roster
from tui.classroom.records.store import Activity, Store
from tui.classroom.server.classroom import Classroom
from tui.classroom.server.connection import Listener
from tui.classroom.server.seats import Room, SeatForker
from tui.cli.console import note, progress_bar
from tui.cli.fitting import session_from
from tui.workbench.lesson_check import check_lesson

SHORTEST_CODE = 4


def run(arguments: Namespace) -> None:
    folder = Path(arguments.dir).absolute()
    names = read_roster(Path(arguments.roster)) if arguments.roster else []
    if arguments.code is not None and sum(map(str.isalnum, arguments.code)) < SHORTEST_CODE:
        raise LinregError(f"A class code needs at least {SHORTEST_CODE} letters or digits.")
    with progress_bar():
        activity, analyses = _activity(arguments, folder)
    forker = SeatForker(Room(folder, activity, lesson_of(activity), analyses, arguments.ascii))
    # The store is opened only now, since SQLite must not be open across a fork.
    with closing(forker), closing(Store(folder, create=True)) as store:
        lock_for_server(folder)
        if names:
            store.enrol_roster(names)
        store.put("class code", arguments.code or store.get("class code", str) or codes.class_code())
        is_edited = (store.get(f"activity {activity.name}", Activity) or activity).lesson_text != activity.lesson_text
        make_current(store, activity)
        if is_edited:
            _note_changed_answers(store, activity)
        if store.shared_file_system:
            note(
                f"{folder} is not on a local disk ({store.shared_file_system}), so seats take turns to write. "
                "For a large class, name a local folder with --dir."
            )
        _serve(arguments, store, forker, activity)


def _note_changed_answers(store: Store, activity: Activity) -> None:
    uncounted = []
    for record in store.records(activity.name):
        with suppress(LinregError):  # one damaged record must not keep the class from starting
            progress = workspace_of(activity, record).progress
            uncounted += [each for each in changed_answers(progress) if not each.still_counts]
    if uncounted:
        note(
            f"The lesson was edited: {plural(len(uncounted), 'answer')} to changed or removed steps will not count. "
            "They stay in the dashboard and the gradebook, and count again if the edit is undone."
        )


def _activity(arguments: Namespace, folder: Path) -> tuple[Activity, AnalysisCache]:
    if arguments.lesson:
        if arguments.data:
            raise LinregError("A lesson brings its own data.", "Leave DATA out.")
        file = read_lesson(arguments.lesson)
        check_lesson(file)
        return Activity(file.name, None, str(file.path.resolve()), file.path.read_text("utf-8-sig")), AnalysisCache()
    model_options = arguments.x, arguments.y, arguments.where, arguments.weights, arguments.se, arguments.cluster
    if not (arguments.data or any(model_options)):
        with suppress(LinregError), closing(Store(folder)) as store:
            return current_activity(store), AnalysisCache()
    session, notes = session_from(arguments)
    request = session.work.question
    if request.source.path and not os.path.isfile(request.source.path):
        raise LinregError("A class needs its data in a file, so that it can be opened again.")
    for each in notes:
        note(each)
    return Activity(
        f"{session.analysis.dataset.name}: {session.fit.frame.formula.text}{weighted_by(session.fit.frame)}", request
    ), session.analyses


def _serve(arguments: Namespace, store: Store, forker: SeatForker, activity: Activity) -> None:
    from tui.classroom.server.ssh import SshListener  # only now, so that the seats do not carry asyncssh

    _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096 if hard_limit < 0 else min(hard_limit, 4096), hard_limit))
    classroom = Classroom(store, forker, store.get("class code", str) or "", arguments.seats)
    listeners: list[Listener] = [SshListener(classroom, store, arguments.host, arguments.port)]
    asyncio.run(classroom.run(listeners, lambda: _announce(arguments, store, activity, listeners)))


def _announce(arguments: Namespace, store: Store, activity: Activity, listeners: list[Listener]) -> None:
    host, is_loopback = arguments.host, False
    with suppress(ValueError):  # a host name
        address = ipaddress.ip_address("127.0.0.1" if host == "localhost" else host or "0.0.0.0")
        host, is_loopback = socket.gethostname() if address.is_unspecified else host, address.is_loopback
    dir_option = "" if arguments.dir == "linreg-class" else f" --dir {arguments.dir}"
    has_roster = store.get("roster", bool)
    rows = [("Join with", listener.how_to_join(host, "LOGIN" if has_roster else "NAME")) for listener in listeners]
    rows += _roster_rows(store, dir_option) if has_roster else [("Class code", store.get("class code", str) or "")]
    rows += [row for listener in listeners for row in listener.fingerprints().items()]
    rows.append(("Dashboard", f"linreg teach{dir_option}"))
    lines = [f"Serving {clean(activity.name)}", "", *(f"  {label:13}{text}" for label, text in rows), ""]
    if is_loopback:
        lines.append("Only this machine can join. To open the class to the room, add --host 0.0.0.0")
    print(*lines, "Ctrl-C ends the class. Everyone's work is kept.", sep="\n", flush=True)


def _roster_rows(store: Store, dir_option: str) -> list[tuple[str, str]]:
    students = store.students()
    rows = [("Hand out", f"logins and codes for {plural(len(students), 'name')}: linreg teach --codes{dir_option}")]
    if renamed := [each for each in students if each.login != each.name]:
        example = f"{renamed[0].login} for {shorten(renamed[0].name)}"
        rows.append(("", f"{len(renamed):,} of them with a login that is not the name, such as {example}"))
    return rows
