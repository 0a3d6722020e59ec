"""One pair of axes, with its ticks and titles, and the points and curves on it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from linreg_core.figures.page import LEVEL_INCHES, text_inches, wrapped
from linreg_core.figures.style import BAND_OPACITY, LABEL_POINTS, POINT, TICK_POINTS, group_style
from linreg_core.model.weights import Weights
from linreg_core.plotdata.point_grid import PointGrid, Points, Window
from linreg_core.plotdata.ticks import Scales, Ticks, ticks
from linreg_core.plotdata.weight_classes import weight_classes
from linreg_core.support.arrays import Floats, Ints, Mask, Rows, sample_rows

MAX_MARKERS = 3000  # more rows are drawn as density
SAMPLED_MARKERS = 600  # drawn over the density, to show the groups
CELLS_AN_INCH = 30
SHADES = 8
WEIGHT_SIZES = (0.6, 1.0, 1.5)  # of a marker's width, light to heavy
NO_GROUP = "#999999"


@dataclass(frozen=True, eq=False)
class Grouping:
    name: str
    levels: list[str]
    of: Callable[[Rows], Ints]  # −1 where a row has none


class Panel:
    """It draws in the unit square: Matplotlib's own scaling fails on huge values, and on tiny ranges far from zero."""

    def __init__(self, axes: Axes, window: Window, inches: tuple[float, float]) -> None:
        window.check_drawable()
        self.axes, self.window, self.inches = axes, window, inches
        axes.set(xlim=(0, 1), ylim=(0, 1))

    def across(self, x: Any) -> Floats:
        return _scaled(x, self.window.left, self.window.width)

    def up(self, y: Any) -> Floats:
        return _scaled(y, self.window.bottom, self.window.height)

    def label(
        self,
        titles: tuple[str, str],
        dated: tuple[bool, bool] = (False, False),
        bases: Scales = (None, None),
        levels: list[str] | None = None,
    ) -> None:
        """`levels` name the positions 0, 1, 2 and so on of x."""
        axes, window, (width, height) = self.axes, self.window, self.inches
        axes.set_xlabel(wrapped(titles[0], width + 0.2, LABEL_POINTS, 2))
        axes.set_ylabel(wrapped(titles[1], height, LABEL_POINTS, 3))
        places, labels = _split(ticks(window.bottom, window.top, int(height * 2.2) + 3, dated[1], bases[1]))
        axes.set_yticks(self.up(places), labels)
        if levels:
            self._name_levels(levels)
            return
        for most in range(int(width * 1.5) + 4, 1, -1):
            places, labels = _split(ticks(window.left, window.right, most, dated[0], bases[0]))
            gap = np.diff(self.across(places)).min(initial=1.0) * width
            if max(map(text_inches, labels), default=0.0) + 0.2 <= gap:
                break
        axes.set_xticks(self.across(places), labels)

    def _name_levels(self, levels: list[str]) -> None:
        room = self.inches[0] / self.window.width
        step = math.ceil(LEVEL_INCHES / room)
        shown = [at for at in range(0, len(levels), step) if self.window.left <= at <= self.window.right]
        is_upright = room > 0.8 or all(text_inches(levels[at]) + 0.06 < room for at in shown)
        inches, lines = (room - 0.06, 3) if is_upright else (min(self.inches[1] / 2, 1.4), 1)
        labels = [wrapped(levels[at], inches, TICK_POINTS, lines) for at in shown]
        self.axes.set_xticks(self.across(shown), labels)
        for label in () if is_upright else self.axes.get_xticklabels():
            label.set(rotation=45 if room > 0.2 else 90, ha="right", va="center", rotation_mode="anchor")
        self.axes.grid(False, axis="x")

    def curve(self, xs: Floats, ys: Floats, linewidth: float = 1.6, zorder: float = 4, **style: Any) -> Line2D:
        return self.axes.plot(self.across(xs), self.up(ys), linewidth=linewidth, zorder=zorder, **style)[0]

    def band(self, xs: Floats, low: Floats, high: Floats, colour: str) -> None:
        self.axes.fill_between(
            self.across(xs), self.up(low), self.up(high), color=colour, alpha=BAND_OPACITY, linewidth=0, zorder=2
        )

    def points(
        self, points: Points, count: int, grouping: Grouping | None = None, weights: Weights | None = None
    ) -> None:
        """Markers if they are few. Otherwise density, with a marker for each isolated row."""
        if count <= MAX_MARKERS:
            size = float(np.interp(math.log10(count), (1.5, 3.5), (5.4, 2.6))) * min(self.inches[0] / 5, 1) ** 0.3
            self._markers(points, np.arange(count), size, grouping, weights)
            return
        width, height = (max(round(side * CELLS_AN_INCH), 8) for side in self.inches)
        grid = PointGrid.of(points, count, self.window, (height, width))
        self._density(grid.counts[::-1], "#8c8c8c" if grouping else POINT)
        alone = grid.rows[_isolated(grid.counts)]
        sampled = sample_rows(count, SAMPLED_MARKERS) if grouping else alone[:0]
        self._markers(points, np.union1d(alone, sampled), 2.6 if grouping else 2.4, grouping, None)

    def _markers(
        self, points: Points, rows: Ints, size: float, grouping: Grouping | None, weights: Weights | None
    ) -> None:
        if not len(rows):
            return
        x, y = points(rows)
        x, y = self.across(x), self.up(y)
        is_in_view = (np.abs(x - 0.5) <= 0.5) & (np.abs(y - 0.5) <= 0.5)
        groups = grouping.of(rows) if grouping else np.zeros(len(rows), int)
        sizes = size * (np.take(WEIGHT_SIZES, weight_classes(weights, rows)) if weights else np.ones(len(rows)))
        for group, each in sorted(set(zip(groups.tolist(), sizes.tolist(), strict=True))):
            chosen = is_in_view & (groups == group) & (sizes == each)
            self.axes.plot(x[chosen], y[chosen], linestyle="none", zorder=3, **marker_style(group, each))

    def _density(self, counts: Ints, colour: str) -> None:
        """Shades on a log scale, each a shape that lies over the paler ones, so that no seams show."""
        floors = np.unique(np.ceil(np.geomspace(2, max(counts.max(), 8), SHADES, endpoint=False)))
        for floor, depth in zip(floors, np.linspace(0.25, 0.95, len(floors)), strict=True):
            if (cells := counts >= floor).any():
                shade = 1 - depth * (1 - np.array(to_rgb(colour)))
                self.axes.add_artist(PathPatch(_outline(cells), facecolor=shade, linewidth=0, zorder=1, snap=False))


