"""Chooses the rows that a model can use, and works out its variables on them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from linreg_core.data.ambiguity import Ambiguity
from linreg_core.data.cleaning.totals import claiming_columns, find_totals
from linreg_core.data.cleaning.units import as_groups
from linreg_core.data.column import Categories, Column, span_among
from linreg_core.data.dataset import Dataset, Exclusion
from linreg_core.errors import LinregError
from linreg_core.language.arithmetic import evaluate
from linreg_core.language.factors import groups_of
from linreg_core.language.filters import Filter, numbers_of
from linreg_core.language.fitted_calls import fit_calls, has_fitted_calls
from linreg_core.language.formula import Formula
from linreg_core.language.parser import with_source_text
from linreg_core.language.syntax import Node, SourceError
from linreg_core.language.weights import WeightExpression
from linreg_core.model.defaults import choose_formula
from linreg_core.model.frame import Frame, LeftOut
from linreg_core.model.specification import Specification, WhatIf
from linreg_core.model.weights import Weights, check_weights
from linreg_core.support.arrays import Floats, Mask, Rows
from linreg_core.support.text import plural, shorten

MAX_LEVELS = 200


def build_frame(dataset: Dataset, specification: Specification, also: Sequence[str] = ()) -> Frame:
    formula, where, what_if = (
        specification.formula or choose_formula(dataset, where=specification.where),
        specification.where,
        specification.what_if,
    )
    model = Formula.parse(formula, dataset)
    condition = Filter.parse(where, dataset) if where.strip() else None
    weighting = WeightExpression.parse(specification.weights, dataset) if specification.weights.strip() else None
    needed = model.columns + [name for each in (condition, weighting) if each for name in each.tree.names]
    if cluster := specification.errors.cluster and dataset.resolve(specification.errors.cluster):
        specification = replace(specification, errors=replace(specification.errors, cluster=cluster))
        needed = [*needed, cluster]
    dataset.columns([*needed, *also, *(claiming_columns(dataset) if dataset.load_top else ())])
    columns = {name: what_if.apply(column) for name, column in dataset.columns(needed).items()}
    keep, filtered_out, dropped, exclusions = observations(dataset, columns, model.columns, condition, what_if)
    total = len(keep)
    numbers: dict[str, Floats] = {}
    factors: dict[str, Categories] = {}
    excluded = [int(row) for group in dropped for row in group.rows]
    _check_model_columns(model, columns, keep)
    if has_fitted_calls(model):  # as in R, before rows with missing values are dropped
        check_doubts(exclusions, keep)
        model = fit_calls(model, columns, keep)
    with with_source_text(formula):
        for label, node in {str(model.response): model.response, **model.expanded}.items():
            is_response = label == str(model.response)
            if is_response and label in model.predictors and groups_of(node, columns):
                raise SourceError.at(node, f"{label} is on both sides of “~”.")
            if not is_response and (groups := groups_of(node, columns)) is not None:
                if label in model.predictors:
                    factors[label] = groups
                faults = iter([(f"{' or '.join(node.names)} is missing", groups.codes < 0, None)])
            else:
                values = evaluate(node, lambda name: numbers_of(name, columns))
                if is_response or label in model.predictors:
                    numbers[label] = values
                faults = _faults(label, values, [columns[name] for name in node.names])
            dropped += _drop(faults, keep)
    if cluster:
        dropped += _without_cluster(columns[cluster], keep)
    weights = None
    if weighting:
        weights, unweighted = _weights(weighting, columns, keep)
        dropped += unweighted

    check_doubts(exclusions, keep)
    used = None if keep.all() else np.flatnonzero(keep).astype(np.int32)
    n = total if used is None else len(used)
    frame = Frame(
        dataset,
        replace(specification, formula=formula),
        model,
        condition,
        columns,
        used,
        n,
        filtered_out,
        dropped,
        excluded,
        weights=weights,
    )
    _check_enough_rows(frame)
    rows_used = slice(None) if used is None else used
    frame.numbers.update({label: values if used is None else values[used] for label, values in numbers.items()})
    frame.factors.update({label: _levels_in_use(frame, label, factor, rows_used) for label, factor in factors.items()})
    for label, factor in frame.factors.items():
        if frame.nodes[label].value == "relevel" and factor.levels[0] != factors[label].levels[0]:
            raise LinregError(f"No row that is used has the baseline of {label}.", frame.describe_dropped())
    return frame


def observations(
    dataset: Dataset, columns: dict[str, Column], used: list[str], condition: Filter | None, what_if: WhatIf
) -> tuple[Mask, int, list[LeftOut], list[Exclusion]]:
    """The rows that count, how many were filtered out, the totals and comments dropped, and all that may be such."""
    total = len(columns[used[0]])
    commented, totals = dataset.commented_rows(), find_totals(dataset, used)
    if condition:
        _check_filter_columns(condition, columns, [*commented, *totals])
    keep = condition.keeps(columns) if condition else np.ones(total, bool)
    filtered_out = total - int(np.count_nonzero(keep))
    keep[[row for row in what_if.aside if row < total]] = False
    if condition and sum(np.count_nonzero(keep[each.rows]) for each in totals) == np.count_nonzero(keep):
        totals = []  # a filter that keeps nothing else has asked for them
    dropped: list[LeftOut] = []
    for exclusion in [*commented, *totals]:
        if not exclusion.doubt and len(rows := exclusion.rows[keep[exclusion.rows]]):
            dropped.append(LeftOut(exclusion.reason, rows))
            keep[rows] = False
    return keep, filtered_out, dropped, [*commented, *totals]


def _drop(faults: Iterable[tuple[str, Mask, Any]], keep: Mask) -> list[LeftOut]:
    dropped = []
    for reason, bad, strays_of in faults:
        if len(rows := np.flatnonzero(bad & keep)):
            dropped.append(LeftOut(reason, rows, strays_of))
            keep[rows] = False
    return dropped


def _weights(expression: WeightExpression, columns: dict[str, Column], keep: Mask) -> tuple[Weights, list[LeftOut]]:
    """Drops the rows whose weight is missing or zero, and gives the weights of the rest."""
    used = [columns[name] for name in expression.tree.names]
    for column in used:
        _as_numbers(column).check(keep)
    values = expression.of(columns)
    check_weights(expression, values, keep)
    label = f"the weight {expression}"
    dropped = _drop([*_faults(label, values, used), (f"{label} is zero", values == 0, None)], keep)
    return Weights(expression, values[keep]), dropped


def _without_cluster(column: Column, keep: Mask) -> list[LeftOut]:
    """Drops the rows that belong to no cluster."""
    if not column.may_be_groups:
        column.check(keep)
    return _drop([(f"{column.name} is missing", column.group_codes < 0, None)], keep)


def check_doubts(exclusions: list[Exclusion], keep: Mask) -> None:
    for exclusion in exclusions:
        if exclusion.doubt and keep[exclusion.rows].any():
            raise exclusion.doubt


def _check_filter_columns(condition: Filter, columns: dict[str, Column], exclusions: list[Exclusion]) -> None:
    """A filter may compare any text as text."""
    for name in condition.tree.names:
        if columns[name].problem and not (columns[name].kind == "text" and columns[name].may_be_groups):
            wanted = np.ones(len(columns[name]), bool)
            for exclusion in exclusions:
                wanted[exclusion.rows] = bool(exclusion.doubt)
            columns[name].check(wanted)


def _check_model_columns(model: Formula, columns: dict[str, Column], keep: Mask) -> None:
    """factor() settles whether a column is groups."""
    for node in [model.response, *model.variables.values()]:
        for name in node.names:
            column = columns[name]
            if isinstance(column.problem, Ambiguity) and not (node.kind == "name" and node is not model.response):
                if column.may_be_groups and _declares_groups(node):
                    continue
                column = _as_numbers(column)
            column.check(keep)


def _as_numbers(column: Column) -> Column:
    """Without the reading as groups, where only numbers will do."""
    problem = column.problem
    return replace(column, problem=problem.without("factor")) if isinstance(problem, Ambiguity) else column


def _declares_groups(node: Node) -> bool:
    return node.kind == "call" and node.value in ("factor", "as.factor", "relevel")


def _faults(label: str, values: Floats, columns: list[Column]) -> Iterator[tuple[str, Mask, Any]]:
    # A finite sum has only finite terms, and needs no array of its own.
    if all(np.isfinite(span_among(columns, each).total) for each in [values, *(c.values for c in columns)]):
        return
    for column in columns:
        strays = np.zeros(len(values), bool)
        strays[column.stray_rows] = True
        yield f"{column.name} is not a {column.kind}", strays & np.isnan(column.values), column
        yield f"{column.name} is missing", np.isnan(column.values), None
        yield f"{column.name} is infinite", np.isinf(column.values), None
    yield f"{label} is undefined", ~np.isfinite(values), None


def _check_enough_rows(frame: Frame) -> None:
    if frame.n >= 2:
        return
    if frame.where and frame.filtered_out == frame.total:
        raise LinregError(f"No row of {frame.dataset.name} has {frame.where.tree}.")
    usable = "" if frame.n == frame.total else "usable "
    count = f"only one {usable}row" if frame.n else f"no {usable}rows"
    hints = []
    if frame.dropped:
        hints.append(f"{frame.describe_dropped()}.")
    elif frame.where:
        hints.append(f"{plural(frame.filtered_out, 'row')} filtered out.")
    if frame.dataset.untidy:
        hints.append(f"It was read as {frame.dataset.how_read}.")
    raise LinregError(f"{frame.dataset.name} has {count}, and a line needs two.", " ".join(hints))


def _levels_in_use(frame: Frame, label: str, factor: Categories, rows: Rows) -> Categories:
    codes = factor.codes[rows]
    present = np.zeros(len(factor.levels), bool)
    present[codes] = True
    levels = [level for level, is_present in zip(factor.levels, present, strict=True) if is_present]
    if len(levels) > MAX_LEVELS:
        raise LinregError(
            f"{label} has {len(levels):,} different values, such as “{shorten(levels[0])}”, "
            f"and a factor may have {MAX_LEVELS}.",
            "Leave it out, or write its cells as plain numbers or dates.",
        )
    if (node := frame.nodes[label]).kind == "name" and not frame.columns[node.value].level_order:
        _check_are_groups(node.value, levels, frame.n, frame.columns[node.value].cell(frame.data_rows(0)))
    if len(levels) < 2:
        raise LinregError(
            f"{label} is “{levels[0]}” in every row used, so it has no groups to compare.", frame.describe_dropped()
        )
    return Categories(codes if present.all() else (np.cumsum(present, dtype=np.int32) - 1)[codes], levels)


def _check_are_groups(name: str, levels: list[str], count: int, example: str) -> None:
    """Text that hardly repeats is most likely numbers or dates in a form that is not understood, or else names."""
    has_digits = 2 * sum(any(map(str.isdigit, level)) for level in levels) > len(levels)
    if len(levels) > 2 and len(levels) > (0.75 if has_digits else 0.9) * count:
        raise Ambiguity(
            f"{name} cannot be read as numbers or dates, and with {len(levels)} different values in {count} rows, "
            f"such as “{shorten(example)}”, it hardly makes groups. Its cells may need rewriting.",
            as_groups(name),
        )
