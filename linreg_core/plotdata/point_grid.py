"""Points binned on a grid of screen resolution, so that drawing costs the same at any number of rows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from linreg_core.errors import LinregError
from linreg_core.support.arrays import Floats, Ints, Rows
from linreg_core.support.parallel import map_blocks

Points = Callable[[Rows], tuple[Floats, Floats]]
BLOCK_ROWS = 1 << 16
OUTER_SHARE = 0.05  # of the points at an x, at each end
GOLDEN_RATIO = (1 + 5**0.5) / 2  # the fractional parts of its multiples spread evenly, however many there are


class Window(NamedTuple):
    """A plot's axis limits, in data coordinates."""

    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, points: Points, count: int) -> "Window":
        """The smallest window that holds every finite point."""

        def of_points(x: Floats, y: Floats) -> Window | None:
            if np.isfinite(window := cls(float(x.min()), float(x.max()), float(y.min()), float(y.max()))).all():
                return window
            finite = np.isfinite(x) & np.isfinite(y)
            return of_points(x[finite], y[finite]) if finite.any() else None

        windows = map_blocks(lambda rows: of_points(*points(rows)), count, "Measuring the plot", BLOCK_ROWS)
        corners = list(filter(None, windows))
        return cls.union(corners) if corners else cls(0.0, 1.0, 0.0, 1.0)

    @classmethod
    def union(cls, windows: list["Window"]) -> "Window":
        left, right, bottom, top = zip(*windows, strict=True)
        return cls(min(left), max(right), min(bottom), max(top))

    def padded(self, across: float = 0.04, up: float = 0.07) -> "Window":
        return Window(*_padded(self.left, self.right, across), *_padded(self.bottom, self.top, up))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def is_drawable(self) -> bool:
        """Whether both ranges are wide enough for floats to resolve, and narrow enough not to overflow."""
        spans = ((self.left, self.right), (self.bottom, self.top))
        return all(max(abs(low) * 1e-15, 1e-305) < high - low < 1e305 for low, high in spans)

    def check_drawable(self) -> None:
        if not self.is_drawable:
            raise LinregError("These values are too close together, or too far apart, to plot.")


def _padded(low: float, high: float, share: float) -> tuple[float, float]:
    margin = max((high - low) * share, abs(high) * 1e-15) if high > low else abs(high) / 10 or 1.0
    return low - margin, high + margin


@dataclass(frozen=True, eq=False)
class PointGrid:
    """A two-dimensional histogram of points, with a bin for each dot of the plot. Row 0 is at the top."""

    counts: Ints
    rows: Ints  # one of the rows in each dot, or -1

    @classmethod
    def of(cls, points: Points, count: int, window: Window, shape: tuple[int, int]) -> "PointGrid":
        height, width = shape
        # A border of one dot collects whatever is out of view.
        size = (height + 2) * (width + 2)
        counts, members = np.zeros(size, np.int64), np.full(size, -1, np.int32)

        def dots_of(rows: slice) -> tuple[slice, Ints]:
            x, y = points(rows)
            dots = _dot(window.top - y, window.height, height)
            dots *= width + 2
            dots += _dot(x - window.left, window.width, width)
            return rows, dots

        for rows, dots in map_blocks(dots_of, count, "Plotting", BLOCK_ROWS):
            members[dots] = np.arange(rows.start, rows.stop)
            counts += np.bincount(dots, minlength=size)
        return cls(*(each.reshape(height + 2, width + 2)[1:-1, 1:-1] for each in (counts, members)))

    def redrawn(self, old: Window, new: Window, shape: tuple[int, int]) -> "PointGrid":
        """An approximation for another window or size, resampled from this grid, shown until the exact one is made."""
        (height, width), (old_height, old_width) = shape, self.counts.shape
        across = _dot(new.left - old.left + (np.arange(width) + 0.5) / width * new.width, old.width, old_width)
        down = _dot(old.top - new.top + (np.arange(height) + 0.5) / height * new.height, old.height, old_height)
        counts = np.pad(self.counts, 1)[down][:, across]
        rows = np.pad(self.rows, 1, constant_values=-1)[down][:, across]
        return PointGrid(counts, rows)

    def outer_rows(self, spacing: int) -> Ints:
        """A row for every `spacing` columns of dots that have any: from near their top and their bottom in turn."""
        rows = []
        for turn, start in enumerate(range(0, self.counts.shape[1], spacing)):
            block = slice(start, start + spacing * 3 // 4)  # the rest keeps neighbours apart
            if total := int((counts := self.counts[:, block]).sum()):
                tail = OUTER_SHARE * (turn * GOLDEN_RATIO % 1) ** 3
                rank = min(int((1 - tail if turn % 2 else tail) * total), total - 1)
                rows.append(self.rows[:, block].flat[np.searchsorted(counts.cumsum(), rank, "right")])
        return np.array(rows, int)

    def nearest_row(self, column: float, row: float, reach: float) -> int | None:
        down, across = np.nonzero(self.counts)
        distances = np.hypot(across + 0.5 - column, down + 0.5 - row)
        if not len(distances) or distances.min() > reach:
            return None
        return int(self.rows[down[distances.argmin()], across[distances.argmin()]])


def _dot(offsets: Floats, span: float, count: int) -> Ints:
    """Counted from 1, with 0 and count + 1 for what is out of view or undefined. It overwrites the offsets."""
    with np.errstate(all="ignore"):
        offsets /= span
        offsets *= count
        offsets += 1
        return np.fmin(np.fmax(offsets, 0, out=offsets), count + 1, out=offsets).astype(np.int64)
