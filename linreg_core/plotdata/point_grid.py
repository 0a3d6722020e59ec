"""Points binned on a grid of screen resolution, so that drawing costs the same at any number of rows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from linreg_core.support.arrays import Floats, Ints, Rows
from linreg_core.support.progress import blocks

Points = Callable[[Rows], tuple[Floats, Floats]]
BLOCK_ROWS = 1 << 16


class Window(NamedTuple):
    """A plot's axis limits, in data coordinates."""

    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, points: Points, count: int) -> "Window":
        """The smallest window that holds every finite point."""
        corners = []
        for rows in blocks(count, "Measuring the plot", BLOCK_ROWS):
            x, y = points(rows)
            if not (finite := np.isfinite(x) & np.isfinite(y)).all():
                x, y = x[finite], y[finite]
            if len(x):
                corners.append(cls(float(x.min()), float(x.max()), float(y.min()), float(y.max())))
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


def _padded(low: float, high: float, share: float) -> tuple[float, float]:
    margin = max((high - low) * share, abs(high) * 1e-15) if high > low else abs(high) / 10 or 1.0
    return low - margin, high + margin


@dataclass(frozen=True, eq=False)
class PointGrid:
    """A two-dimensional histogram of points, with a bin for each dot of the plot. Row 0 is at the top."""

    counts: Ints
    rows: Ints  # one of the rows in each dot, or -1
    # For each group and column of dots, the first and last dot row with a point: enough to draw residual segments.
    # They are -1 and the height for points beyond the window, and first > last where there is none.
    first: Ints
    last: Ints

    @classmethod
    def of(
        cls,
        points: Points,
        count: int,
        window: Window,
        shape: tuple[int, int],
        groups: Callable[[Rows], Ints] | None = None,
        group_count: int = 1,
    ) -> "PointGrid":
        height, width = shape
        # A border of one dot collects whatever is out of view.
        size = (height + 2) * (width + 2)
        counts, members = np.zeros(group_count * size, np.int64), np.full(size, -1, np.int32)
        for rows in blocks(count, "Plotting", BLOCK_ROWS):
            x, y = points(rows)
            dots = _dot(window.top - y, window.height, height) * (width + 2) + _dot(
                x - window.left, window.width, width
            )
            dots[np.isnan(x) | np.isnan(y)] = 0
            members[dots] = np.arange(rows.start, rows.stop)
            counts += np.bincount(dots + groups(rows) * size if groups else dots, minlength=len(counts))
        grid = counts.reshape(group_count, height + 2, width + 2)[:, :, 1:-1]
        occupied = grid > 0
        first = np.where(occupied.any(axis=1), occupied.argmax(axis=1) - 1, height + 2)
        last = height - occupied[:, ::-1].argmax(axis=1)
        return cls(grid.sum(axis=0)[1:-1], members.reshape(height + 2, width + 2)[1:-1, 1:-1], first, last)

    def redrawn(self, old: Window, new: Window, shape: tuple[int, int]) -> "PointGrid":
        """An approximation for another window or size, resampled from this grid, shown until the exact one is made."""
        (height, width), (old_height, old_width) = shape, self.counts.shape
        across = _dot(new.left - old.left + (np.arange(width) + 0.5) / width * new.width, old.width, old_width)
        down = _dot(old.top - new.top + (np.arange(height) + 0.5) / height * new.height, old.height, old_height)
        counts = np.pad(self.counts, 1)[down][:, across]
        rows = np.pad(self.rows, 1, constant_values=-1)[down][:, across]
        first, last = (
            np.pad(
                _dot(new.top - old.top + (ends + 0.5) / old_height * old.height, new.height, height) - 1,
                ((0, 0), (1, 1)),
            )[:, across]
            for ends in (self.first, self.last)
        )
        is_empty = np.pad(self.first > self.last, ((0, 0), (1, 1)), constant_values=True)[:, across]
        return PointGrid(counts, rows, np.where(is_empty, height + 2, first), last)

    def nearest_row(self, column: float, row: float, reach: float) -> int | None:
        down, across = np.nonzero(self.counts)
        distances = np.hypot(across + 0.5 - column, down + 0.5 - row)
        if not len(distances) or distances.min() > reach:
            return None
        return int(self.rows[down[distances.argmin()], across[distances.argmin()]])


def _dot(offsets: Floats, span: float, count: int) -> Ints:
    with np.errstate(all="ignore"):
        return np.asarray(np.clip(offsets / span * count + 1, 0, count + 1).astype(np.int64))
