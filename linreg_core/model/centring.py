"""Powers and products of variables that are far from zero, rewritten in centred variables.

With u = x − c, each column of X is a polynomial in u. Gaussian elimination on those polynomials, in exact arithmetic,
takes from each column what earlier ones already hold: 1, x, x² become 1, u, u². So X = Z·T with T upper triangular.
Z has the same fitted values and sequential sums of squares as X, and none of its cancellation.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, Self

import numpy as np

from linreg_core.errors import LinregError
from linreg_core.language.arithmetic import evaluate
from linreg_core.language.double_double import DoubleDouble
from linreg_core.language.syntax import Node
from linreg_core.model.basis import SAMPLE_ROWS, Basis, is_whole
from linreg_core.model.design import Regressor
from linreg_core.model.frame import Frame
from linreg_core.model.polynomial import Monomial, Polynomial, TooLongError, expand
from linreg_core.support.arrays import Floats, Rows, norm, spread_rows
from linreg_core.support.progress import blocks, report

Sparse = dict[int, Fraction]  # a row or a column of a matrix, without its zeros


@dataclass(frozen=True)
class Centred:
    """The variable (node − centre) · 2^-exponent, which lies between −1 and 1."""

    label: str  # in brackets, since a column of TRUE and FALSE may also be a factor under its bare name
    node: Node
    centre: float
    exponent: int
    is_whole: bool

    @classmethod
    def of(cls, node: Node, frame: Frame) -> "Centred":
        sample = np.sort(_evaluated(node, frame, spread_rows(frame.n, SAMPLE_ROWS)))
        lower, middle, upper = sample[np.arange(1, 4) * len(sample) // 4].tolist()
        centre = middle if upper - lower < min(abs(lower), abs(upper)) else 0.0
        pieces = (_evaluated(node, frame, rows) for rows in blocks(frame.n, "Centring"))
        ends = frame.ranges.get(str(node)) or [end for piece in pieces for end in (piece.min(), piece.max())]
        size, reach = (max(abs(end - origin) for end in ends) for origin in (0.0, centre))
        exponent = max(math.frexp(reach or size)[1], -1000)
        return cls(f"({node})", node, centre, exponent, is_whole(sample, math.frexp(size)[1]))

    def at(self, values: Mapping[str, Any], doubled: bool) -> Any:
        scale = 2.0**-self.exponent
        if doubled:
            return (DoubleDouble.of(values[self.label]) - self.centre).scaled(scale)
        return (values[self.label] - self.centre) * scale


@dataclass(frozen=True)
class Indicator:
    """The variable that is 1 on the rows of one level of a factor, and else 0."""

    label: str
    code: int

    def at(self, values: Mapping[str, Any], doubled: bool) -> Any:
        ones = (values[self.label] == self.code).astype(float)
        return DoubleDouble.of(ones) if doubled else ones


@dataclass(frozen=True, eq=False)
class CentredBasis(Basis):
    """The regressors' columns are Z. The response is shifted and scaled as in any basis."""

    inputs: list[Centred | Indicator]  # the polynomials' variables
    expanded: list[Polynomial]  # the columns of X
    reduced: list[Polynomial]  # the columns of Z
    recipes: list[Sparse]  # the columns of T

    def only(self, indices: list[int]) -> Self:
        if len(indices) == len(self.columns):
            return self
        expanded = [self.expanded[index] for index in indices[:-1]]
        reduced, recipes = _eliminate(expanded)
        return replace(super().only(indices), expanded=expanded, reduced=reduced, recipes=recipes)

    def depends_on_others(self, indices: list[int]) -> bool:
        return not set(indices).issuperset(row for index in indices for row in self.recipes[index])

    @property
    def variables(self) -> dict[str, Node]:
        return {each.label: each.node for each in self.inputs if isinstance(each, Centred)}

    @property
    def example(self) -> str:
        """How to write the variable that is farthest from zero so that it is centred, if there is one."""
        far = [each for each in self.inputs if isinstance(each, Centred) and each.centre]
        if not far:
            return ""
        farthest = max(far, key=lambda each: math.log2(abs(each.centre)) - each.exponent)
        centre = round(farthest.centre, -math.floor(farthest.exponent * math.log10(2)))
        return f"I({farthest.node} {'-' if centre > 0 else '+'} {abs(centre):.15g}) for {farthest.node}"

    def values(self, rows: Rows, doubled: bool = False) -> dict[str, Any]:
        frame = self.frame
        nodes = {**self.variables, frame.response: frame.formula.response}
        codes = {label: factor.codes[rows] for label, factor in frame.factors.items()}
        return codes | {label: _evaluated(node, frame, rows, doubled) for label, node in nodes.items()}

    @cached_property
    def _response(self) -> Basis:
        return Basis(
            self.frame, self.columns[-1:], self.variable_sizes, self.size[-1:], self.shift[-1:], self.stretch[-1:]
        )

    def _evaluator(self, values: Mapping[str, Any], doubled: bool) -> Callable[[Polynomial], Any]:
        @cache
        def variable(number: int) -> Any:
            return self.inputs[number].at(values, doubled)

        def term(monomial: Monomial, coefficient: Fraction) -> Any:
            parts = list(map(variable, monomial))
            if coefficient != 1 or not parts:
                parts.append(_doubled(coefficient) if doubled else float(coefficient))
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

    def doubled_matrix(self, values: Mapping[str, Any]) -> DoubleDouble:
        response = self._response.doubled_matrix({self.frame.response: values[self.frame.response]})[0]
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
        rows = spread_rows(self.frame.n, SAMPLE_ROWS)
        sample = self.values(rows)
        value = self._evaluator(sample, False)
        sizes = {
            number: sample[each.label] * 2.0**-each.exponent
            for number, each in enumerate(self.inputs)
            if isinstance(each, Centred) and not each.is_whole
        }
        return [
            math.sqrt(self.frame.n / len(rows))
            * sum(norm(sizes[number] * value(p.derivative(number))) for number in p.variables if number in sizes)
            for p in polynomials
        ]

    def noise(self) -> Floats:
        return np.append(self._noises(self.reduced), self._response.noise())

    def fitted_noise(self, weights: Floats, noise: Floats) -> float:
        # The slope of the fitted curve, not of each term: the terms share x's rounding, which cancels as they do.
        scaled = (p.scaled(Fraction(weight)) for p, weight in zip(self.reduced, weights.tolist(), strict=True))
        return self._noises([Polynomial.sum(term for p in scaled for term in p.terms.items())])[0]

    @cached_property
    def to_centred(self) -> DoubleDouble:
        """T, which takes coefficients of X to coefficients of Z."""
        return _dense(self.recipes)

    @cached_property
    def _inverse_columns(self) -> list[Sparse]:
        columns: list[Sparse] = []
        for index, recipe in enumerate(self.recipes):
            column = {index: Fraction(1)}
            for earlier in recipe.keys() - {index}:
                for row, entry in columns[earlier].items():
                    column[row] = column.get(row, 0) - recipe[earlier] * entry
            columns.append({row: entry / recipe[index] for row, entry in column.items() if entry})
        return columns

    @cached_property
    def from_centred(self) -> DoubleDouble:
        """T⁻¹."""
        return _dense(self._inverse_columns)

    def centred(self, coefficients: Floats) -> Floats:
        """The coefficients of Z from those of X, which run along the last axis."""
        # A product is exact relative to its largest entries, so T's columns are first brought to one size.
        sizes = np.ldexp(1.0, np.frexp(np.abs(self.to_centred.high).max(axis=0))[1])
        product = DoubleDouble.of(np.atleast_2d(coefficients) * sizes) @ self.to_centred.scaled(1 / sizes).T
        return product.high.reshape(coefficients.shape)

    def uncentred(self, coefficients: DoubleDouble) -> Floats:
        """The coefficients of X from those of Z, rounded only at the end."""
        totals = [Fraction(0)] * len(self.recipes)
        for column, high, low in zip(self._inverse_columns, coefficients.high, coefficients.low, strict=True):
            for row, entry in column.items():
                totals[row] += entry * (Fraction(high) + Fraction(low))
        return np.array([_doubled(total).high for total in totals])


