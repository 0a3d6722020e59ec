"""`linreg teach`."""

import sys
from argparse import Namespace
from pathlib import Path

from linreg_core.errors import LinregError
from linreg_core.inference import distributions
from linreg_core.support.storage import check_new
from linreg_core.support.text import plural
from tui.classroom.dashboard.scene import Dashboard
from tui.classroom.records.grades.gradebook import code_list
from tui.classroom.records.grades.upload import export
from tui.classroom.records.store import Store
from tui.classroom.records.students.enrolment import find_student
from tui.cli.console import note
from tui.cli.importing import gc_disabled
from tui.cli.showing import show


def run(arguments: Namespace) -> int | None:
    if arguments.system and not arguments.gradebook:
        raise LinregError("--for is the layout of a gradebook.", "Add --gradebook FILE.")
    store = Store(Path(arguments.dir))
    if arguments.codes:
        sys.stdout.writelines(code_list(store))
    elif arguments.gradebook:
        _write_gradebook(store, arguments)
    elif arguments.reset:
        student = find_student(store.students(with_merged=True), arguments.reset)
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
        with gc_disabled():  # or the collector would walk the whole class's work, now and beside later keys
            dashboard = Dashboard(store, arguments.ascii, arguments.theme or "dark")
            distributions.special()  # now, and not beside the first keys
        return show(dashboard)
    return None


def _write_gradebook(store: Store, arguments: Namespace) -> None:
    gradebook, path = export(store, arguments.system), Path(arguments.gradebook)
    if arguments.gradebook == "-":
        sys.stdout.write(gradebook.text)
    else:
        check_new(path, arguments.force)
        gradebook.write(path)
    for each in gradebook.notes:
        note(each)
