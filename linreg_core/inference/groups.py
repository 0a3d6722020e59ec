"""One fit for each group of a model's rows."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from linreg_core.data.dataset import from_columns
from linreg_core.data.options import ReadOptions
from linreg_core.errors import LinregError
from linreg_core.model.fit import Fit, fit_model
from linreg_core.model.specification import WhatIf
from linreg_core.support.arrays import Ints

MAX_GROUPS = 200


class Group(NamedTuple):
    level: str
    rows: Ints  # of the dataset
    fit: Fit | None
    error: str = ""  # why there is no fit


class Groups(NamedTuple):
    column: str
    groups: list[Group]  # in level order
    missing: int  # the rows in no group


def fit_groups(whole: Fit, by: str) -> Groups:
    """Splits the rows that `whole` uses, so totals, filters and what-if changes are already dealt with."""
    frame = whole.frame
    name = frame.dataset.resolve(by)
    if name in [*frame.formula.predictor_columns, *frame.formula.response.names]:
        raise LinregError(f"{name} is in the model, and would not vary within a group.", "Take it out of the formula.")
    column, used = frame.column(name), frame.data_rows(np.arange(frame.n))
    if not column.may_be_groups:
        column.check(frame.is_used())
    codes, levels = column.categories.codes[used], column.categories.levels
    counts = np.bincount(codes + 1, minlength=len(levels) + 1)
    if not 0 < (present := np.count_nonzero(counts[1:])) <= MAX_GROUPS:
        raise LinregError(f"{name} has {present:,} values on the model's rows, and groups need 1 to {MAX_GROUPS}.")
    parts = np.split(used[np.argsort(codes, kind="stable")], np.cumsum(counts)[:-1])
    groups = [_fit_group(whole, level, rows) for level, rows in zip(levels, parts[1:], strict=True) if len(rows)]
    return Groups(name, groups, len(parts[0]))


def _fit_group(whole: Fit, level: str, rows: Ints) -> Group:
    frame = whole.frame
    names = [name for name in frame.dataset.names if name in frame.columns]
    part = from_columns(level, {name: frame.columns[name].on_rows(rows) for name in names})
    part.options, part.row_names = ReadOptions(keep_subtotals=True), frame.dataset.row_names
    part.extra = frame.dataset.extra
    try:
        fit = fit_model(part, replace(frame.specification, where="", what_if=WhatIf()))
    except LinregError as error:
        return Group(level, rows, None, error.message)
    return Group(level, rows, fit)
