"""Evaluates the arithmetic part of the grammar, in plain floats or double-doubles."""

import operator
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from linreg_core.errors import suggest
from linreg_core.language.double_double import DoubleDouble, is_exact_power
from linreg_core.language.parser import COMPARISONS
from linreg_core.language.syntax import Node, SourceError

FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    "log": np.log,
    "log2": np.log2,
    "log10": np.log10,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "abs": np.abs,
    "log1p": np.log1p,
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
}
STATISTICS = ("mean", "sd")
BASES = ("poly", "ns")
CONSTANTS = {"pi": np.pi, "TRUE": 1.0, "FALSE": 0.0}
COMPARE = dict(
    zip(COMPARISONS, (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge), strict=True)
)
_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "^": operator.pow}
_HINTS = {
    "bs": "ns() makes natural splines.",
    "ln": "The natural logarithm is log().",
    "as.numeric": "--numeric COL reads a column as numbers.",
    "ifelse": "A comparison counts as 1 or 0, as in I(x * (x > 3)).",
    "C": "Use factor().",
    **{name: f"{name}() cannot stand inside arithmetic." for name in ("factor", "as.factor", "relevel")},
    **{name: f"{name}() is a term by itself, on the right of a formula." for name in BASES},
    **{name: f"{name}() works only in a formula. Write its value as a number." for name in (*STATISTICS, "scale")},
}

Functions = Mapping[str, Callable[..., Any]]


def evaluate(
    node: Node, lookup: Callable[[Node], Any], double_double: bool = False, more: Functions | None = None
) -> Any:
    """`lookup` gives the value of a name, and `more` adds functions. What is undefined comes out as NaN or inf."""

    def lift(value: Any) -> Any:
        return DoubleDouble.of(value) if double_double else value

    def visit(node: Node) -> Any:
        if isinstance(node.fitted, float):
            return lift(np.float64(node.fitted))
        if callable(node.fitted):
            return lift(node.fitted(evaluate(node.children[0], lookup)))
        if node.kind == "number":
            return lift(np.float64(node.value))
        if node.kind == "constant":
            return lift(np.float64(CONSTANTS[node.value]))
        if node.kind == "name":
            return lift(lookup(node))
        if node.kind == "binary" and node.value in _OPERATORS:
            return _OPERATORS[node.value](visit(node.children[0]), visit(node.children[1]))
        if node.kind == "binary" and node.value in COMPARE:
            a, b = (evaluate(child, lookup, more=more) for child in node.children)
            return lift(np.where(np.isnan(a) | np.isnan(b), np.nan, COMPARE[node.value](a, b)))
        if node.kind == "call" and more and node.value in more:
            return more[node.value](node, *map(visit, node.children))
        _check_single_operand(node)
        inside = visit(node.children[0])
        if node.value in FUNCTIONS:
            return lift(FUNCTIONS[node.value](inside.high if double_double else inside))
        return -inside if node.value == "-" else inside

    with np.errstate(all="ignore"):
        return visit(node)


def _check_single_operand(node: Node) -> None:
    if node.kind == "text":
        raise SourceError.at(node, "Text cannot stand in arithmetic.", "A column's name goes in backticks.")
    if node.kind == "call" and node.value == "c":
        raise SourceError.at(node, "A list cannot stand here.", "Write decimals with a point.")
    if node.kind == "call" and node.value not in (*FUNCTIONS, "I"):
        hint = _HINTS.get(node.value) or suggest(
            node.value, [*FUNCTIONS, *STATISTICS, *BASES, "scale", "factor"], "functions"
        )
        raise SourceError.at(node, f"There is no function {node.value[:40]}() here.", hint)
    if node.kind == "argument":
        raise SourceError.at(node, "A value cannot be named here.")
    if node.kind == "binary" or node.value == "!":
        raise SourceError.at(node, f"“{node.value}” cannot stand in arithmetic.")
    if len(node.children) != 1:
        raise SourceError.at(node, f"{node.value}() takes one value.", "Other bases have log2() and log10().")


def by_name(values: Mapping[str, Any]) -> Callable[[Node], Any]:
    return lambda name: values[name.value]


def rounded_parts(node: Node) -> set[Node]:
    """The subexpressions that have only float precision, even in double-double: columns, and function values."""
    return {part for part in node.walk() if part.kind == "name" or _is_rounded(part)}


def _is_rounded(node: Node) -> bool:
    if callable(node.fitted):
        return True
    if (node.kind, node.value) == ("binary", "^") and not node.children[1].names:
        return not is_exact_power(evaluate(node.children[1], by_name({})))
    return node.kind in ("call", "binary") and node.value in (*FUNCTIONS, "^")
