"""The data embedded in a script: the model's columns on the rows used, as linreg read them.

No script reads the file or repeats the choice of rows, since no two readers agree on every file.
"""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa

from linreg_core.data import arrow
from linreg_core.data.column import Categories, recode
from linreg_core.language.arithmetic import COMPARE, FUNCTIONS
from linreg_core.language.factors import condition_in
from linreg_core.language.fitted_calls import has_fitted_calls
from linreg_core.language.syntax import Node
from linreg_core.language.transforms import BasisColumn, NaturalSplines, OrthogonalPolynomials, Scaling
from linreg_core.model.frame import Frame
from linreg_core.reports.weights import weighted_by
from linreg_core.support.arrays import Floats, Ints
from linreg_core.support.progress import blocks
from linreg_core.support.text import clean

LINE_WIDTH = 96
MAX_WRAPPED_VALUES = 2000  # values in a column whose lines are kept short
LONG_LINE = 150  # values; R reads a script 4,096 bytes at a time
# In a formula R would take these for its dots, for its own columns such as (weights), for calls, or for escapes.
_UNSAFE_NAME = re.compile(rf"\.+[0-9]*|(?:I|factor|as\.factor|relevel|{'|'.join(FUNCTIONS)}|)\(.*|.*\\.*|.{{200,}}")


class ScriptData:
    """The script's data frame. A column used both as a factor and as numbers appears twice, under two names."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.columns: dict[str, Floats | Categories] = {}  # by the script's name for each
        self._names: dict[tuple[str, bool], str] = {}  # by linreg's name, and whether it is groups
        # Each poly() and ns(), which the script computes: its variable, and the script's names for its columns.
        self.bases: dict[OrthogonalPolynomials | NaturalSplines, tuple[Node, list[str]]] = {}
        self._rows = slice(None) if frame.used is None else frame.used
        labels = [frame.response, *frame.formula.predictors]
        self.variables = {label: self._variable(label) for label in labels}  # in the script's names
        self.weights = self.in_numbers(frame.weights.expression.tree) if frame.weights else None

    def _variable(self, label: str) -> Node:
        frame, node = self.frame, self.frame.nodes[label]
        if label not in frame.factors or self._is_comparison(node):
            return self.in_numbers(node)
        if condition_in(node):
            return Node("name", self._add(label, frame.factors[label]))
        (name,) = node.names
        codes, levels = frame.columns[name].categories
        present = [level for level in levels if level in frame.factors[label].levels]
        column = self._add(name, recode(codes[self._rows], levels, present))
        return _on_column(node, column)

    def _is_comparison(self, node: Node) -> bool:
        """Whether it is one comparison of plain numbers, which means the same in every language."""
        condition, columns = condition_in(node), self.frame.columns
        return (
            condition is not None
            and condition.value in COMPARE
            and all(part.kind != "text" for part in node.walk())
            and all(
                columns[n].kind == "number" and np.isfinite(columns[n].values[self._rows]).all() for n in node.names
            )
        )

    def in_numbers(self, node: Node) -> Node:
        """Rewrites a numeric expression in the script's column names, and adds the columns that it uses."""
        if node.kind == "name":
            return replace(node, value=self._add(node.value, self.frame.columns[node.value].values[self._rows]))
        match node.fitted:
            case float(value):
                return _constant(value)
            case Scaling(centre, spread):
                centred = Node("binary", "-", (grouped(self.in_numbers(node.children[0])), _constant(centre)))
                return grouped(Node("binary", "/", (grouped(centred), _constant(spread))))
            case BasisColumn(basis, index):
                if basis not in self.bases:
                    self.bases[basis] = self.in_numbers(node.children[0]), self._basis_names(basis.width)
                return Node("name", self.bases[basis][1][index])
        children = tuple(map(self.in_numbers, node.children))
        return grouped(children[0]) if node.kind == "column" else replace(node, children=children)

    def _basis_names(self, width: int) -> list[str]:
        stem = f"basis{len(self.bases) + 1}."
        while any(name.startswith(stem) for name in self.frame.columns):
            stem += "."
        return [f"{stem}{index + 1}" for index in range(width)]

    def _add(self, name: str, values: Floats | Categories) -> str:
        key = name, isinstance(values, Categories)
        if key not in self._names:
            stem = name
            if _UNSAFE_NAME.fullmatch(name) or name != clean(name):
                stem = re.sub(r"\W+", "_", name[:60]).strip("_") or "column"
            own, copies = stem, 1
            while own in self.columns or (own != name and own in self.frame.columns):
                copies += 1
                own = f"{stem}_{copies}"
            self._names[key], self.columns[own] = own, values
        return self._names[key]

    def indicator(self, label: str, code: int) -> Node:
        """The condition that holds on the rows of one of a factor's levels."""
        node, level = self.variables[label], self.frame.factors[label].levels[code]
        if comparison := condition_in(node):
            return comparison if level == "TRUE" else Node("binary", "==", (grouped(comparison), Node("number", "0")))
        return Node("binary", "==", (Node("name", node.names[0]), Node("text", level)))

    @property
    def row_numbers(self) -> Ints | None:
        """Counted from 1; None if every row is used."""
        return None if self.frame.used is None else self.frame.used + 1

    def notes(self) -> Iterator[str]:
        """Where the data came from, and what was done to it."""
        frame = self.frame
        total = len(next(iter(frame.columns.values())))
        yield f"The model is {frame.formula.text}{weighted_by(frame)}."
        share = "the" if frame.n == total else f"{frame.n:,} of the"
        yield f"The data is {share} {total:,} rows of {frame.dataset.name}, as linreg read them."
        if frame.where:
            yield f"The filter was {frame.where.tree}."
        if has_fitted_calls(frame.formula):
            yield "Its means, scales and bases are fixed as linreg fitted them, before dropping incomplete rows."
        if aside := frame.what_if.aside:
            yield f"Set aside: {'rows' if len(aside) > 1 else 'row'} {', '.join(str(row + 1) for row in aside)}."
        for row, name, value in frame.what_if.cells:
            if name in frame.columns:
                yield f"What if: {name} in row {row + 1} is {value}."
        for (name, is_groups), own in self._names.items():
            if own != name:
                yield f"{own} is {name}, as {'groups' if is_groups else 'numbers'}."
            if not is_groups and frame.columns[name].kind == "date":
                yield f"{own} is in days since 1970-01-01."


