"""Checks on the errors: Breusch–Pagan for uneven spread, Durbin–Watson for serial correlation, and a smoother."""

import math
from typing import NamedTuple, TypedDict

import numpy as np

from linreg_core.inference import distributions
from linreg_core.model.fit import Fit
from linreg_core.support.arrays import Floats
from linreg_core.support.parallel import map_blocks

SPAN = 2 / 3  # the share of the points in each local fit, as in R's lowess


class BreuschPagan(TypedDict):
    statistic: float
    df: int
    p_value: float


class Assumptions(NamedTuple):
    breusch_pagan: BreuschPagan
    durbin_watson: float


def check_assumptions(fit: Fit) -> Assumptions:
    """Breusch–Pagan is studentised: n·R² of the squared residuals on the regressors and a constant.

    With weights, both tests are of the weighted residuals, and the regressors stay unweighted.
    """
    if fit.is_exact:
        return Assumptions(BreuschPagan(statistic=math.nan, df=fit.slope_count, p_value=math.nan), math.nan)
    solution, scale = fit.solution, fit.y_unit * math.sqrt(fit.n) / fit.residual_length
    auxiliary = fit.unweighted if fit.frame.weights else fit

    def sums(rows: slice) -> Floats:
        overlap = min(rows.start, 1)  # the row before, for the first difference
        matrix = solution.rows(slice(rows.start - overlap, rows.stop))
        residuals = solution.residuals(matrix) * scale
        q = auxiliary.solution.orthonormal(matrix[:, overlap:] if auxiliary is fit else auxiliary.solution.rows(rows))
        excess, steps = np.square(residuals[overlap:]) - 1, np.diff(residuals)  # the excesses sum to zero
        return np.concatenate([[steps @ steps, excess @ excess], q @ excess, q.sum(axis=1)])

    totals = np.sum(list(map_blocks(sums, fit.n, "Checking the residuals", solution.block_rows)), axis=0)
    (steps, spread), projected, constant = np.split(totals, [2, 2 + auxiliary.rank])
    explained, df = projected @ projected, auxiliary.rank - 1
    if (outside := fit.n - constant @ constant) > 1e-9 * fit.n:  # the model does not span the constant
        explained, df = explained + (constant @ projected) ** 2 / outside, auxiliary.rank
    statistic = float(fit.n * explained / spread) if df and spread > 1e-20 * fit.n else math.nan
    test = BreuschPagan(statistic=statistic, df=df, p_value=distributions.chi_squared_upper_tail(statistic, df))
    return Assumptions(test, float(steps / fit.n))


def is_serially_correlated(durbin_watson: float, count: int) -> bool:
    """By the large-sample rule that, for independent errors, it is normal about 2 with SD 2/√n."""
    return abs(durbin_watson - 2) > 1.96 * 2 / math.sqrt(count)


def smooth(x: Floats, y: Floats, points: int = 40) -> tuple[Floats, Floats]:
    """Local linear regression with tricube weights (lowess without its robustness steps), along the range of x."""
    is_finite = np.isfinite(x) & np.isfinite(y)
    x, y = x[is_finite], y[is_finite]
    if len(x) < 8 or len(np.unique(x)) < 4:
        return np.zeros(0), np.zeros(0)
    at = np.linspace(x.min(), x.max(), points)
    offsets = x - at[:, None]
    with np.errstate(all="ignore"):
        offsets /= np.sort(np.abs(offsets), axis=1)[:, [int(SPAN * len(x)) - 1]]
        weights = np.clip(1 - np.abs(offsets) ** 3, 0, None) ** 3
        weights /= weights.sum(axis=1, keepdims=True)
        centre = (weights * offsets).sum(axis=1)
        offsets -= centre[:, None]
        variance = (weights * offsets**2).sum(axis=1)
        heights = weights @ y - centre * np.where(variance > 1e-6, (weights * offsets) @ y / variance, 0.0)
    return at[np.isfinite(heights)], heights[np.isfinite(heights)]
