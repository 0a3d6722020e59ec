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
from linreg_core.support.text import clean, plural, shorten
from linreg_core.workspace.analysis import AnalysisCache
from tui.classroom.records import codes
from tui.classroom.records.activity import current_activity, lesson_of, make_current, workspace_of
from tui.classroom.records.folder import hold_for_server
from tui.classroom.records.roster import read_roster
from tui.classroom.records.store import Activity, Store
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
    # SQLite must not be open across a fork, and seats have no need of asyncssh.
    with closing(forker), closing(Store(folder, create=True)) as store:
        hold_for_server(folder)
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
    if not (arguments.data or arguments.x or arguments.y or arguments.where):
        with suppress(LinregError), closing(Store(folder)) as store:
            return current_activity(store), AnalysisCache()
    session, notes = session_from(arguments)
    question = session.work.question
    if question.source.path and not os.path.isfile(question.source.path):
        raise LinregError("A class needs its data in a file, so that it can be opened again.")
    for each in notes:
        note(each)
    return Activity(f"{session.analysis.dataset.name}: {session.fit.frame.formula.text}", question), session.analyses


def _serve(arguments: Namespace, store: Store, forker: SeatForker, activity: Activity) -> None:
    import asyncssh

    from tui.classroom.server.ssh import Classroom

    if store.get("host key", str) is None:
        store.put("host key", asyncssh.generate_private_key("ssh-ed25519").export_private_key().decode())
    key, code = (asyncssh.import_private_key(store.get("host key", str) or ""), store.get("class code", str) or "")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096 if most < 0 else min(most, 4096), most))
    where = "" if arguments.dir == "linreg-class" else f" --dir {arguments.dir}"

    def announce(port: int) -> None:
        host, reach = arguments.host, ""
        with suppress(ValueError):
            address = ipaddress.ip_address("127.0.0.1" if host == "localhost" else host or "0.0.0.0")
            host = socket.gethostname() if address.is_unspecified else host
            reach = (
                "Only this machine can join. To open the class to the room, add --host 0.0.0.0\n" * address.is_loopback
            )
        login, entry = "NAME", f"Class code   {code}"
        if store.get("roster", bool):
            students = store.students()
            login, entry = "LOGIN", f"Hand out     logins and codes for {plural(len(students), 'name')}: "
            entry += f"linreg teach --codes{where}"
            if renamed := [each for each in students if each.login != each.name]:
                entry += f"\n               {len(renamed):,} of them with a login that is not the name, such as "
                entry += f"{renamed[0].login} for {shorten(renamed[0].name)}"
        print(
            f"Serving {clean(activity.name)}\n\n"
            f"  Join with    ssh -p {port} {login}@{host}\n"
            f"  {entry}\n"
            f"  Host key     {key.get_fingerprint()}\n"
            f"  Dashboard    linreg teach{where}\n\n{reach}Ctrl-C ends the class. Everyone's work is kept.",
            flush=True,
        )

    asyncio.run(Classroom(store, forker, code, arguments.seats).run(arguments.host, arguments.port, key, announce))
