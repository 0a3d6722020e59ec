"""Moving what-if changes and the selection to their rows' new numbers."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from linreg_core.model.specification import WhatIf
from linreg_core.workspace.state import Workspace


def changed_rows(what_if: WhatIf, row_count: int) -> list[int]:
    """The rows of the data that are set aside or edited; not those that were added."""
    return sorted(row for row in {*what_if.aside, *(row for row, _, _ in what_if.cells)} if row < row_count)


def renumbered(workspace: Workspace, found: Mapping[int, int], count_then: int, count_now: int) -> Workspace:
    """Added rows follow the data's last row. Whatever refers to another row that is not in `found` is left out."""
    work, look, old = workspace.work, workspace.look, workspace.work.question.what_if
    rows = {**found, **{count_then + at: count_now + at for at in range(old.added)}}
    what_if = WhatIf(
        tuple(sorted({rows[row] for row in old.aside if row in rows})),
        old.added,
        tuple((rows[row], name, value) for row, name, value in old.cells if row in rows),
    )
    if look.selected is not None:
        is_stranded = look.selected not in rows and look.mode == "point"
        look = replace(look, selected=rows.get(look.selected), mode="line" if is_stranded else look.mode)
    return replace(workspace, work=replace(work, question=replace(work.question, what_if=what_if)), look=look)


def describe_changes(what_if: WhatIf, rows: list[int], describe: Callable[[int], str]) -> str:
    """Such as “row 3 (cedar), set aside; row 5 (fir), moved”."""
    moved, names = {row for row, _, _ in what_if.cells}, []
    for row in rows:
        changes = [change for change, holders in (("moved", moved), ("set aside", what_if.aside)) if row in holders]
        about = f" ({text})" if (text := describe(row)) else ""
        names.append(f"row {row + 1:,}{about}, {' and '.join(changes)}")
    return "; ".join(names)