def centred(basis: Basis) -> Basis:
    """The same model in centred variables; or the basis as it is, if its terms are too long to multiply out."""
    if isinstance(basis, CentredBasis):
        return basis
    expansion = _Expansion(basis)
    try:
        expanded = [expansion.column(regressor) for regressor in basis.columns[:-1]]
    except TooLongError:
        return basis
    scaling = basis.variable_sizes, basis.size, basis.shift, basis.stretch
    return CentredBasis(basis.frame, basis.columns, *scaling, expansion.inputs, expanded, *_eliminate(expanded))


class _Expansion:
    """Writes regressors as polynomials, and numbers the variables as it meets them."""

    def __init__(self, basis: Basis) -> None:
        self.inputs: list[Centred | Indicator] = []
        self._frame = basis.frame
        self._variable = cache(self._new_variable)
        self._indicator = cache(self._new_indicator)
        nodes = list(basis.variables.values())
        # A lone variable made of several columns is a plot's axis, along which those columns have no values.
        self._is_axis = len(nodes) == 1 and len(nodes[0].names) > 1

    def column(self, regressor: Regressor) -> Polynomial:
        nodes = [self._frame.nodes[label] for label in regressor.numeric]
        parts = [self._variable(node) if self._is_axis else expand(node, self._variable) for node in nodes]
        parts += [self._indicator(label, code) for label, code in regressor.levels]
        return math.prod(parts, start=Polynomial.constant(1))

    def _numbered(self, variable: Centred | Indicator) -> Polynomial:
        self.inputs.append(variable)
        return Polynomial.variable(len(self.inputs) - 1)

    def _new_variable(self, node: Node) -> Polynomial:
        variable = Centred.of(node, self._frame)
        return self._numbered(variable).scaled(Fraction(2) ** variable.exponent) + Polynomial.constant(variable.centre)

    def _new_indicator(self, label: str, code: int) -> Polynomial:
        if code:
            return self._numbered(Indicator(label, code))
        # Written as 1 less the others, so that elimination can see that the levels sum to the intercept.
        others = (self._indicator(label, other) for other in range(1, len(self._frame.factors[label].levels)))
        return Polynomial.constant(1) - Polynomial.sum(term for each in others for term in each.terms.items())


