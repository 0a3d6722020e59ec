"""The rows that a model uses, its variables on those rows, and why each other row was left out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from linreg_core.arrays import Floats, Ints, Mask, Rows
from linreg_core.data.column import Categories, Column
from linreg_core.data.dataset import Dataset
from linreg_core.errors import LinregError
from linreg_core.language.arithmetic import evaluate
from linreg_core.language.filters import Filter, numbers_of
from linreg_core.language.formula import Formula
from linreg_core.language.parser import pointing_into
from linreg_core.language.syntax import Node, SourceError
from linreg_core.text import plural

MAX_LEVELS = 200


@dataclass(frozen=True)
class WhatIf:
    """Changes to the data, held beside it so that the data itself is never touched."""

    aside: tuple[int, ...] = ()
    added: int = 0  # rows after the last
    cells: tuple[tuple[int, str, float | str], ...] = ()  # row, column, new value

    def apply(self, column: Column) -> Column:
        cells = {row: value for row, name, value in self.cells if name == column.name}
        return column.edited(self.added, cells) if cells or self.added else column


@dataclass(frozen=True)
class LeftOut:
    reason: str
    rows: Ints
    strays_of: Column | None = None

    def explain(self, row: int) -> str:
        return f"{self.reason} (“{(self.strays_of.stray(row) or '')[:30]}”)" if self.strays_of else self.reason


@dataclass(frozen=True, eq=False)
class Frame:
    dataset: Dataset
    formula: Formula
    where: Filter | None
    what_if: WhatIf
    columns: dict[str, Column]  # every row of them
    used: Ints | None  # the dataset's row for each of the model's; None where they are the same
    n: int
    filtered_out: int
    dropped: list[LeftOut]
    numbers: dict[str, Floats] = field(default_factory=dict)  # by label, the response included
    factors: dict[str, Categories] = field(default_factory=dict)

    @property
    def response(self) -> str:
        return str(self.formula.response)

    @property
    def y(self) -> Floats:
        return self.numbers[self.response]

    @property
    def total(self) -> int:
        """Every row, used or not, with those added."""
        return len(next(iter(self.columns.values())))

    @property
    def rows_read(self) -> int:
        return self.total - self.what_if.added

    @property
    def dropped_count(self) -> int:
        return sum(len(group.rows) for group in self.dropped)

    @cached_property
    def nodes(self) -> dict[str, Node]:
        return {**self.formula.variables, self.response: self.formula.response}

    @cached_property
    def ranges(self) -> dict[str, tuple[float, float]]:
        return {label: (float(values.min()), float(values.max())) for label, values in self.numbers.items()}

    def data_rows(self, rows: Any) -> Any:
        return rows if self.used is None else self.used[rows]

    def model_row(self, data_row: int) -> int | None:
        if self.used is None:
            return data_row if data_row < self.n else None
        at = int(np.searchsorted(self.used, np.int32(data_row)))  # a wider key would convert the whole array
        return at if at < self.n and self.used[at] == data_row else None

    def raw(self, name: str, rows: Rows = slice(None)) -> Floats:
        """A column's own values, before any transform."""
        values: Floats = self.columns[name].numbers[self.data_rows(rows)]
        return values

    def values(self, rows: Rows, doubled: bool = False) -> dict[str, Any]:
        """Each variable on some rows: level codes for a factor, else numbers."""
        values: dict[str, Any] = {label: factor.codes[rows] for label, factor in self.factors.items()}
        for label, numbers in self.numbers.items():
            node = self.nodes[label]
            values[label] = evaluate(node, lambda name: self.raw(name.value, rows), True) if doubled else numbers[rows]
        return values

    def describe_dropped(self) -> str:
        if not self.dropped:
            return ""
        reasons = [
            group.explain(int(group.rows[0])) + (f" in {len(group.rows):,}" if len(self.dropped) > 1 else "")
            for group in self.dropped[:4]
        ]
        return f"{plural(self.dropped_count, 'row')} dropped: {'; '.join(reasons)}{'; …' * (len(self.dropped) > 4)}"


def factor_column(node: Node, columns: Mapping[str, Column]) -> Column | None:
    """The column behind a variable that is a factor."""
    if node.kind == "call" and node.value == "factor":
        if len(node.children) != 1 or node.children[0].kind != "name":
            raise SourceError.at(node, "factor() takes the name of one column.")
        return columns[node.children[0].value]
    return columns[node.value] if node.kind == "name" and columns[node.value].kind == "text" else None


