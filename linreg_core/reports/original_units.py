"""A model with a logged response, or a date for x, put in the data's own units."""

import math
from typing import NamedTuple

from linreg_core.inference.transforms import logarithm
from linreg_core.language.syntax import Node
from linreg_core.lines.line import Line
from linreg_core.model.fit import Fit
from linreg_core.model.frame import Frame
from linreg_core.support.numerals import number

MAX_FACTORS = 6


class TimeUnit(NamedTuple):
    name: str
    days: float


TIME_UNITS = (
    TimeUnit("year", 365.25),
    TimeUnit("month", 365.25 / 12),
    TimeUnit("day", 1.0),
    TimeUnit("hour", 1 / 24),
    TimeUnit("minute", 1 / 1440),
    TimeUnit("second", 1 / 86400),
)


def time_unit(days: float) -> TimeUnit:
    """The longest unit of which a period holds three."""
    return next((unit for unit in TIME_UNITS if days >= 3 * unit.days), TIME_UNITS[-1])


def time_unit_of(frame: Frame, label: str) -> TimeUnit | None:
    """The unit in which to tell the slope on a variable, if it is a date."""
    if not frame.is_date(frame.nodes[label]):
        return None
    first, last = frame.ranges[label]
    return time_unit(last - first)


def percent_change(log_ratio: float) -> float:
    """100·(eˡ − 1). It is infinite on overflow."""
    return 100 * math.expm1(log_ratio) if log_ratio < 700 else math.inf


def plain(node: Node) -> str:
    return str(node).replace("`", "")


def original_equation(fit: Fit, line: Line, digits: int = 4, names_y: bool = True) -> str:
    """The line without its logarithms: y = a·x^b or y = a·gˣ, or a rate on time. Empty if it has no such form."""
    frame, slopes = fit.frame, fit.regressors[fit.has_intercept :]
    if not 0 < len(slopes) <= MAX_FACTORS or any(len(each.numeric) != 1 or each.levels for each in slopes):
        return ""
    labels, logged = [each.numeric[0] for each in slopes], logarithm(frame.formula.response)
    if any(frame.is_date(frame.nodes[label]) for label in labels):
        return _rate(frame, labels[0], line[-1], digits) if len(labels) == 1 else ""
    if logged is None:
        return ""
    scale = math.log(logged.base)
    factors = [_exp(line[0] * scale, digits)] if fit.has_intercept else []
    for label, slope in zip(labels, line[fit.has_intercept :], strict=True):
        node = frame.nodes[label]
        if inner := logarithm(node):
            factors.append(f"{_operand(inner.of)}^{number(slope * scale / math.log(inner.base), digits)}")
        elif node.kind == "name":
            largest = max(map(abs, frame.ranges[label]))
            factors.append(f"{_growth_factor(slope * scale, largest, digits)}^{plain(node)}")
        else:
            return ""
    product = "·".join(factors)
    return f"{plain(logged.of)} = {product}" if names_y else product


def _rate(frame: Frame, label: str, slope: float, digits: int) -> str:
    unit, logged = time_unit_of(frame, label), logarithm(frame.formula.response)
    assert unit is not None
    sign = "−" if slope < 0 else "+"
    if logged is None:
        return f"{sign}{number(abs(slope) * unit.days, digits)} per {unit.name}"
    return f"{sign}{number(abs(percent_change(slope * unit.days * math.log(logged.base))), digits)}% per {unit.name}"


def _operand(node: Node) -> str:
    return f"({plain(node)})" if node.kind in ("binary", "unary") else plain(node)


def _exp(power: float, digits: int) -> str:
    return number(math.exp(power), digits) if abs(power) < 700 else f"exp({number(power, digits + 3)})"


def _growth_factor(rate: float, power: float, digits: int) -> str:
    """With more digits, so that it keeps `digits` of them when raised to this power."""
    extra = max(math.ceil(math.log10(power or 1.0)), 0)
    return _exp(rate, digits + extra) if extra < 8 else f"exp({number(rate, digits + 3)})"
