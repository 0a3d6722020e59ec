"""The model that a script fits, centred if plain QR needs that, and the tolerances of its check against linreg."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import groupby

import numpy as np

from linreg_core.exports.scripts.data import ScriptData
from linreg_core.exports.scripts.text import literal_number
from linreg_core.exports.scripts.variables import Variables, grouped
from linreg_core.language.syntax import Node
from linreg_core.model.centring.basis import CentredBasis, centred
from linreg_core.model.centring.polynomial import Polynomial
from linreg_core.model.centring.variables import CentredVariable, Indicator
from linreg_core.model.design import Regressor
from linreg_core.model.fit import Fit
from linreg_core.model.solution import EPSILON, condition
from linreg_core.support.arrays import Floats

MAX_CONDITION = 1e6  # above this the model is centred; R's lm() starts to drop terms at about 1e7
MIN_TOLERANCE, MAX_TOLERANCE = 1e-7, 1e-3  # bounds on the relative tolerance of a script's check
WHY_CENTRED = (
    "As written the columns are so nearly alike, or so far from zero, that QR would lose their digits. "
    "So the same model is fitted in centred variables, and its coefficients are converted back."
)


@dataclass(frozen=True, eq=False)
class ScriptModel:
    fit: Fit
    data: ScriptData

    @cached_property
    def variables(self) -> Variables:
        return Variables(self.fit.frame, self.data)

    @cached_property
    def centring(self) -> CentredBasis | None:
        """None where the model is fitted as it is written."""
        fit = self.fit
        is_y_far = abs(fit.mean_y) * math.sqrt(fit.frame.total_weight) / MAX_CONDITION > fit.total_length
        if condition(fit.triangle) <= MAX_CONDITION and not is_y_far:
            return None
        basis = centred(fit.solution.basis)
        return basis if isinstance(basis, CentredBasis) else None

    @property
    def y_centre(self) -> float:
        return float(self.centring.origin[-1]) if self.centring else 0.0

    @property
    def response(self) -> Node:
        return _minus(self.variables.nodes[self.fit.frame.response], self.y_centre)

    @property
    def inputs(self) -> dict[str, Node]:
        """The centred variables and indicators that the columns are made of, by the script's name for each."""
        inputs = self.centring.inputs if self.centring else []
        return {_input_name(number): self._input(each) for number, each in enumerate(inputs)}

    def _input(self, variable: CentredVariable | Indicator) -> Node:
        if isinstance(variable, Indicator):
            return _product([self.variables.indicator(variable.label, variable.code)])
        centred_node = grouped(_minus(self.variables.in_numbers(variable.node), variable.centre))
        return Node("binary", "*", (centred_node, Node("number", repr(2.0**-variable.exponent))))

    def columns(self, code: Callable[[Node], str], power_sign: str) -> list[str]:
        """Code for each column that is not aliased."""
        if self.centring:
            return [_polynomial_code(each, power_sign) for each in self.centring.reduced]
        return [code(self._column(regressor)) for regressor in self.fit.regressors]

    def _column(self, regressor: Regressor) -> Node:
        numbers = [self.variables.nodes[label] for label in regressor.numeric]
        return _product([*numbers, *(self.variables.indicator(label, code) for label, code in regressor.levels)])

    def conversion(self) -> Iterator[tuple[int, int, float]]:
        """The row, column and value of each entry of T⁻¹ that is not zero."""
        if self.centring:
            matrix = self.centring.from_centred.high
            yield from ((int(row), int(column), float(matrix[row, column])) for row, column in np.argwhere(matrix))

    @cached_property
    def _rounding(self) -> float:
        """The relative error that the script's QR may make."""
        fit, growth = self.fit, 100 + math.sqrt(self.fit.n)
        if self.centring:
            computed = [v for v in self.centring.inputs if isinstance(v, CentredVariable) and v.node.kind != "name"]
            growth += sum(10 * abs(each.centre) * 2.0**-each.exponent for each in computed)
        triangle = fit.solution.triangle[:-1, :-1] if self.centring else fit.triangle
        return EPSILON * growth * condition(triangle)

    @property
    def share(self) -> float:
        return min(MIN_TOLERANCE + self._rounding, MAX_TOLERANCE)

    @property
    def y_tolerance(self) -> float:
        """On the length of the fitted values. linreg sets what is within rounding error to zero; a script does not."""
        return self.share * self.fit.total_length + 10 * self.fit.solution.rounding * self.fit.y_unit

    @property
    def tolerances(self) -> Floats:
        """Each coefficient's absolute tolerance: relative to its own size, plus the size that y's spread implies."""
        with np.errstate(over="ignore"):
            return np.minimum(
                self.share * np.abs(self.fit.coefficients) + self.y_tolerance * self.fit.sensitivities, 1e308
            )

    @property
    def residual_share(self) -> float:
        """The relative tolerance of what is made from the residuals. NaN if they are only rounding error."""
        fit = self.fit
        noise = self._rounding * fit.total_length + 10 * fit.solution.rounding * fit.y_unit
        return math.nan if fit.is_exact else 10 * self.share + noise / fit.residual_length


def _input_name(number: int) -> str:
    return f"u{number + 1}"


def _minus(node: Node, value: float) -> Node:
    if not value:
        return node
    operand = node if node.kind in ("name", "call") else grouped(node)
    return Node("binary", "-" if value > 0 else "+", (operand, Node("number", repr(abs(value)))))


def _product(factors: list[Node]) -> Node:
    parts = [each if each.kind in ("name", "call") else grouped(each) for each in factors] or [Node("number", "1")]
    return reduce(lambda left, right: Node("binary", "*", (left, right)), parts)


def _polynomial_code(polynomial: Polynomial, power_sign: str) -> str:
    terms = []
    for monomial, coefficient in polynomial.terms.items():
        powers = [(_input_name(number), len(list(repeats))) for number, repeats in groupby(monomial)]
        parts = [name if power == 1 else f"{name}{power_sign}{power}" for name, power in powers]
        terms.append(" * ".join(parts if coefficient == 1 and parts else [literal_number(float(coefficient)), *parts]))
    return " + ".join(terms)