def build_frame(
    dataset: Dataset, formula: str, where: str = "", what_if: WhatIf | None = None, also: Sequence[str] = ()
) -> Frame:
    """`also` names columns that the caller will want, so that one pass over the file reads them all."""
    what_if = what_if or WhatIf()
    model = Formula.parse(formula, dataset)
    condition = Filter.parse(where, dataset) if where.strip() else None
    needed = model.columns + (condition.tree.names if condition else [])
    dataset.columns([*needed, *also])
    loaded = dataset.columns(needed)
    for column in loaded.values():
        if column.problem:
            raise column.problem
    columns = {name: what_if.apply(column) for name, column in loaded.items()}
    total = len(columns[model.columns[0]])
    keep = condition.keeps(columns) if condition else np.ones(total, bool)
    filtered_out = total - int(np.count_nonzero(keep))
    keep[[row for row in what_if.aside if row < total]] = False

    numbers: dict[str, Floats] = {}
    factors: dict[str, Categories] = {}
    dropped: list[LeftOut] = []
    with pointing_into(formula):
        for label, node in {str(model.response): model.response, **model.variables}.items():
            is_response = label == str(model.response)
            if not is_response and (grouping := factor_column(node, columns)) is not None:
                if label in model.predictors:
                    factors[label] = grouping.categories
                faults = iter([(f"{grouping.name} is missing", grouping.categories.codes < 0, None)])
            else:
                values = evaluate(node, lambda name: numbers_of(name, columns))
                if is_response or label in model.predictors:
                    numbers[label] = values
                faults = _faults(label, values, [columns[name] for name in node.names])
            for reason, bad, strays_of in faults:
                if len(rows := np.flatnonzero(bad & keep)):
                    dropped.append(LeftOut(reason, rows, strays_of))
                    keep[rows] = False

    used = None if keep.all() else np.flatnonzero(keep).astype(np.int32)
    n = total if used is None else len(used)
    frame = Frame(dataset, model, condition, what_if, columns, used, n, filtered_out, dropped)
    _check_enough_rows(frame)
    rows_used = slice(None) if used is None else used
    frame.numbers.update({label: values[rows_used] for label, values in numbers.items()})
    frame.factors.update(
        {label: _levels_in_use(label, factor, rows_used, frame.describe_dropped()) for label, factor in factors.items()}
    )
    return frame


def _faults(label: str, values: Floats, columns: list[Column]) -> Iterator[tuple[str, Mask, Any]]:
    if np.isfinite(values).all() and all(c.numbers is values or np.isfinite(c.numbers).all() for c in columns):
        return
    for column in columns:
        strays = np.zeros(len(values), bool)
        strays[column.stray_rows] = True
        yield f"{column.name} is not a {column.kind}", strays & np.isnan(column.numbers), column
        yield f"{column.name} is missing", np.isnan(column.numbers), None
        yield f"{column.name} is infinite", np.isinf(column.numbers), None
    yield f"{label} is undefined", ~np.isfinite(values), None


def _check_enough_rows(frame: Frame) -> None:
    if frame.n >= 2:
        return
    if frame.where and frame.filtered_out == frame.total:
        raise LinregError(f"No row of {frame.dataset.name} has {frame.where.tree}.")
    usable = "" if frame.n == frame.total else "usable "
    count = f"only one {usable}row" if frame.n else f"no {usable}rows"
    cause = frame.describe_dropped() or (f"{plural(frame.filtered_out, 'row')} filtered out" * bool(frame.where))
    raise LinregError(f"{frame.dataset.name} has {count}, and a line needs two.", cause and f"{cause}.")


def _levels_in_use(label: str, factor: Categories, rows: Rows, dropped: str) -> Categories:
    codes = factor.codes[rows]
    present = np.zeros(len(factor.levels), bool)
    present[codes] = True
    levels = [level for level, is_present in zip(factor.levels, present, strict=True) if is_present]
    if len(levels) > MAX_LEVELS:
        raise LinregError(
            f"{label} has {len(levels):,} different values, and a factor may have {MAX_LEVELS}.",
            f"Leave it out, or if it should be numbers, add --numeric {label}.",
        )
    if len(levels) < 2:
        raise LinregError(f"{label} is “{levels[0]}” in every row used, so it has no groups to compare.", dropped)
    return Categories(codes if present.all() else (np.cumsum(present, dtype=np.int32) - 1)[codes], levels)
