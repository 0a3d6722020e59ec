"""The model frame: the rows used, the variables' values on them, and why each other row was left out."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from linreg_core.data.column import Categories, Column, span_among
from linreg_core.data.dataset import Dataset
from linreg_core.language.arithmetic import evaluate
from linreg_core.language.double_double import DoubleDouble
from linreg_core.language.factors import condition_in
from linreg_core.language.filters import Filter
from linreg_core.language.formula import Formula
from linreg_core.language.syntax import Node
from linreg_core.model.specification import Specification, WhatIf
from linreg_core.model.weights import Weights
from linreg_core.support.arrays import Floats, Ints, Mask, Rows
from linreg_core.support.text import plural

Values = TypeVar("Values", Floats, DoubleDouble)


@dataclass(frozen=True)
class LeftOut:
    """Rows dropped for one reason. `strays_of` is the column whose non-numeric cells caused it, if any."""

    reason: str
    rows: Ints
    strays_of: Column | None = None

    def explain(self, row: int) -> str:
        return f"{self.reason} (“{(self.strays_of.stray(row) or '')[:30]}”)" if self.strays_of else self.reason


@dataclass(frozen=True, eq=False)
class Frame:
    dataset: Dataset
    specification: Specification
    formula: Formula
    where: Filter | None
    columns: dict[str, Column]  # with all their rows, used or not
    used: Ints | None  # the dataset's row for each of the model's; None where they are the same
    n: int
    filtered_out: int
    dropped: list[LeftOut]
    excluded: list[int]  # those of the dropped rows that are totals, or commented out
    numbers: dict[str, Floats] = field(default_factory=dict)  # by label, the response included
    factors: dict[str, Categories] = field(default_factory=dict)
    weights: Weights | None = None

    @property
    def what_if(self) -> WhatIf:
        return self.specification.what_if

    @cached_property
    def response(self) -> str:
        return str(self.formula.response)

    @property
    def y(self) -> Floats:
        return self.numbers[self.response]

    @property
    def total(self) -> int:
        """The number of rows, used or not, including those added as what-ifs."""
        return len(next(iter(self.columns.values())))

    @property
    def total_weight(self) -> float:
        """Σw, which is n without weights."""
        return self.weights.total if self.weights else self.n

    @property
    def weight_columns(self) -> list[str]:
        return self.weights.expression.tree.names if self.weights else []

    def weighted(self, values: Values, rows: Rows) -> Values:
        """Times √w, along the last axis. Ordinary least squares on such rows is weighted least squares."""
        return values * self.weights.roots[rows] if self.weights else values

    def times_weights(self, values: Floats, rows: Rows) -> Floats:
        return values * self.weights.values[rows] if self.weights else values

    @property
    def rows_read(self) -> int:
        return self.total - self.what_if.added

    @property
    def dropped_count(self) -> int:
        return sum(len(group.rows) for group in self.dropped)

    @cached_property
    def nodes(self) -> dict[str, Node]:
        return {**self.formula.variables, **self.formula.expanded, self.response: self.formula.response}

    @cached_property
    def ranges(self) -> dict[str, tuple[float, float]]:
        return {label: span_among(self.columns.values(), values)[1:] for label, values in self.numbers.items()}

    @cached_property
    def clusters(self) -> Ints | None:
        """Each row's cluster, numbered from 0 without gaps."""
        if not (name := self.specification.errors.cluster):
            return None
        codes = self.columns[name].group_codes[self.data_rows(slice(None))]
        numbers: Ints = (np.cumsum(np.bincount(codes) > 0, dtype=np.int32) - 1)[codes]
        return numbers

    @cached_property
    def cluster_count(self) -> int:
        return 0 if self.clusters is None else int(self.clusters.max()) + 1

    def data_rows(self, rows: Any) -> Any:
        return rows if self.used is None else self.used[rows]

    def is_used(self) -> Mask:
        """For each row of the dataset."""
        used = np.zeros(self.total, bool)
        used[self.data_rows(slice(None))] = True
        return used

    @property
    def unused_added(self) -> int:
        """How many added points the model cannot use, not counting those set aside."""
        added = range(self.rows_read, self.total)
        return sum(self.model_row(row) is None and row not in self.what_if.aside for row in added)

    def model_row(self, data_row: int) -> int | None:
        if self.used is None:
            return data_row if data_row < self.n else None
        at = int(np.searchsorted(self.used, np.int32(data_row)))  # a wider key would convert the whole array
        return at if at < self.n and self.used[at] == data_row else None

    def column(self, name: str) -> Column:
        """Any column of the dataset, with the what-if changes."""
        return self.what_if.apply(self.dataset.columns([name])[name])

    def raw(self, name: str, rows: Rows = slice(None)) -> Floats:
        """A column's own values, before any transform."""
        values: Floats = self.columns[name].values[self.data_rows(rows)]
        return values

    def values(self, rows: Rows, double_double: bool = False) -> dict[str, Any]:
        """Each variable on some rows: level codes for a factor, else numbers."""
        values: dict[str, Any] = {label: factor.codes[rows] for label, factor in self.factors.items()}
        for label, numbers in self.numbers.items():
            node = self.nodes[label]
            values[label] = numbers[rows]
            if double_double and node.fitted is None:
                exact = evaluate(node, lambda name: self.raw(name.value, rows), True)
                # An intermediate double-double result can overflow where a float does not.
                values[label] = exact if np.isfinite(exact.high + exact.low).all() else values[label]
        return values

    def is_date(self, node: Node) -> bool:
        """Whether the variable is a date column, or a sum of them such as I(day + time)."""
        terms = node.children[0] if (node.kind, node.value) == ("call", "I") else node
        parts = terms.children if (terms.kind, terms.value) == ("binary", "+") else (terms,)
        return all(part.kind == "name" and self.columns[part.value].kind == "date" for part in parts)

    @cached_property
    def never_negative(self) -> list[Node]:
        """Those bases of powers, and divisors, within the response that are so on every row."""
        parts = [part for part in self.formula.response.walk() if part.kind == "binary" and part.value in "^/"]
        operands = [part.children[part.value == "/"] for part in parts]
        return [
            each for each in operands if each.names and evaluate(each, lambda name: self.raw(name.value)).min() >= 0
        ]

    def grouping_column(self, label: str) -> str | None:
        """The column whose values are a factor's levels. None for a condition such as I(x > 3)."""
        return None if condition_in(self.nodes[label]) else self.nodes[label].names[0]

    @property
    def grouping_columns(self) -> list[str]:
        return [name for label in self.factors if (name := self.grouping_column(label))]

    def describe_dropped(self) -> str:
        if not self.dropped:
            return ""
        reasons = [
            group.explain(int(group.rows[0])) + (f" in {len(group.rows):,}" if len(self.dropped) > 1 else "")
            for group in self.dropped[:4]
        ]
        if len(self.dropped) > 4:
            reasons.append("…")
        return f"{plural(self.dropped_count, 'row')} dropped: {'; '.join(reasons)}"
