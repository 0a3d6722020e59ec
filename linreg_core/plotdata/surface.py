"""The SSE surface over two coefficients, with the others held fixed."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg_core.inference.distributions import f_critical_2df
from linreg_core.lines.line import Line, y_spread
from linreg_core.model.fit import Fit
from linreg_core.plotdata.point_grid import Window
from linreg_core.support.arrays import Floats, norm, r_factor


@dataclass(frozen=True, eq=False)
class Surface:
    """If `centred`, the intercept is replaced by the fitted value at x̄, which is uncorrelated with every slope."""

    fit: Fit
    across: int
    up: int
    centred: bool

    @property
    def _shows_height(self) -> bool:
        return self.centred and self.fit.has_intercept

    @cached_property
    def _height_weights(self) -> Floats:
        """The weight of each slope in the first coordinate: x̄ if centred, else zero."""
        return np.append(0.0, self.fit.means[1:]) if self.centred else np.zeros(self.fit.rank)

    @cached_property
    def _triangle(self) -> Floats:
        triangle = self.fit.triangle.copy()
        if self._shows_height:
            triangle[0, 1:] = 0.0
        return triangle

    def coordinates(self, lines: Floats | Line) -> Floats:
        points = np.array(lines, float)
        if self._shows_height:
            points[..., 0] = self.fit.working(points) @ self.fit.working_means
        return points

    def place(self, lines: Floats | Line) -> tuple[Floats, Floats]:
        points = self.coordinates(lines)
        return points[..., self.across], points[..., self.up]

    def line_at(self, line: Line, x: float, y: float) -> Line:
        point = self.coordinates(line)
        point[[self.across, self.up]] = x, y
        point[0] -= point @ self._height_weights
        return tuple(point.tolist())

    def held(self, line: Line) -> Line:
        """The other coordinates' offsets from the optimum, rounded so that floating-point noise cannot change them."""
        apart = self.coordinates(line) - self.coordinates(self.fit.coefficients)
        apart[[self.across, self.up]] = 0.0
        noise = 1e-9 * y_spread(self.fit) / self.fit.spreads
        return tuple(float(f"{value:.9g}") for value in np.where(np.abs(apart) < noise, 0.0, apart))

    def excess(self, held: Line, xs: Floats, ys: Floats) -> Floats:
        """√(SSE − least SSE) on a grid, with a row for each y."""
        best_x, best_y = self.place(self.fit.coefficients)
        columns = [self._triangle[:, self.across], self._triangle[:, self.up], self._triangle @ held]
        r = r_factor(np.vstack([np.column_stack(columns), np.zeros(3)]))
        dx, dy = xs - best_x, (ys - best_y)[:, None]
        return np.asarray(np.hypot(r[0, 0] * dx + r[0, 1] * dy + r[0, 2], np.hypot(r[1, 1] * dy + r[1, 2], r[2, 2])))

    def confidence_region(self, level: float) -> tuple[Floats, Floats]:
        """The joint confidence ellipse of the two coefficients, marginal over the others."""
        fit = self.fit
        whitener = fit.whitener.copy()
        if self._shows_height:  # its variance is σ²/Σw
            whitener[0] = np.eye(1, fit.rank)[0] / math.sqrt(fit.frame.total_weight)
        covariance = fit.covariance
        root = covariance.joint_root(whitener[[self.across, self.up]].T)
        radius = covariance.scale * math.sqrt(2 * f_critical_2df(level, covariance.df))
        angles = np.linspace(0, 2 * math.pi, 121)
        x, y = radius * root.T @ np.array([np.cos(angles), np.sin(angles)])
        best_x, best_y = self.place(fit.coefficients)
        return best_x + x, best_y + y

    def window(self, centre: Line, holding: list[Line], aspect: float, zoom: int) -> Window:
        """Axis limits that contain these lines. They grow by doubling, so they rarely change while a line moves.

        If `centred`, the axes are scaled so that the contours are circles.
        """
        fit = self.fit
        half = 1.2 * y_spread(fit) / fit.spreads[[self.across, self.up]] * [max(aspect, 1), max(1 / aspect, 1)]
        if self.up == 0 and not self.centred:
            half[1] = float(norm(np.array([half[1], half[0] * fit.means[self.across]])))
        middle = np.array(self.place(centre))
        farthest = float((np.abs(np.array(self.place(np.array(holding))).T - middle) / half).max())
        half *= 2.0 ** (math.ceil(math.log2(max(farthest * 1.02, 1))) - zoom)
        half = np.maximum(half, np.abs(middle) * 1e-14)
        (left, bottom), (right, top) = (middle - half).tolist(), (middle + half).tolist()
        return Window(left, right, bottom, top)
