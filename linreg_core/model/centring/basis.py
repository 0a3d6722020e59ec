"""The basis Z in centred variables, and conversion between its coefficients and those of X."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, Self

import numpy as np

from linreg_core.language.double_double import DoubleDouble
from linreg_core.language.syntax import Node
from linreg_core.model.basis import SAMPLE_ROWS, Basis
from linreg_core.model.centring.elimination import Sparse, dense, eliminate, invert, to_double_double
from linreg_core.model.centring.polynomial import Monomial, Polynomial, TooLongError
from linreg_core.model.centring.variables import CentredVariable, Expansion, Indicator, evaluate_on_rows
from linreg_core.support.arrays import Floats, Rows, norm, sample_rows


@dataclass(frozen=True, eq=False)
class CentredBasis(Basis):
    """A basis whose regressor columns are Z, where X = Z·T. The response is shifted and scaled as in `Basis`."""

    inputs: list[CentredVariable | Indicator]  # the polynomials' variables
    expanded: list[Polynomial]  # the columns of X
    reduced: list[Polynomial]  # the columns of Z
    t_columns: list[Sparse]  # the columns of T

    def select(self, indices: list[int]) -> Self:
        if len(indices) == len(self.columns):
            return self
        expanded = [self.expanded[index] for index in indices[:-1]]
        reduced, t_columns = eliminate(expanded)
        return replace(super().select(indices), expanded=expanded, reduced=reduced, t_columns=t_columns)

    def depends_on_others(self, indices: list[int]) -> bool:
        return not set(indices).issuperset(row for index in indices for row in self.t_columns[index])

    @property
    def variables(self) -> dict[str, Node]:
        return {each.label: each.node for each in self.inputs if isinstance(each, CentredVariable)}

    @property
    def example(self) -> str:
        """Advice such as “I(x - 2000) for x”, for the variable farthest from zero. Empty if none needs centring."""
        far = [each for each in self.inputs if isinstance(each, CentredVariable) and each.centre]
        if not far:
            return ""
        farthest = max(far, key=lambda each: math.log2(abs(each.centre)) - each.exponent)
        centre = round(farthest.centre, -math.floor(farthest.exponent * math.log10(2)))
        return f"I({farthest.node} {'-' if centre > 0 else '+'} {abs(centre):.15g}) for {farthest.node}"

    def values(self, rows: Rows, double_double: bool = False) -> dict[str, Any]:
        frame = self.frame
        nodes = {**self.variables, frame.response: frame.formula.response}
        codes = {label: factor.codes[rows] for label, factor in frame.factors.items()}
        return codes | {label: evaluate_on_rows(node, frame, rows, double_double) for label, node in nodes.items()}

    @cached_property
    def _response(self) -> Basis:
        return Basis(
            self.frame,
            self.columns[-1:],
            self.variable_exponents,
            self.exponents[-1:],
            self.shift[-1:],
            self.scale[-1:],
        )

    def _evaluator(self, values: Mapping[str, Any], double_double: bool) -> Callable[[Polynomial], Any]:
        @cache
        def variable(number: int) -> Any:
            return self.inputs[number].at(values, double_double)

        def term(monomial: Monomial, coefficient: Fraction) -> Any:
            parts = list(map(variable, monomial))
            if coefficient != 1 or not parts:
                parts.append(to_double_double(coefficient) if double_double else float(coefficient))
            return math.prod(parts[1:], start=parts[0])

        def value(polynomial: Polynomial) -> Any:
            terms = [term(*each) for each in polynomial.terms.items()] or [0.0]
            return sum(terms[1:], start=terms[0])

        return value

    def design(self, values: Mapping[str, Any], count: int) -> Floats:
        """Z, transposed."""
        matrix, value = np.empty((len(self.reduced), count)), self._evaluator(values, False)
        with np.errstate(over="ignore", invalid="ignore"):
            for row, polynomial in enumerate(self.reduced):
                matrix[row] = value(polynomial)
        return matrix

    def matrix(self, values: Mapping[str, Any]) -> Floats:
        response = self._response.matrix(values)
        return np.vstack([self.design(values, response.shape[1]), response])

    def double_double_matrix(self, values: Mapping[str, Any]) -> DoubleDouble:
        response = self._response.double_double_matrix({self.frame.response: values[self.frame.response]})[0]
        matrix, value = (
            DoubleDouble.of(np.empty((len(self.columns), len(response.high)))),
            self._evaluator(values, True),
        )
        for row, polynomial in enumerate(self.reduced):
            matrix[row] = value(polynomial)
        matrix[-1] = response
        return matrix

    def _noises(self, polynomials: Sequence[Polynomial]) -> list[float]:
        """Σ‖x·∂p/∂x‖ over the variables x that are not whole numbers."""
        rows = sample_rows(self.frame.n, SAMPLE_ROWS)
        sample = self.values(rows)
        value = self._evaluator(sample, False)
        sizes = {
            number: self.frame.weighted(sample[each.label] * 2.0**-each.exponent, rows)
            for number, each in enumerate(self.inputs)
            if isinstance(each, CentredVariable) and not each.is_whole
        }
        return [
            self._sample_factor(rows)
            * sum(norm(sizes[number] * value(p.derivative(number))) for number in p.variables if number in sizes)
            for p in polynomials
        ]

    def noise(self) -> Floats:
        return np.append(self._noises(self.reduced), self._response.noise())

    def fitted_noise(self, coefficients: Floats, noise: Floats) -> float:
        # Differentiate the whole fitted curve: the terms share x's rounding error, which cancels when they do.
        scaled = (
            p.scaled(Fraction(coefficient)) for p, coefficient in zip(self.reduced, coefficients.tolist(), strict=True)
        )
        return self._noises([Polynomial.sum(term for p in scaled for term in p.terms.items())])[0]

    @cached_property
    def to_centred(self) -> DoubleDouble:
        """T, which takes coefficients of X to coefficients of Z."""
        return dense(self.t_columns)

    @cached_property
    def _inverse_columns(self) -> list[Sparse]:
        return invert(self.t_columns)

    @cached_property
    def from_centred(self) -> DoubleDouble:
        """T⁻¹."""
        return dense(self._inverse_columns)

    def centred(self, coefficients: Floats) -> Floats:
        """The coefficients of Z from those of X, which run along the last axis."""
        # The matrix product is accurate only relative to its largest entries, so T's columns are equilibrated first.
        sizes = np.ldexp(1.0, np.frexp(np.abs(self.to_centred.high).max(axis=0))[1])
        product = DoubleDouble.of(np.atleast_2d(coefficients) * sizes) @ self.to_centred.scaled(1 / sizes).T
        return product.high.reshape(coefficients.shape)

    def uncentred(self, coefficients: DoubleDouble) -> Floats:
        """The coefficients of X from those of Z, rounded only at the end."""
        totals = [Fraction(0)] * len(self.t_columns)
        for column, high, low in zip(self._inverse_columns, coefficients.high, coefficients.low, strict=True):
            for row, entry in column.items():
                totals[row] += entry * (Fraction(high) + Fraction(low))
        return np.array([to_double_double(total).high for total in totals])


def centred(basis: Basis) -> Basis:
    """The same model in centred variables, or the basis unchanged if its terms are too large to expand."""
    if isinstance(basis, CentredBasis):
        return basis
    expansion = Expansion(basis)
    try:
        expanded = [expansion.column(regressor) for regressor in basis.columns[:-1]]
    except TooLongError:
        return basis
    scaling = basis.variable_exponents, basis.exponents, basis.shift, basis.scale
    return CentredBasis(basis.frame, basis.columns, *scaling, expansion.inputs, expanded, *eliminate(expanded))
