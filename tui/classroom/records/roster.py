"""Reading a roster: the names of the students who may join."""

import csv
from pathlib import Path

from linreg_core.data.delimited.encoding import decode
from linreg_core.errors import LinregError
from linreg_core.support.text import clean, shorten
from tui.classroom.records import codes
from tui.classroom.records.store import MAX_STUDENTS

MAX_BYTES = 1 << 20
MAX_NAME = 200  # a long name gets a shorter login
_HEADINGS = ("name", "names", "username", "user", "login", "student", "students", "id")


def read_roster(path: Path) -> list[str]:
    """The first cell of each line, under an optional heading."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise LinregError(f"{path.name} is over 1 MB, so it is not a roster.")
    lines = [line.replace("\t", ",").replace(";", ",")[:1000] for line in decode(data).splitlines()]
    cells = [clean(next(csv.reader([line]))[0]) for line in lines if line.strip() and not line.startswith("#")]
    names = [name for at, name in enumerate(filter(None, cells)) if at or name.casefold() not in _HEADINGS]
    if not 0 < len(names) <= MAX_STUDENTS:
        raise LinregError(f"{path.name} must have from 1 to {MAX_STUDENTS:,} names, one on each line.")
    seen: set[str] = set()
    for name in names:
        if len(name) > MAX_NAME:
            raise LinregError(f"In {path.name}, “{shorten(name)}” is longer than {MAX_NAME} characters.")
        if codes.identity(name) in seen:
            raise LinregError(
                f"{path.name} has {name} twice.", "Each student needs a name of their own, in the first column."
            )
        seen.add(codes.identity(name))
    return names
