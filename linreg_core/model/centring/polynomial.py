"""Polynomials in several variables with rational coefficients, and a formula's arithmetic expanded into them."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from linreg_core.language.arithmetic import by_name, evaluate
from linreg_core.language.syntax import Node

MAX_DEGREE = 30
MAX_MONOMIALS = 2000

Monomial = tuple[int, ...]  # the numbers of the variables that it multiplies, in order: x₀²·x₃ is (0, 0, 3)


class TooLongError(Exception):
    """A product exceeds MAX_DEGREE or MAX_MONOMIALS."""


@dataclass(frozen=True)
class Polynomial:
    terms: dict[Monomial, Fraction]  # none is zero

    @classmethod
    def constant(cls, value: Fraction | float) -> "Polynomial":
        return cls.sum([((), Fraction(value))])

    @classmethod
    def variable(cls, number: int) -> "Polynomial":
        return cls({(number,): Fraction(1)})

    @classmethod
    def sum(cls, terms: Iterable[tuple[Monomial, Fraction]]) -> "Polynomial":
        totals: dict[Monomial, Fraction] = {}
        for monomial, coefficient in terms:
            totals[monomial] = totals[monomial] + coefficient if monomial in totals else coefficient
        return cls({monomial: total for monomial, total in totals.items() if total})

    def __add__(self, other: "Polynomial") -> "Polynomial":
        return Polynomial.sum([*self.terms.items(), *other.terms.items()])

    def __sub__(self, other: "Polynomial") -> "Polynomial":
        return self + other.scaled(Fraction(-1))

    def __mul__(self, other: "Polynomial") -> "Polynomial":
        degree = sum(max(map(len, each.terms), default=0) for each in (self, other))
        if len(self.terms) * len(other.terms) > MAX_MONOMIALS or degree > MAX_DEGREE:
            raise TooLongError
        pairs = product(self.terms.items(), other.terms.items())
        return Polynomial.sum((tuple(sorted(left + right)), a * b) for (left, a), (right, b) in pairs)

    def scaled(self, factor: Fraction) -> "Polynomial":
        return Polynomial.sum((monomial, factor * coefficient) for monomial, coefficient in self.terms.items())

    def derivative(self, number: int) -> "Polynomial":
        return Polynomial.sum(
            (monomial[:at] + monomial[at + 1 :], coefficient)
            for monomial, coefficient in self.terms.items()
            for at, each in enumerate(monomial)
            if each == number
        )

    @property
    def variables(self) -> list[int]:
        return sorted({number for monomial in self.terms for number in monomial})


def expand(node: Node, variable: Callable[[Node], Polynomial]) -> Polynomial:
    """Expands sums, products and integer powers. `variable` gives the polynomial for anything else, such as log(x)."""
    if (value := _constant(node)) is not None:
        return Polynomial.constant(value)
    match node.kind, node.value, node.children:
        case ("group", _, (inside,)) | ("call", "I", (inside,)) | ("unary", "+", (inside,)):
            return expand(inside, variable)
        case "column", _, (inside,) if node.fitted is None:  # of a raw polynomial
            return expand(inside, variable)
        case "unary", "-", (inside,):
            return expand(inside, variable).scaled(Fraction(-1))
        case "binary", "+", (left, right):
            return expand(left, variable) + expand(right, variable)
        case "binary", "-", (left, right):
            return expand(left, variable) - expand(right, variable)
        case "binary", "*", (left, right):
            return expand(left, variable) * expand(right, variable)
        case "binary", "/", (left, right) if divisor := _constant(right):
            return expand(left, variable).scaled(1 / Fraction(divisor))
        case "binary", "^", (left, right) if (power := _constant(right)) and power in range(1, MAX_DEGREE + 1):
            return math.prod([expand(left, variable)] * int(power), start=Polynomial.constant(1))
    return variable(node)


def _constant(node: Node) -> float | None:
    value = math.nan if node.names else float(evaluate(node, by_name({})))
    return value if math.isfinite(value) else None
