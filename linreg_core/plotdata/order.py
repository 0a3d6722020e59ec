"""The order in which a model's rows are listed."""

from dataclasses import dataclass

import numpy as np

from linreg_core.lines.line import Line, residuals
from linreg_core.model.fit import Fit
from linreg_core.plotdata.projection import Projection
from linreg_core.support.arrays import Floats, Ints, Rows
from linreg_core.support.progress import blocks

SORTS = ("row", "label", "x", "y", "fit", "resid", "resid²")
SORTS_BY_LINE = SORTS[4:]


@dataclass(frozen=True, eq=False)
class Order:
    """A permutation of the model's rows (`rows`) and its inverse (`positions`)."""

    count: int
    rows: Ints | None = None  # None for the order of the file
    positions: Ints | None = None
    descending: bool = False

    def rows_at(self, start: int, stop: int) -> Ints:
        places = np.arange(max(start, 0), min(stop, self.count))
        places = self.count - 1 - places if self.descending else places
        return places if self.rows is None else self.rows[places]

    def position(self, row: int) -> int:
        place = row if self.positions is None else int(self.positions[row])
        return self.count - 1 - place if self.descending else place


def sorted_by(keys: Floats) -> Order:
    rows = np.argsort(keys, kind="stable" if len(keys) < 100_000 else None).astype(np.int32)
    positions = np.empty_like(rows)
    positions[rows] = np.arange(len(keys), dtype=np.int32)
    return Order(len(keys), rows, positions)


def sort_keys(shown: Projection, sort: str, line: Line) -> Floats:
    keys = np.empty(shown.fit.n)
    for rows in blocks(shown.fit.n, "Sorting"):
        keys[rows] = _sort_keys(shown.fit, shown, sort, line, rows)
    return keys


def _sort_keys(fit: Fit, shown: Projection, sort: str, line: Line, rows: Rows) -> Floats:
    if sort in ("x", "y"):
        return shown.points(rows)[0] if sort == "x" else fit.frame.y[rows]
    errors = residuals(fit, line, rows)
    if sort == "resid²":
        return np.abs(fit.frame.weighted(errors, rows))
    return fit.frame.y[rows] - errors if sort == "fit" else errors
