"""Conditions on rows, such as `year == 2016 & species != "Adelie"`."""

import operator
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg_core.arrays import Floats, Mask
from linreg_core.data.column import Column
from linreg_core.data.dataset import Dataset
from linreg_core.data.days import parse_day
from linreg_core.errors import suggest
from linreg_core.language.arithmetic import evaluate
from linreg_core.language.columns import with_columns
from linreg_core.language.parser import COMPARISONS, parse, pointing_into
from linreg_core.language.syntax import Node, SourceError
from linreg_core.text import clean

_COMPARE = dict(
    zip(COMPARISONS, (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge), strict=True)
)
_LOGICAL = ("TRUE", "FALSE")
_EXAMPLE = 'For example: year >= 2016 & species == "Adelie"'
# R's three-valued logic, in which "and" is the minimum, "or" the maximum and "not" the negative.
_TRUE, _UNKNOWN = np.int8(1), np.int8(0)


@dataclass(frozen=True)
class Filter:
    source: str
    tree: Node

    @classmethod
    def parse(cls, source: str, dataset: Dataset) -> "Filter":
        with pointing_into(source):
            tree = _with_logicals_as_text(parse(source))
            try:
                return cls(source, with_columns(tree, dataset))
            except SourceError as error:
                error.hint += " Text goes in quotation marks."
                raise

    def keeps(self, columns: Mapping[str, Column]) -> Mask:
        """The rows where the condition holds. As in R's subset(), one that cannot be decided is left out."""
        with pointing_into(self.source):
            if not self.tree.names:
                raise SourceError.at(self.tree, "The condition names no column.", _EXAMPLE)
            kept: Mask = _truth(self.tree, columns) == _TRUE
            return kept


def _with_logicals_as_text(node: Node) -> Node:
    kind = "text" if node.kind == "name" and node.value in _LOGICAL else node.kind
    return Node(kind, node.value, tuple(map(_with_logicals_as_text, node.children)), node.start, node.end)


def choices(node: Node) -> tuple[Node, ...]:
    """The values on the right of %in%."""
    return node.children if node.kind == "group" or node.value == "c" else (node,)


def _truth(node: Node, columns: Mapping[str, Column]) -> Any:
    match node.kind, node.value, node.children:
        case "group", _, (inside,):
            return _truth(inside, columns)
        case "unary", "!", (inside,):
            return -_truth(inside, columns)
        case "binary", "&" | "|", (left, right):
            return (np.minimum if node.value == "&" else np.maximum)(_truth(left, columns), _truth(right, columns))
        case "call", "is.na", (Node(kind="name", value=name),):
            return np.where(columns[name].missing, _TRUE, -_TRUE)
        case "binary", "%in%", (left, right):
            found: Any = -_TRUE
            for choice in choices(right):
                found = np.where(_compare("==", left, choice, columns) == _TRUE, _TRUE, found)
            return found
        case "binary", sign, (left, right) if sign in _COMPARE:
            if left.value in _COMPARE and left.kind == "binary":
                raise SourceError.at(node, "Comparisons cannot be chained.", "Write 1 < x & x < 5.")
            return _compare(sign, left, right, columns)
    raise SourceError.at(node, "This is not a condition.", _EXAMPLE)


def _compare(sign: str, left: Node, right: Node, columns: Mapping[str, Column]) -> Any:
    for name, other in ((left, right), (right, left)):
        if name.kind == "name" and columns[name.value].kind == "text":
            return _compare_text(sign, columns[name.value], other)
    dated = any(columns[name].kind == "date" for name in left.names + right.names)
    a, b = _numbers(left, columns, dated), _numbers(right, columns, dated)
    return np.where(np.isnan(a) | np.isnan(b), _UNKNOWN, np.where(_COMPARE[sign](a, b), _TRUE, -_TRUE))


def _compare_text(sign: str, column: Column, other: Node) -> Any:
    if other.kind not in ("text", "number") or sign not in ("==", "!="):
        raise SourceError.at(other, f"{column.name} is text.", "Compare it by == or != with text in quotation marks.")
    codes, levels = column.categories
    if (wanted := clean(other.value)) not in levels:
        raise SourceError.at(
            other, f"No row has {column.name} “{wanted[:40]}”.", suggest(wanted, levels[:2000], "values")
        )
    return np.where(codes < 0, _UNKNOWN, np.where(_COMPARE[sign](codes, levels.index(wanted)), _TRUE, -_TRUE))


def _numbers(node: Node, columns: Mapping[str, Column], dated: bool) -> Any:
    if dated and not node.names:
        # Unquoted, 2016-01-31 is a subtraction and 2016 a day in 1975: neither is what was meant.
        day = parse_day(node.value) if node.kind == "text" else None
        if day is None:
            raise SourceError.at(node, "This is compared with a date.", 'Write it in quotation marks: "2016-01-31".')
        return np.float64(day)
    return evaluate(node, lambda name: numbers_of(name, columns))


def numbers_of(name: Node, columns: Mapping[str, Column]) -> Floats:
    column = columns[name.value]
    if column.kind == "text":
        example = next(filter(None, map(column.cell, range(min(len(column), 100)))), "")
        hint = f"If it should be numbers, --numeric {name} drops the rows that are not." * any(
            map(str.isdigit, example)
        )
        raise SourceError.at(name, f"{name.value} is text, such as “{example[:30]}”, where numbers are needed.", hint)
    return column.numbers