def _on_column(node: Node, column: str) -> Node:
    """A factor() or relevel() of this column, with its baseline spelt as the level is."""
    value = {"name": column, "text": clean(node.value)}.get(node.kind, node.value)
    return replace(node, value=value, children=tuple(_on_column(child, column) for child in node.children))


def _constant(value: float) -> Node:
    number = Node("number", repr(value))
    return grouped(number) if value < 0 else number


def grouped(node: Node) -> Node:
    return Node("group", "", (node,))


def comment(text: str) -> str:
    return textwrap.fill(clean(text), LINE_WIDTH, initial_indent="# ", subsequent_indent="# ")


def literal_number(value: float) -> str:
    return repr(float(value)).removesuffix(".0")


def number_lines(values: Floats | Ints, in_hexadecimal: bool = False) -> Iterator[str]:
    """Lines of space-separated values, each with enough digits to round-trip."""

    def written(piece: Floats | Ints) -> list[str]:
        if in_hexadecimal:
            return list(map(float.hex, piece.tolist()))
        texts: list[str] = arrow.from_numpy(piece).cast(pa.string()).to_pylist()
        return texts

    if len(values) <= MAX_WRAPPED_VALUES:
        yield from textwrap.wrap(" ".join(written(values)), LINE_WIDTH - 4, break_on_hyphens=False)
        return
    for rows in blocks(len(values), "Writing the data", 400 * LONG_LINE):
        texts = written(values[rows])
        yield from (" ".join(texts[start : start + LONG_LINE]) for start in range(0, len(texts), LONG_LINE))


def listed(items: Iterable[str]) -> str:
    """Code separated by commas, in lines of a readable length."""
    lines = [""]
    for text in items:
        if lines[-1] and len(lines[-1]) + len(text) > LINE_WIDTH - 8:
            lines.append("")
        lines[-1] += f"{text}, "
    return "\n    ".join(line.rstrip() for line in lines).removesuffix(",")
