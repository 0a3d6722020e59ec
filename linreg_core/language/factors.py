"""The factors of a formula: text columns, factor(), relevel(), and a condition in I()."""

from collections.abc import Mapping

import numpy as np

from linreg_core.data.column import Categories, Column, recode
from linreg_core.errors import suggest
from linreg_core.language.filters import is_condition, truth
from linreg_core.language.syntax import Node, SourceError
from linreg_core.support.text import clean


def condition_in(node: Node) -> Node | None:
    is_wrapped = (node.kind, node.value, len(node.children)) == ("call", "I", 1)
    return node.children[0] if is_wrapped and is_condition(node.children[0]) else None


def condition_groups(condition: Node, columns: Mapping[str, Column], checks_levels: bool = True) -> Categories:
    return Categories(np.array([-1, 1, 0], np.int32)[truth(condition, columns, checks_levels)], ["FALSE", "TRUE"])


def groups_of(node: Node, columns: Mapping[str, Column]) -> Categories | None:
    """A factor's codes and levels; None for a numeric variable."""
    if condition := condition_in(node):
        return condition_groups(condition, columns)
    match node.kind, node.value:
        case "name", name if columns[name].kind == "text":
            return columns[name].categories
        case "call", "factor" | "as.factor":
            if len(node.children) != 1 or node.children[0].kind != "name":
                raise SourceError.at(node, f"{node.value}() takes the name of one column.", _BASELINE_HINT)
            return columns[node.children[0].value].categories
        case "call", "relevel":
            return _with_baseline(node, columns)
    return None


_BASELINE_HINT = 'relevel(factor(g), ref = "b") chooses the baseline.'


def _with_baseline(call: Node, columns: Mapping[str, Column]) -> Categories:
    groups = groups_of(call.children[0], columns)
    baseline = call.children[-1]
    baseline = baseline.children[0] if (baseline.kind, baseline.value) == ("argument", "ref") else baseline
    if groups is None or len(call.children) != 2 or baseline.kind != "text" or condition_in(call.children[0]):
        raise SourceError.at(call, "relevel() takes groups, and one of them in quotation marks.", _BASELINE_HINT)
    codes, levels = groups
    if (wanted := clean(baseline.value)) not in levels:
        raise SourceError.at(baseline, f"There is no group “{wanted[:40]}”.", suggest(wanted, levels[:2000], "groups"))
    return recode(codes, levels, list(dict.fromkeys([wanted, *levels])))
