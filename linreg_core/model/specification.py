"""Everything that defines a model, apart from its data."""

from dataclasses import dataclass, field
from typing import Literal, cast, get_args

from linreg_core.data.column import Column
from linreg_core.errors import LinregError, suggest

ErrorKind = Literal["classical", "hc0", "hc1", "hc2", "hc3", "hac", "cluster"]
MAX_LAGS = 10_000


@dataclass(frozen=True)
class StandardErrors:
    """How the coefficients' covariance is estimated."""

    kind: ErrorKind = "classical"
    cluster: str = ""  # the column
    lags: int | None = None  # for hac; None for Newey and West's choice

    def __post_init__(self) -> None:
        if (self.kind == "cluster") != bool(self.cluster):
            raise LinregError("Clustered errors need a column, and take no other kind.", "Give cluster, without se.")
        if self.lags is not None and self.kind != "hac":
            raise LinregError("Lags are only for Newey–West errors.", "Set se to hac.")
        if self.lags is not None and not 0 <= self.lags <= MAX_LAGS:
            raise LinregError(f"The number of lags must be from 0 to {MAX_LAGS:,}.")

    @classmethod
    def of(cls, se: str | None, cluster: str | None, lags: int | None) -> "StandardErrors":
        """From the options of these names."""
        kind = (se or ("cluster" if cluster else "classical")).lower()
        if kind not in get_args(ErrorKind):
            raise LinregError(
                f"There are no standard errors called “{se}”.", suggest(kind, get_args(ErrorKind), "kinds")
            )
        return cls(cast(ErrorKind, kind), cluster or "", lags)

    @property
    def is_classical(self) -> bool:
        return self.kind == "classical"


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
    errors: StandardErrors = field(default_factory=StandardErrors)
    weights: str = ""  # an expression; empty for none
