"""The centred variables and indicators of a model, and its regressors as polynomials in them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np

from linreg_core.language.arithmetic import evaluate
from linreg_core.language.double_double import DoubleDouble
from linreg_core.language.syntax import Node
from linreg_core.model.basis import SAMPLE_ROWS, Basis, is_whole
from linreg_core.model.centring.polynomial import Polynomial, expand
from linreg_core.model.design import Regressor
from linreg_core.model.frame import Frame
from linreg_core.support.arrays import Rows, sample_rows
from linreg_core.support.progress import blocks


@dataclass(frozen=True)
class CentredVariable:
    """The variable (node − centre) · 2^-exponent, which lies between −1 and 1."""

    label: str  # in brackets, since a column of TRUE and FALSE may also be a factor under its bare name
    node: Node
    centre: float
    exponent: int
    is_whole: bool

    @classmethod
    def of(cls, node: Node, frame: Frame) -> "CentredVariable":
        sample = np.sort(evaluate_on_rows(node, frame, sample_rows(frame.n, SAMPLE_ROWS)))
        lower, middle, upper = sample[np.arange(1, 4) * len(sample) // 4].tolist()
        centre = middle if upper - lower < min(abs(lower), abs(upper)) else 0.0
        pieces = (evaluate_on_rows(node, frame, rows) for rows in blocks(frame.n, "Centring"))
        ends = frame.ranges.get(str(node)) or [end for piece in pieces for end in (piece.min(), piece.max())]
        size, reach = (max(abs(end - origin) for end in ends) for origin in (0.0, centre))
        exponent = max(math.frexp(reach or size)[1], -1000)
        return cls(f"({node})", node, centre, exponent, is_whole(sample, math.frexp(size)[1]))

    def at(self, values: Mapping[str, Any], double_double: bool) -> Any:
        scale = 2.0**-self.exponent
        if double_double:
            return (DoubleDouble.of(values[self.label]) - self.centre).scaled(scale)
        return (values[self.label] - self.centre) * scale


@dataclass(frozen=True)
class Indicator:
    """A dummy variable: 1 on the rows of one level of a factor, and 0 elsewhere."""

    label: str
    code: int

    def at(self, values: Mapping[str, Any], double_double: bool) -> Any:
        ones = (values[self.label] == self.code).astype(float)
        return DoubleDouble.of(ones) if double_double else ones


class Expansion:
    """Expands regressors into polynomials, numbering the variables in order of first use."""

    def __init__(self, basis: Basis) -> None:
        self.inputs: list[CentredVariable | Indicator] = []
        self._frame = basis.frame
        self._variable = cache(self._new_variable)
        self._indicator = cache(self._new_indicator)
        nodes = list(basis.variables.values())
        # A sole variable of several columns, such as I(a*b), is the plot's x axis. It is not expanded,
        # since a position on that axis gives no values for the columns.
        self._is_axis = len(nodes) == 1 and len(nodes[0].names) > 1

    def column(self, regressor: Regressor) -> Polynomial:
        nodes = [self._frame.nodes[label] for label in regressor.numeric]
        parts = [self._variable(node) if self._is_axis else expand(node, self._variable) for node in nodes]
        parts += [self._indicator(label, code) for label, code in regressor.levels]
        return math.prod(parts, start=Polynomial.constant(1))

    def _numbered(self, variable: CentredVariable | Indicator) -> Polynomial:
        self.inputs.append(variable)
        return Polynomial.variable(len(self.inputs) - 1)

    def _new_variable(self, node: Node) -> Polynomial:
        variable = CentredVariable.of(node, self._frame)
        return self._numbered(variable).scaled(Fraction(2) ** variable.exponent) + Polynomial.constant(variable.centre)

    def _new_indicator(self, label: str, code: int) -> Polynomial:
        if code:
            return self._numbered(Indicator(label, code))
        # The first level is 1 minus the others, so that elimination finds that the levels sum to the intercept.
        others = (self._indicator(label, other) for other in range(1, len(self._frame.factors[label].levels)))
        return Polynomial.constant(1) - Polynomial.sum(term for each in others for term in each.terms.items())


def evaluate_on_rows(node: Node, frame: Frame, rows: Rows, double_double: bool = False) -> Any:
    if double_double:
        exact = evaluate(node, lambda name: frame.raw(name.value, rows), True)
        if np.isfinite(exact.high + exact.low).all():
            return exact
    known = frame.numbers.get(str(node))
    return evaluate(node, lambda name: frame.raw(name.value, rows)) if known is None else known[rows]
