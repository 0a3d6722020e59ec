"""`linreg teach`."""

import sys
from argparse import Namespace
from pathlib import Path

from linreg_core.errors import LinregError, suggest
from linreg_core.support.text import plural
from tui.classroom.dashboard.scene import Dashboard
from tui.classroom.records.gradebook import code_list, gradebook, write_gradebook
from tui.classroom.records.store import Store
from tui.cli.console import note
from tui.cli.showing import show


def run(arguments: Namespace) -> int | None:
    store = Store(Path(arguments.dir))
    if arguments.gradebook == "-" or arguments.codes:
        sys.stdout.writelines(code_list(store) if arguments.codes else gradebook(store))
    elif arguments.gradebook:
        if (path := Path(arguments.gradebook)).exists() and not arguments.force:
            raise LinregError(f"{path} is already there.", "--force replaces it.")
        write_gradebook(store, path)
    elif arguments.reset:
        if (student := store.student(arguments.reset) or store.student_with_login(arguments.reset)) is None:
            names = [each.name for each in store.students()]
            raise LinregError(f"The class has no {arguments.reset}.", suggest(arguments.reset, names, "names"))
        print(store.reset_code(student))
        if student.login not in ("", student.name):
            note(f"That is the code of {student.name}, who logs in as {student.login}.")
    elif arguments.delete:
        count = plural(len(store.students()), "student")
        if not arguments.force:
            raise LinregError(f"This would erase the records of {count} for good.", "Add --force to do so.")
        store.delete_records()
        note(f"Erased the records of {count}.")
    else:
        return show(Dashboard(store, arguments.ascii, arguments.theme or "dark"))
    return None
