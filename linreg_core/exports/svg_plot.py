"""A plot as inline SVG, of bounded size at any number of rows."""

from collections.abc import Callable
from html import escape

import numpy as np

from linreg_core.model.weights import Weights
from linreg_core.plotdata.point_grid import PointGrid, Points, Window
from linreg_core.plotdata.ticks import LogBases, ticks
from linreg_core.plotdata.weight_classes import weight_classes
from linreg_core.support.arrays import Floats, Ints, Rows

MAX_CIRCLES = 3000
WEIGHT_RADII = (2, 4, 6)  # light to heavy
CELL = 5  # pixels, where points are shown as density
GROUP_COLOURS = ("#0b63b8", "#bf2b7d", "#70760a", "#85562b", "#4a50c9", "#087f78")
MARGIN_LEFT, MARGIN_BOTTOM, MARGIN = 66, 44, 14


class SvgPlot:
    def __init__(
        self,
        window: Window,
        titles: tuple[str, str],
        size: tuple[int, int],
        dated: tuple[bool, bool] = (False, False),
        bases: LogBases = (None, None),
    ) -> None:
        self.window, self.titles, self.size, self.dated = window, titles, size, dated
        self.bases = bases
        self.width, self.height = size[0] - MARGIN_LEFT - MARGIN, size[1] - MARGIN_BOTTOM - MARGIN
        self._shapes: list[str] = []

    def _across(self, x: Floats | float) -> Floats:
        with np.errstate(all="ignore"):
            return np.asarray(np.clip((np.asarray(x) - self.window.left) / self.window.width * self.width, -1e5, 1e5))

    def _down(self, y: Floats | float) -> Floats:
        with np.errstate(all="ignore"):
            return np.asarray(np.clip((self.window.top - np.asarray(y)) / self.window.height * self.height, -1e5, 1e5))

    def _places(self, xs: Floats, ys: Floats) -> str:
        pairs = zip(self._across(xs).tolist(), self._down(ys).tolist(), strict=True)
        return " ".join(f"{x:.1f},{y:.1f}" for x, y in pairs if np.isfinite(x + y))

    def points(
        self,
        points: Points,
        count: int,
        group_of: Callable[[Rows], Ints] | None = None,
        weights: Weights | None = None,
    ) -> None:
        if count <= MAX_CIRCLES:
            x, y = points(slice(0, count))
            groups = group_of(slice(0, count)) if group_of else np.zeros(count, int)
            radii = [WEIGHT_RADII[each] for each in weight_classes(weights, slice(None))] if weights else [3] * count
            for across, down, group, radius in zip(self._across(x), self._down(y), groups, radii, strict=True):
                if np.isfinite(across + down):
                    colour = GROUP_COLOURS[group % len(GROUP_COLOURS)]
                    self._shapes.append(
                        f'<circle cx="{across:.1f}" cy="{down:.1f}" r="{radius}" fill="{colour}" opacity=".7"/>'
                    )
            return
        rows, columns = self.height // CELL, self.width // CELL
        counts = PointGrid.of(points, count, self.window, (rows, columns)).counts
        wide, tall = self.width / columns, self.height / rows
        for row, column in zip(*np.nonzero(counts), strict=True):
            opacity = 0.12 + 0.88 * (counts[row, column] / counts.max()) ** 0.5
            self._rectangle(column * wide, row * tall, wide, tall, opacity)

    def bars(self, counts: Ints) -> None:
        wide = self.width / len(counts)
        for at, top in enumerate(self._down(counts.astype(float)).tolist()):
            self._rectangle(at * wide, top, wide - 1, self.height - top, 0.7)

    def _rectangle(self, x: float, y: float, width: float, height: float, opacity: float) -> None:
        place = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
        self._shapes.append(f'<rect {place} fill="{GROUP_COLOURS[0]}" opacity="{opacity:.2f}"/>')

    def curve(self, xs: Floats, ys: Floats, colour: str, dashed: bool = False) -> None:
        dash = ' stroke-dasharray="6 4"' if dashed else ""
        self._shapes.append(
            f'<polyline points="{self._places(xs, ys)}" fill="none" stroke="{colour}" stroke-width="2"{dash}/>'
        )

    def band(self, xs: Floats, low: Floats, high: Floats, colour: str) -> None:
        outline = self._places(np.append(xs, xs[::-1]), np.append(low, high[::-1]))
        self._shapes.append(f'<polygon points="{outline}" fill="{colour}" opacity=".12"/>')

    def __str__(self) -> str:
        window, width, height = self.window, self.width, self.height
        x_title, y_title = map(escape, self.titles)
        axes = []
        for x, label in ticks(window.left, window.right, width // 80, self.dated[0], self.bases[0]):
            at = f"{self._across(x):.1f}"
            axes.append(f'<path d="M{at} 0v{height}"/><text x="{at}" y="{height + 16}">{label}</text>')
        for y, label in ticks(window.bottom, window.top, height // 45, self.dated[1], self.bases[1]):
            at = f"{self._down(y):.1f}"
            axes.append(f'<path d="M0 {at}h{width}"/><text class="y" x="-6" y="{at}" dy="4">{label}</text>')
        box = f"{-MARGIN_LEFT} {-MARGIN} {self.size[0]} {self.size[1]}"
        return (
            f'<svg viewBox="{box}" role="img" aria-label="{y_title} against {x_title}">'
            f'<g class="axes">{"".join(axes)}<text x="{width / 2}" y="{height + 36}">{x_title}</text>'
            f'<text transform="translate({12 - MARGIN_LEFT} {height / 2}) rotate(-90)">{y_title}</text></g>'
            f'<svg width="{width}" height="{height}">{"".join(self._shapes)}</svg></svg>'
        )
