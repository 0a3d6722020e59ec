"""How a script gets its data: from the file where a plain CSV reader agrees with ours, else written out in full."""

import os
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg_core.data import arrow
from linreg_core.data.cleaning.spelling import MISSING_TEXT
from linreg_core.data.column import LOGICALS, Column
from linreg_core.data.days import parse_day
from linreg_core.errors import LinregError
from linreg_core.language.arithmetic import CONSTANTS
from linreg_core.language.syntax import Node
from linreg_core.text import clean
from linreg_core.workspace.session import Session

MAX_CELLS_WRITTEN_OUT = 2_000_000
Cell = float | str | None


@dataclass(frozen=True)
class ScriptData:
    columns: dict[str, Column]  # as read, before any what-if
    path: str  # empty where the values must be written out
    missing: tuple[str, ...]

    @classmethod
    def of(cls, session: Session) -> "ScriptData":
        frame, path = session.fit.frame, session.work.question.source.path
        columns = frame.dataset.columns(name for name in frame.dataset.names if name in frame.columns)
        for name in frame.grouping_columns:
            if len(columns[name].stray_rows) or columns[name].kind == "date":  # its levels are not all numbers
                columns[name] = _as_text(columns[name])
        is_plain = (
            os.path.isfile(path)
            and not frame.dataset.untidy
            and path == clean(path)
            and path.lower().endswith((".csv", ".txt"))
        )
        for missing in (("", "NA"), MISSING_TEXT) if is_plain else ():
            if _reads_alike(path, columns, missing):
                return cls(columns, path, missing)
        if sum(map(len, columns.values())) > MAX_CELLS_WRITTEN_OUT:
            raise LinregError(
                "This file takes cleaning that a short script cannot repeat, and is too large to write into one.",
                "Export the row table, open that, and export the script from there.",
            )
        return cls(columns, "", ())

    @property
    def logicals(self) -> dict[str, dict[str, float]]:
        """The columns of TRUE and FALSE, with what each of their spellings counts as."""
        flags = {name: column for name, column in self.columns.items() if column.as_logical is not None}
        return {name: {level: LOGICALS[level] for level in flags[name].categories.levels} for name in flags}

    @property
    def count(self) -> int:
        return len(next(iter(self.columns.values())))


def cells_of(column: Column) -> list[Cell]:
    if column.kind == "text":
        codes, levels = column.categories
        return [levels[code] if code >= 0 else None for code in codes.tolist()]
    return [value if np.isfinite(value) else None for value in column.numbers.tolist()]


def _as_text(column: Column) -> Column:
    codes, levels = column.categories
    return Column(
        column.name,
        "text",
        words=arrow.chunked(arrow.from_texts([levels[code] if code >= 0 else "" for code in codes])),
    )


def _reads_alike(path: str, columns: dict[str, Column], missing: tuple[str, ...]) -> bool:
    types = {name: object if column.kind == "text" else float for name, column in columns.items()}
    try:
        with warnings.catch_warnings(action="ignore"), open(path, encoding="utf-8") as file:
            if file.read(1) == "\ufeff":  # which R takes for part of the first name
                return False
            table = pd.read_csv(path, usecols=list(types), dtype=types, na_values=missing, keep_default_na=False)
    except ValueError:
        return False
    return all(
        len(table) == len(column)
        and (
            table[name].fillna("").tolist() == [cell or "" for cell in cells_of(column)]
            if column.kind == "text"
            else np.allclose(table[name], column.numbers, 1e-15, 0, equal_nan=True)
        )
        for name, column in columns.items()
    )


def literal_number(value: float) -> str:
    return repr(value).removesuffix(".0")


def constant(node: Node, beside: Iterable[Column]) -> Cell:
    """A number or a text in a filter, as the columns that it is compared with need it."""
    kinds = {"logical" if column.as_logical is not None else column.kind for column in beside}
    if "text" in kinds:
        return clean(node.value)
    if node.kind == "constant":
        return CONSTANTS[node.value]
    if node.kind == "text" and "logical" in kinds:
        return LOGICALS[clean(node.value)]
    return parse_day(node.value) if node.kind == "text" and "date" in kinds else float(node.value)


def listed(values: Iterable[Cell], literal: Callable[[Cell], str], indent: str) -> str:
    """Literals, separated by commas and in lines of a readable length."""
    lines = [""]
    for text in map(literal, values):
        if lines[-1] and len(lines[-1]) + len(text) > 88:
            lines.append("")
        lines[-1] += f"{text}, "
    return f"\n{indent}".join(line.rstrip() for line in lines).removesuffix(",")
