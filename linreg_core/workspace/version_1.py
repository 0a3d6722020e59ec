"""Opens saved work of format 1, from linreg 0.1 and 0.2.

It holds what-if changes by row number, and knows its data only by a fingerprint of the rows that the model used.
"""

from contextlib import suppress

import numpy as np

from linreg_core.data.dataset import MAX_ROWS
from linreg_core.errors import LinregError
from linreg_core.model.frame import Frame
from linreg_core.text import plural, shorten
from linreg_core.workspace.analysis import Analysis, Library, fingerprint_of
from linreg_core.workspace.renumbering import changed_rows, name_changes, renumbered
from linreg_core.workspace.state import Workspace


def migrate(workspace: Workspace, fingerprint: str, library: Library) -> tuple[Workspace, list[str]]:
    """The workspace for the data as it is now, and what the user must be told."""
    question = workspace.work.question
    what_if, count_now = question.what_if, library.count_rows(question)
    # Every added row has cells, and the first of them came straight after the data. Without one, the count is unknown.
    count_then = max(row for row, _, _ in what_if.cells) + 1 - what_if.added if what_if.added else MAX_ROWS
    changed = changed_rows(what_if, count_then)

    def shifted(by: int) -> tuple[Workspace, Analysis]:
        rows = [*changed, workspace.look.selected or 0]
        found = {row: row + by for row in rows if row < count_then and row + by < count_now}
        moved = renumbered(workspace, found, count_then, count_now)
        return moved, library.analyse(moved.work.question)

    in_place, analysis = shifted(0)
    if analysis.fingerprint == fingerprint:
        return in_place, []
    used_then = int(fingerprint.partition(":")[0])
    extra = analysis.fit.n - used_then
    how = f"used {plural(used_then, 'row')}, and now {analysis.fit.n:,}" if extra else "has other values or order"
    notes = [f"{analysis.dataset.name} gives other rows than when this work was saved: the model {how}."]
    if extra > 0:
        if _fingerprint_without(analysis.fit.frame, extra, at_top=False) == fingerprint:
            return in_place, notes
        with suppress(LinregError):
            lowered, other = shifted(extra)
            if _fingerprint_without(other.fit.frame, extra, at_top=True) == fingerprint:
                return lowered, notes
    if kept := [row for row in changed if row < count_now]:
        names = name_changes(what_if, kept, lambda row: shorten(analysis.label(row), 20) if analysis.labels else "")
        notes.append(f"linreg 0.2 saved its changes by row number, so check them: {names}.")
    if lost := [row for row in changed if row >= count_now]:
        notes.append(f"Not applied, since the data now ends sooner: {name_changes(what_if, lost, lambda _: '')}.")
    return in_place, notes


def _fingerprint_without(frame: Frame, count: int, at_top: bool) -> str:
    """As it was before `count` rows were put at the top of the data, or else at the bottom."""
    end = int(np.searchsorted(frame.data_rows(np.arange(frame.n)), frame.rows_read))  # where added rows begin
    start = 0 if at_top else max(end - count, 0)
    return fingerprint_of(frame, np.r_[:start, start + count : frame.n])
