"""A plain description of a plot: its size, window and ticks, and where values fall on its grid of dots."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from linreg_core.errors import LinregError
from linreg_core.plotdata.point_grid import Window
from linreg_core.plotdata.ticks import Scales, ticks
from linreg_core.support.arrays import Floats
from tui.drawing.canvas import Canvas

DOTS_ACROSS, DOTS_DOWN = 2, 4  # in a braille cell
FAR = 1e6  # dots; anything farther out of view is drawn as if it were here
DECIMALS = 6  # of a dot, so that what lies on the edge between two falls the same way on every machine


@dataclass(frozen=True)
class Plot:
    window: Window
    columns: int  # of the area inside the axes
    rows: int
    margin: int  # the columns of y's labels and axis
    x_ticks: tuple[tuple[float, str], ...]
    y_ticks: tuple[tuple[float, str], ...]

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows * DOTS_DOWN, self.columns * DOTS_ACROSS

    def area(self, canvas: Canvas) -> Canvas:
        return canvas.part(self.margin, 0, self.columns, self.rows)

    def across(self, x: Any) -> Floats:
        with np.errstate(all="ignore"):
            return _bounded((np.asarray(x) - self.window.left) / self.window.width * self.shape[1])

    def down(self, y: Any) -> Floats:
        with np.errstate(all="ignore"):
            return _bounded((self.window.top - np.asarray(y)) / self.window.height * self.shape[0])

    def cell(self, x: float, y: float) -> tuple[int, int] | None:
        (height, width), window = self.shape, self.window
        across = round((float(x) - window.left) / window.width * width, DECIMALS)
        down = round((window.top - float(y)) / window.height * height, DECIMALS)
        inside = 0 <= across < width and 0 <= down < height
        return (int(across) // DOTS_ACROSS, int(down) // DOTS_DOWN) if inside else None

    def value(self, column: float, row: float) -> tuple[float, float]:
        """At the middle of a cell."""
        window = self.window
        return window.left + (column + 0.5) / self.columns * window.width, window.top - (
            row + 0.5
        ) / self.rows * window.height

    @property
    def xs(self) -> Floats:
        """At the middle of each column of dots."""
        return self.window.left + (np.arange(self.shape[1]) + 0.5) / self.shape[1] * self.window.width

    @property
    def ys(self) -> Floats:
        return self.window.top - (np.arange(self.shape[0]) + 0.5) / self.shape[0] * self.window.height


def _bounded(dots: Floats) -> Floats:
    return np.minimum(np.maximum(dots, -FAR), FAR).round(DECIMALS)


@lru_cache(maxsize=64)
def lay_out(
    width: int,
    height: int,
    window: Window,
    dated: tuple[bool, bool] = (False, False),
    y_axis: bool = True,
    bases: Scales = (None, None),
    strips: int = 0,
) -> Plot:
    """With `strips`, x has that many ticks, at 0, 1, 2 and so on, and the caller labels them."""
    window.check_drawable()
    rows = height - 2
    y_ticks = ticks(window.bottom, window.top, min(rows // 3 + 1, 8), dated[1], bases[1]) if y_axis else []
    margin = max((len(label) for _, label in y_ticks), default=0) + 1
    if margin > width // 2:
        y_ticks, margin = [], 1
    columns = width - margin
    if rows < 2 or columns < 4:
        raise LinregError("No room to plot.")
    if strips:
        places = [(float(x), " ") for x in range(strips) if window.left <= x < window.right]
        return Plot(window, columns, rows, margin, tuple(places), tuple(y_ticks))
    for most in range(min(columns // 6, 11), 1, -1):
        x_ticks = ticks(window.left, window.right, most, dated[0], bases[0])
        if sum(len(label) + 3 for _, label in x_ticks) <= columns:
            break
    else:
        x_ticks = ticks(window.left, window.right, 2, dated[0], bases[0])[:1]
    return Plot(window, columns, rows, margin, tuple(x_ticks), tuple(y_ticks))
