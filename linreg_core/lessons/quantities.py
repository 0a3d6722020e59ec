"""The numbers that a lesson can ask for, computed from the learner's own data."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from linreg_core.errors import LinregError, suggest
from linreg_core.inference.diagnostics import row_table
from linreg_core.inference.prediction import Intervals, predict
from linreg_core.inference.tables import coefficient_table, model_table, square
from linreg_core.language.arithmetic import evaluate
from linreg_core.language.parser import parse, with_source_text
from linreg_core.language.syntax import Node, SourceError
from linreg_core.lines.line import Line, score
from linreg_core.lines.typed_points import typed_points
from linreg_core.model.fit import Fit
from linreg_core.solvers.descent import QuadraticCost
from linreg_core.solvers.moments import Moments


def quantity(expression: str, fit: Fit, line: Line) -> float:
    """`line` is the learner's own."""
    names = _names(fit, line)

    def lookup(name: Node) -> float:
        if name.value not in names:
            raise SourceError.at(
                name, f"There is no quantity “{name.value[:40]}”.", suggest(name.value, names, "quantities")
            )
        return np.float64(names[name.value]())

    with with_source_text(expression):
        value = float(evaluate(parse(expression), lookup, more=_functions(fit)))
    if not math.isfinite(value):
        raise LinregError(f"{expression} is undefined for this data.")
    return value


def _names(fit: Fit, line: Line) -> dict[str, Callable[[], Any]]:
    slope = _first_slope(fit)
    to_sample = math.sqrt(fit.n / (fit.n - 1))

    def row() -> Any:
        return coefficient_table(fit)[fit.solution.kept[slope]]

    return {
        "n": lambda: fit.n,
        "intercept": lambda: fit.coefficients[0] if fit.has_intercept else 0.0,
        "slope": lambda: fit.coefficients[slope],
        "slope_se": lambda: row()["std_error"],
        "slope_low": lambda: row()["conf_low"],
        "slope_high": lambda: row()["conf_high"],
        "t": lambda: row()["statistic"],
        "p_value": lambda: row()["p_value"],
        "sse": lambda: square(fit.residual_length),
        "rmse": lambda: fit.residual_length / math.sqrt(fit.frame.total_weight),
        "sigma": lambda: fit.sigma,
        "r_squared": lambda: model_table(fit)["r_squared"],
        "r": lambda: math.copysign(math.sqrt(model_table(fit)["r_squared"]), fit.coefficients[slope]),
        "mean_x": lambda: fit.means[slope],
        "mean_y": lambda: fit.mean_y,
        "sd_x": lambda: fit.spreads[slope] * to_sample,
        "sd_y": lambda: fit.total_length / math.sqrt((fit.n - 1) * (fit.frame.total_weight / fit.n)),
        "largest_rate": lambda: QuadraticCost(Moments.of(fit), standardised=False).largest_rate,
        "my_intercept": lambda: line[0] if fit.has_intercept else 0.0,
        "my_slope": lambda: line[slope],
        "my_sse": lambda: square(score(fit, line).length),
    }


def _functions(fit: Fit) -> dict[str, Callable[..., Any]]:
    def place(call: Node, values: tuple[float, ...], count: int) -> int:
        if len(values) != 1 or not (1 <= values[0] <= count and values[0] % 1 == 0):
            raise SourceError.at(call, f"{call.value}() takes one whole number from 1 to {count}.")
        return int(values[0]) - 1

    def of_row(read: Callable[[slice], Any]) -> Callable[..., Any]:
        def function(call: Node, *values: float) -> Any:
            row = fit.frame.model_row(place(call, values, fit.frame.total))
            if row is None:
                raise SourceError.at(call, f"Row {values[0]:g} is not used by the model.")
            return read(slice(row, row + 1))[0]

        return function

    def predicted(field: str) -> Callable[..., Any]:
        def function(call: Node, *values: float) -> Any:
            needed = fit.frame.formula.predictor_columns
            if len(values) != len(needed):
                raise SourceError.at(call, f"{call.value}() takes a value for each of {', '.join(needed)}.")
            point = ", ".join(f"{name}={float(value)!r}" for name, value in zip(needed, values, strict=True))
            return getattr(predict(fit, typed_points(fit, [point])).intervals, field)[0]

        return function

    def sse_of(call: Node, *values: float) -> Any:
        if len(values) != fit.rank:
            raise SourceError.at(call, f"sse_of() takes {fit.rank} coefficients, intercept first.")
        return np.float64(square(score(fit, tuple(map(float, values))).length))

    return {
        "x": of_row(lambda rows: fit.design(rows)[_first_slope(fit)]),
        "y": of_row(lambda rows: fit.frame.y[rows]),
        "residual": of_row(fit.residuals),
        "leverage": of_row(lambda rows: row_table(fit, rows).leverage),
        "cooks_d": of_row(lambda rows: row_table(fit, rows).cooks_d),
        "coefficient": lambda call, *values: fit.coefficients[place(call, values, fit.rank)],
        "sse_of": sse_of,
        **{"predict" if field == "fit" else field: predicted(field) for field in Intervals._fields},
    }


def _first_slope(fit: Fit) -> int:
    return min(int(fit.has_intercept), fit.rank - 1)
