"""The Python interface, on a DataFrame that is already in memory."""

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from statsmodels.stats.anova import anova_lm

import linreg_core
from tests.benchmarks.measure import call, table, times

NEW = pd.DataFrame({"x": [40.0, 50.0]})


def _influence(result):
    influence = result.get_influence()
    return influence.hat_matrix_diag, influence.resid_studentized_internal, influence.cooks_distance


# Each includes the fit.
CALLS = {
    "coefficients": (lambda model: model.coefficients, lambda result: (result.pvalues, result.conf_int())),
    "summary()": (lambda model: model.summary(), lambda result: str(result.summary())),
    "anova": (lambda model: model.anova, anova_lm),
    "rows": (lambda model: model.rows, _influence),
    "predict()": (lambda model: model.predict(NEW), lambda result: result.get_prediction(NEW).summary_frame()),
    "solve()": (lambda model: model.solve(), None),
}


def api(inputs, sizes):
    frames = [inputs.table(rows).to_pandas() for rows in sizes]

    def cell(frame, ours, theirs):
        seconds = call(lambda: ours(linreg_core.fit(frame, "y ~ x")))
        ratio = theirs and times(call(lambda: theirs(smf.ols("y ~ x", frame).fit())) / seconds)
        return f"{seconds * 1e3:,.1f} ({ratio})" if theirs else f"{seconds * 1e3:,.1f}"

    rows = ([name, *(cell(frame, *pair) for frame in frames)] for name, pair in CALLS.items())
    table(
        "fit() and then each call: ms (times as fast as statsmodels)",
        ["call", *(f"{rows:,} rows" for rows in sizes)],
        rows,
    )

    collinear, formula = frames[-1].assign(v1=lambda frame: frame.x + 5e-5 * frame.v1), "y ~ x + v1 + v2"
    ours = call(lambda: linreg_core.fit(collinear, formula).coefficients)
    theirs = call(lambda: smf.ols(formula, collinear).fit().pvalues)
    table(
        f"An ill-conditioned fit of {sizes[-1]:,} rows, in seconds",
        ["linreg", "statsmodels", "ratio"],
        [[ours, theirs, times(theirs / ours)]],
    )

    cars, random = linreg_core.read("mtcars"), np.random.default_rng(1)
    x, y = cars["wt"].to_numpy(), cars["mpg"].to_numpy()
    ours = call(lambda: linreg_core.fit(cars, "mpg ~ wt").bootstrap(10_000))
    loop = call(lambda: [np.polyfit(x[rows], y[rows], 1) for rows in random.integers(0, 32, (10_000, 32))])
    table(
        "10,000 bootstrap fits of mtcars, in ms",
        ["linreg", "a loop over numpy.polyfit", "ratio"],
        [[ours * 1e3, loop * 1e3, times(loop / ours)]],
    )
