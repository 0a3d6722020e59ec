"""Everything that defines a model, apart from its data."""

from dataclasses import dataclass, field

from linreg_core.data.column import Column


@dataclass(frozen=True)
class WhatIf:
    """What-if changes: rows set aside, rows added and cells edited. The dataset itself is never modified."""

    aside: tuple[int, ...] = ()
    added: int = 0  # rows after the last
    cells: tuple[tuple[int, str, float | str], ...] = ()  # row, column, new value

    @property
    def moved(self) -> int:
        """How many of the dataset's own rows have an edited cell."""
        return len({row for row, _, _ in self.cells}) - self.added

    def apply(self, column: Column) -> Column:
        cells = {row: value for row, name, value in self.cells if name == column.name}
        return column.edited(self.added, cells) if cells or self.added else column


@dataclass(frozen=True, kw_only=True)
class Specification:
    """Saved work stores these fields by name. A new one needs a default."""

    formula: str = ""  # empty for the dataset's default
    where: str = ""
    what_if: WhatIf = field(default_factory=WhatIf)
