"""Reading the gradebook of the class that release 0.2 ran."""

from tests.support import REFERENCE
from tests.tui.classroom.support import printed_records

RELEASE = REFERENCE / "release-0.2"


def row_of(folder, name):
    return next(
        row for row in printed_records(folder, "--gradebook") if (row["name"], row["activity"]) == (name, "lab")
    )


def cells(row, prefix):
    return [value for name, value in row.items() if name.startswith(prefix)]