def _eliminate(expanded: list[Polynomial]) -> tuple[list[Polynomial], list[Sparse]]:
    """Z and T. Each column of Z has 1 as its largest coefficient, and later columns lack that monomial."""
    reduced: list[Polynomial] = []
    recipes: list[Sparse] = []
    pivots: dict[int, Monomial] = {}
    for index, column in enumerate(expanded):
        report("Centring", index / len(expanded))
        recipe: Sparse = {}
        for earlier, pivot in pivots.items():
            if pivot in column.terms:
                recipe[earlier] = column.terms[pivot]
                column -= reduced[earlier].scaled(recipe[earlier])
        if column.terms:
            pivots[index], recipe[index] = max(column.terms.items(), key=lambda term: abs(term[1]))
            column = column.scaled(1 / recipe[index])
        reduced.append(column)
        recipes.append(recipe)
    return reduced, recipes


def _evaluated(node: Node, frame: Frame, rows: Rows, doubled: bool = False) -> Any:
    if doubled:
        exact = evaluate(node, lambda name: frame.raw(name.value, rows), True)
        if np.isfinite(exact.high + exact.low).all():
            return exact
    known = frame.numbers.get(str(node))
    return evaluate(node, lambda name: frame.raw(name.value, rows)) if known is None else known[rows]


def _doubled(value: Fraction) -> DoubleDouble:
    try:
        high = float(value)
    except OverflowError:
        raise LinregError("A coefficient is too large for floating point.", "Rescale x or y.") from None
    return DoubleDouble(np.asarray(high), np.asarray(float(value - Fraction(high))))


def _dense(columns: list[Sparse]) -> DoubleDouble:
    matrix = DoubleDouble.of(np.zeros((len(columns), len(columns))))
    for index, column in enumerate(columns):
        for row, entry in column.items():
            matrix[row, index] = _doubled(entry)
    return matrix
