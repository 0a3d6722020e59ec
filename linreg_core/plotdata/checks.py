"""The six diagnostic plots of a fit."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linreg_core.inference.assumptions import smooth
from linreg_core.inference.diagnostics import row_table
from linreg_core.inference.distributions import normal_quantiles
from linreg_core.model.fit import Fit
from linreg_core.plotdata.point_grid import Points, Window
from linreg_core.support.arrays import Floats, Ints, Rows, bin_counts, sample_rows
from linreg_core.support.parallel import for_blocks, map_blocks

SMOOTHED_ROWS = 4000
SPARE_BITS = (1 << 29) - 1  # that a float64 has and a float32 lacks; more than the limit on rows


@dataclass(frozen=True, eq=False)
class Check:
    title: str
    x_title: str
    y_title: str
    reading: str  # how to interpret the plot
    points: Points
    extent: Window
    guides: list[tuple[Floats, Floats]]
    is_histogram: bool = False  # of the points' x
    smoother: tuple[Floats, Floats] | None = None


def checks(fit: Fit) -> list[Check]:
    residuals = np.empty(fit.n)
    leverages, z_scores = np.empty((2, fit.n), np.float32)  # which is enough for a plot

    def fill(rows: slice) -> None:
        table = row_table(fit, rows)
        residuals[rows], leverages[rows], z_scores[rows] = table.residual, table.leverage, table.std_residual

    for_blocks(fill, fit.n, "Checking the fit", fit.solution.block_rows)
    y, weighted = fit.frame.y, fit.frame.weighted(residuals, slice(None))
    residual_length = fit.residual_length * math.sqrt(fit.n / fit.frame.total_weight)  # in y's units
    residual = "weighted residual" if fit.frame.weights else "residual"

    def fitted(rows: Rows) -> Floats:
        return y[rows] - residuals[rows]

    def standardised(rows: Rows) -> Floats:
        return z_scores[rows].astype(float)

    quantiles = _normal_scores(z_scores)

    def check(
        title: str, axes: tuple[str, str], reading: str, points: Points, guide: str, x_is_fitted: bool = False
    ) -> Check:
        extent = Window.around(points, fit.n)
        if x_is_fitted and extent.width < 1e-9 * residual_length:  # constant, up to rounding
            extent = extent._replace(right=extent.left)
        across = np.array(extent.padded()[:2])
        guides = {"zero": [(across, np.zeros(2))], "diagonal": [(across, across)]}
        if guide == "cook":
            extent = extent._replace(left=0.0)
            guides[guide] = _cook_contours(fit, extent)
        trend = smooth(*points(sample_rows(fit.n, SMOOTHED_ROWS))) if x_is_fitted and extent.width else None
        smoother = trend if trend and len(trend[0]) > 1 else None
        return Check(title, *axes, reading, points, extent, guides.get(guide, []), guide == "histogram", smoother)

    return [
        check(
            "Residuals vs fitted",
            ("fitted", residual),
            "A good model leaves a shapeless band. A bend means that a line is the wrong shape.",
            lambda rows: (fitted(rows), weighted[rows]),
            "zero",
            x_is_fitted=True,
        ),
        check(
            "Normal Q-Q",
            ("normal quantile", "std. residual"),
            "Normal errors follow the diagonal. Ends that curl away are heavy tails or outliers.",
            lambda rows: (quantiles[rows].astype(float), standardised(rows)),
            "diagonal",
        ),
        check(
            "Scale-location",
            ("fitted", "√|std. residual|"),
            "A level band means constant spread. A rise makes the intervals untrustworthy.",
            lambda rows: (fitted(rows), np.sqrt(np.abs(standardised(rows)))),
            "",
            x_is_fitted=True,
        ),
        check(
            "Leverage and Cook's D",
            ("leverage", "std. residual"),
            "Curves, if in view, mark Cook's distance 0.5 and 1. A point beyond them sways the line.",
            lambda rows: (leverages[rows].astype(float), np.nan_to_num(standardised(rows))),
            "cook",
        ),
        check(
            "Histogram of residuals",
            (residual, "rows"),
            "Normal errors make one even hump about zero.",
            lambda rows: (weighted[rows], np.zeros(len(weighted[rows]))),
            "histogram",
        ),
        check(
            "Predicted vs actual",
            ("actual", "predicted"),
            "The better the model, the closer the points keep to the diagonal.",
            lambda rows: (y[rows], fitted(rows)),
            "diagonal",
        ),
    ]


def _normal_scores(values: NDArray[np.float32]) -> NDArray[np.float32]:
    """The normal quantile of each value's rank, with R's ppoints()."""
    # Sorting floats whose last bits hold the row is ten times as quick as argsort. NaN stays NaN, and so goes last.
    keys = np.empty(len(values))

    def make_keys(rows: slice) -> None:
        keys[rows] = values[rows]
        keys[rows].view(np.int64)[:] |= np.arange(rows.start, rows.stop)

    for_blocks(make_keys, len(values), "Ranking residuals")
    keys.sort()
    count = int(keys.searchsorted(np.nan))
    offset = 3 / 8 if count <= 10 else 1 / 2
    scores = np.full(len(values), np.nan, np.float32)

    def fill(ranks: slice) -> None:
        shares = (np.arange(ranks.start, ranks.stop) + 1 - offset) / (count + 1 - 2 * offset)
        scores[keys[ranks].view(np.int64) & SPARE_BITS] = normal_quantiles(shares)

    for_blocks(fill, count, "Ranking residuals")
    return scores


def _cook_contours(fit: Fit, extent: Window) -> list[tuple[Floats, Floats]]:
    """The curves where Cook's distance D is 0.5 and 1: standardised residual = ±√(D·p·(1 − h) / h)."""
    leverage = np.linspace(0, min(extent.padded().right, 1), 60)[1:]
    reach = np.sqrt(fit.rank * (1 - leverage) / leverage)
    return [(leverage, sign * np.sqrt(distance) * reach) for distance in (0.5, 1) for sign in (1, -1)]


def histogram(points: Points, count: int, low: float, high: float, bins: int) -> Ints:
    parts = map_blocks(lambda rows: bin_counts(points(rows)[0], low, high, bins), count, "Counting")
    return sum(parts, np.zeros(bins, np.int64))
