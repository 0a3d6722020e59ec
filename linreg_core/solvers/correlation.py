"""Solves simple regression from the correlation: slope = r·sy/sx, and intercept = ȳ − slope·x̄."""

import math

from linreg_core.lines.line import correct_digits
from linreg_core.solvers.answer import TRUSTED_DIGITS, Answer, Problem
from linreg_core.support.numerals import number

TITLE = "Correlation"


def solve(problem: Problem) -> Answer:
    moments, fit = problem.moments, problem.fit
    if not fit.is_simple:
        has = f"{fit.rank - 1} slopes" if fit.has_intercept else "no intercept"
        return Answer(TITLE, None, [], f"It needs an intercept and one slope, and this model has {has}.")
    n, r = moments.n, float(moments.correlations[1, 2])
    _, mean_x, mean_y = moments.means.tolist()
    _, sx, sy = (moments.scales * math.sqrt(n / (n - 1))).tolist()
    slope = r * sy / sx
    intercept = mean_y - slope * mean_x
    weight = (n - 1) * (fit.frame.total_weight / n)
    sxx, sxy = weight * sx * sx, weight * r * sx * sy
    working = [
        *(["Means and sums are weighted: x̄ = Σw·x / Σw."] if fit.frame.weights else []),
        f"x̄ = {number(mean_x)}   sx = {number(sx)}",
        f"ȳ = {number(mean_y)}   sy = {number(sy)}   r = {number(r if sy else math.nan)}",
        f"slope = r·sy/sx = {number(r)} × {number(sy)} / {number(sx)}",
        f"      = Sxy/Sxx = {number(sxy)} / {number(sxx)} = {number(slope, 7)}",
        "intercept = ȳ − slope·x̄",
        f"      = {number(mean_y)} − ({number(slope)} × {number(mean_x)}) = {number(intercept, 7)}",
    ]
    lossy = correct_digits(fit, (intercept, slope)) < TRUSTED_DIGITS
    note = "A coefficient is the small difference of large sums, so their rounding shows in it." if lossy else ""
    return Answer(TITLE, (intercept, slope), working, note, {"r": r if sy else math.nan})
