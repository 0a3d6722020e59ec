"""Resampling results as sentences."""

import numpy as np

from linreg_core.inference.resampling import Draws, Method
from linreg_core.inference.sampling_distribution import (
    Estimates,
    percentile_interval,
    shuffle_p_value,
    standard_deviation,
)
from linreg_core.inference.tables import CoefficientRow, coefficient_table
from linreg_core.model.fit import Fit
from linreg_core.reports.sentences import level_name
from linreg_core.reports.standard_errors import name_errors
from linreg_core.support.arrays import Floats
from linreg_core.support.numerals import number, p_equals, percent
from linreg_core.support.text import plural

MIN_DRAWS_FOR_SPREAD = 20  # draws


def describe_draws(fit: Fit, draws: Draws, method: Method, index: int, level: float) -> str:
    slopes, row = draws.lines[:, index], coefficient_table(fit, level)[fit.solution.kept[index]]
    if method == "shuffle":
        as_far, share = shuffle_p_value(fit, draws, index)
        return (
            f"{as_far:,} of {plural(len(slopes), 'shuffle')} came as far from zero as the data's "
            f"{number(row['estimate'], 4)}, so p {'≈' if as_far else 'is at most about'} {number(share, 2)}. "
            f"The t-test gives {p_equals(row['p_value'])}."
        )
    if method == "population":
        truth = float(draws.truth[index])
        hits = int(Estimates.of_draws(fit, draws, index, level).cover(truth).sum())
        return (
            f"{hits:,} of {plural(len(slopes), 'interval')} ({percent(hits / len(slopes), 1)}) cover the true slope, "
            f"{number(truth, 4)}. In the long run {level_name(level)} of them should."
        )
    if method == "uneven":
        classical, robust = (
            percent(float(Estimates.of_draws(fit, draws, index, level, each).cover(draws.truth[index]).mean()), 1)
            for each in (False, True)
        )
        return (
            f"Of {plural(len(slopes), 'sample')}, classical intervals cover the true slope in {classical} and robust "
            f"(HC3) ones in {robust}. Each claims {level_name(level)}."
        )
    said = [_describe_bootstrap(slopes, row, level)]
    if not (errors := fit.frame.specification.errors).is_classical:
        said.append(f"It uses {name_errors(fit)}.")
    if errors.cluster:
        said.append("The draws pick whole clusters.")
    if fit.lags:
        said.append(f"The draws pick runs of {fit.lags + 1:,} rows.")
    return " ".join(said)


def _describe_bootstrap(slopes: Floats, row: CoefficientRow, level: float) -> str:
    fitted = slopes[np.isfinite(slopes)]
    unfit = f" {len(slopes) - len(fitted):,} could not be fitted." if len(fitted) < len(slopes) else ""
    if len(fitted) < MIN_DRAWS_FOR_SPREAD:
        return (
            f"The last draw gave {number(float(slopes[-1]), 4)}, and the data {number(row['estimate'], 4)}. "
            f"Draw more to see the spread.{unfit}"
        )
    low, high = percentile_interval(fitted, level)
    return (
        f"The draws have SD {number(standard_deviation(fitted), 3)}, "
        f"and the middle {level_name(level)} run from {number(low, 4)} to {number(high, 4)}. "
        f"The formula gives SE {number(row['std_error'], 3)} and {number(row['conf_low'], 4)} to "
        f"{number(row['conf_high'], 4)}.{unfit}"
    )


def describe_samples(slopes: Estimates, size: int, truth: float | None) -> str:
    """Describes the slopes of equal-sized samples from one population. `truth` is None until it is revealed."""
    count = len(slopes.values)
    said = (
        f"{plural(count, 'sample')} of {size} from one population. Their slopes have mean "
        f"{number(slopes.mean, 3)} and SD {number(standard_deviation(slopes.values), 3)}."
    )
    if truth is None:
        return said
    return (
        f"{said} The true slope is {number(truth)}, and {slopes.cover(truth).sum()} of the {count} intervals cover it."
    )
