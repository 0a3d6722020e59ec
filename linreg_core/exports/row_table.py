"""The table of results by row, as CSV."""

from collections.abc import Iterable

from linreg_core.reports.rows import rows_csv
from linreg_core.workspace.session import Session


def write(session: Session) -> Iterable[bytes]:
    return rows_csv(session.fit)
