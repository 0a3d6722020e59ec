"""Reading a roster: a list of names, or what Canvas or Moodle exports. Every cell stays text."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO

from linreg_core.data.delimited.dialect import Dialect, choose_delimiter
from linreg_core.data.delimited.encoding import decode
from linreg_core.data.formats import FORMATS
from linreg_core.data.formats.spreadsheet import open_book
from linreg_core.data.source import explained
from linreg_core.errors import LinregError
from linreg_core.support.text import clean, shorten
from tui.classroom.records.store import MAX_STUDENTS
from tui.classroom.records.students import codes
from tui.classroom.records.students.summary_rows import is_summary

MAX_BYTES = 8 << 20
MAX_ROWS = 5 * MAX_STUDENTS  # with titles, headings and rows that name nobody
MAX_NAME = 200  # a long name gets a shorter login
# The columns that tell one student from another, the steadiest first.
KEYS = ("ID", "SIS User ID", "ID number", "Username", "SIS Login ID", "Email address")
_KEPT = (*KEYS, "Student", "First name", "Last name", "Integration ID", "Root Account", "Section")
_SYNONYMS = {"surname": "Last name", "email": "Email address", "studentid": "ID number"}
_NAME_HEADINGS = ("name", "names", "fullname", "studentname", "username", "user", "login", "student", "students", "id")
Row = list[str]


@dataclass(frozen=True)
class Listed:
    """One student on a roster."""

    name: str
    ids: dict[str, str]


def read_roster(path: Path) -> list[Listed]:
    rows = list(islice(filter(any, _rows(path)), MAX_ROWS + 1))
    wrong_count = LinregError(f"{path.name} must have from 1 to {MAX_STUDENTS:,} names, one on each line.")
    if len(rows) > MAX_ROWS:
        raise wrong_count
    start = next((at for at, row in enumerate(rows) if _is_header(row)), None)
    if start is None:
        listed = _first_cells(rows, path.name)
    else:
        listed = _under_headings(rows[start], rows[start + 1 :], path.name)
    if not 0 < len(listed) <= MAX_STUDENTS:
        raise wrong_count
    _check(listed, path.name)
    return listed


def _rows(path: Path) -> Iterator[Row]:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise LinregError(f"{path.name} is over {MAX_BYTES >> 20} MB, so it is not a roster.")
        if data.startswith(FORMATS["spreadsheet"].signatures):
            return _first_sheet(file, path.name)
    lines = [line for line in io.StringIO(decode(data), newline=None) if not line.startswith("#")] or [""]
    delimiter = choose_delimiter(lines[:200], among="\t;,|")
    return (list(map(clean, row)) for row, _ in Dialect(delimiter).rows(lines) if row[:1] != ["sep="])


def _first_sheet(file: IO[bytes], name: str) -> Iterator[Row]:
    with explained(name):
        book, xml, _ = open_book(file, name)
        if xml:
            xml.check_size(book.sheet_names[0], name)
        cells = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    return ([f"{cell:.15g}" if isinstance(cell, float) else clean(str(cell)) for cell in row] for row in cells)


def _letters(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading).casefold()


_KEPT_BY_LETTERS = _SYNONYMS | {_letters(each): each for each in _KEPT}


def _kept_heading(heading: str) -> str | None:
    return _KEPT_BY_LETTERS.get(_letters(heading))


def _is_header(row: Row) -> bool:
    """Of a table with columns to keep. It may stand under a title."""
    headings = set(map(_kept_heading, set(row)))
    has_key = sum(map(bool, row)) > 1 and bool(headings & set(KEYS))
    return {"First name", "Last name"} <= headings or (has_key and _name_column(row) is not None)


def _name_column(header: Row) -> int | None:
    letters = list(map(_letters, header))
    return next((letters.index(each) for each in _NAME_HEADINGS if each in letters and each != "id"), None)


def _first_cells(rows: list[Row], file: str) -> list[Listed]:
    has_address = [any("@" in cell for cell in row[1:]) for row in rows]
    # Under a title only "name" is a heading, since in a list "user" or "student" may be someone's name.
    headings = [at for at, row in enumerate(rows) if _letters(row[0]) in (("name",) if at else _NAME_HEADINGS)]
    if headings:
        rows = [row for at, row in enumerate(rows) if at > headings[0] and at not in headings]
    elif len(rows) > 1 and not has_address[0] and all(has_address[1:]):
        raise LinregError(
            f"{file} begins with headings that linreg does not know, such as “{shorten(rows[0][0])}”.",
            "Rename them First name, Last name, ID number and Email address.",
        )
    return [_student(row[0], {}, file) for row in rows if row[0]]


def _under_headings(header: Row, rows: list[Row], file: str) -> list[Listed]:
    headings, column, listed = list(map(_kept_heading, header)), _name_column(header), []
    is_canvas = {"ID", "SIS Login ID"} <= set(headings) or {"Student", "ID", "Section"} <= set(headings)
    for row in rows:
        ids = {heading: cell for heading, cell in zip(headings, row, strict=False) if heading and cell}
        first, last = ids.get("First name", ""), ids.get("Last name", "")
        name = (f"{last}, {first}" if is_canvas else f"{first} {last}").strip(", ")
        name = name or ("" if column is None else "".join(row[column : column + 1]))
        if row == header or (is_canvas and _is_added_by_canvas(name, ids, is_last=row is rows[-1])):
            continue
        if any(row[len(header) :]):
            raise LinregError(f"In {file}, the row of “{shorten(row[0])}” has more cells than there are headings.")
        if not name and key_of(ids):
            raise LinregError(f"In {file}, the student with {key_of(ids)} has no name.")
        listed += [_student(name, ids, file)] if name else []
        if (is_canvas or first + last) and not key_of(ids) and set(headings) & set(KEYS):
            raise LinregError(f"In {file}, “{shorten(name)}” has no ID.", "Give them one, or delete the row.")
    return listed


def _student(name: str, ids: dict[str, str], file: str) -> Listed:
    """A summary is refused and not left out, since it may be a student after all."""
    if is_summary(name):
        raise LinregError(
            f"In {file}, “{shorten(name)}” looks like a summary of the class, and not a student.",
            "Delete that row. If it is a student, write their name in full.",
        )
    return Listed(name, ids)


def _is_added_by_canvas(name: str, ids: dict[str, str], is_last: bool) -> bool:
    """Points Possible and the row of posting policies have no ID. Canvas's test student has no SIS User ID."""
    if not key_of(ids):
        return not name or is_summary(name)
    has_made_up_login = is_last and re.fullmatch("[0-9a-f]{40}", ids.get("SIS Login ID", ""))  # in any language
    return "SIS User ID" not in ids and (name in ("Student, Test", "Test Student") or bool(has_made_up_login))


def key_of(ids: dict[str, str]) -> str:
    """The steadiest identifier, with its heading."""
    return next((f"{heading} {ids[heading]}" for heading in KEYS if heading in ids), "")


def _check(listed: list[Listed], file: str) -> None:
    keys = [key_of(each.ids) or codes.identity(each.name) for each in listed]
    counts = Counter(keys)
    for each, key in zip(listed, keys, strict=True):
        if len(each.name) > MAX_NAME:
            raise LinregError(f"In {file}, “{shorten(each.name)}” is longer than {MAX_NAME} characters.")
        for value in each.ids.values():
            if re.fullmatch(r"\d[.,]\d+E\+\d+", value, re.IGNORECASE):
                raise LinregError(
                    f"In {file}, a spreadsheet has rounded an ID of {each.name} to {value}.",
                    "Export the roster again, and use it as it is saved.",
                )
        if counts[key] > 1:
            hint = "Each student needs a name of their own in the first column, or an ID under a heading."
            raise LinregError(f"{file} has {key_of(each.ids) or each.name} twice.", hint)