def marker_style(group: int, size: float) -> dict[str, Any]:
    colour, marker = group_style(group)[:2] if group >= 0 else (NO_GROUP, ".")
    return {
        "marker": marker,
        "markersize": size * (0.88 if marker in "sD" else 1 if marker == "o" else 1.12),  # to look alike in size
        "markerfacecolor": (colour, 0.7),
        "markeredgecolor": "white",
        "markeredgewidth": 0.35 if size > 3.2 else 0,
    }


def _isolated(counts: Ints) -> Mask:
    """The cells with one row, and those with no occupied cell beside them, whose pale shade would be overlooked."""
    occupied = np.pad(counts > 0, 1)
    has_neighbour = occupied[:-2, 1:-1] | occupied[2:, 1:-1] | occupied[1:-1, :-2] | occupied[1:-1, 2:]
    return np.asarray((counts == 1) | ((counts > 0) & ~has_neighbour))


def _outline(cells: Mask) -> Path:
    """A rectangle for each run of cells along a row."""
    rows, edges = np.nonzero(np.diff(cells, axis=1, prepend=False, append=False))
    bottom, left, right = rows[::2], edges[::2], edges[1::2]
    corners = np.array([(left, bottom), (right, bottom), (right, bottom + 1), (left, bottom + 1)])
    return Path.make_compound_path_from_polys(corners.transpose(2, 0, 1) / cells.shape[::-1])


def _scaled(values: Any, start: float, span: float) -> Floats:
    with np.errstate(all="ignore"):
        return np.asarray(np.clip((np.asarray(values, float) - start) / span, -1e4, 1e4))


def _split(found: Ticks) -> tuple[list[float], list[str]]:
    return [place for place, _ in found], [label for _, label in found]
