"""Choosing what to fit: columns, a formula, a filter, logs."""

from dataclasses import replace

from linreg_core.errors import LinregError
from linreg_core.language.filters import Filter
from linreg_core.language.formula import Formula
from linreg_core.language.syntax import Node
from linreg_core.language.update import updated
from linreg_core.workspace import edits
from tui.framework.dialog import Dialog
from tui.workbench.commands.registry import command
from tui.workbench.dialogs.columns import column_picker, completions
from tui.workbench.state.context import Context
from tui.workbench.state.fitting import latest_request, refit


def _axes(context: Context) -> tuple[Node, Node]:
    analysis, frame = context.session.analysis, context.fit.frame
    if analysis.direct:
        return analysis.direct.axes
    numeric = context.fit.regressors[context.session.coefficient].numeric or frame.formula.predictors
    x = frame.nodes[numeric[0]] if numeric else frame.formula.response
    # One column of poly() or ns() cannot be written in a formula.
    return Node("name", x.names[0]) if x.kind == "column" else x, frame.formula.response


def _choose(context: Context, axis: int) -> None:
    def accept(name: str) -> None:
        axes = list(_axes(context))
        if axes[1 - axis].names == [name] and axes[0] != axes[1]:  # the other axis's column: they change places
            axes[1 - axis] = axes[axis]
        axes[axis] = Node("name", name)
        refit(context, edits.with_axes(context.session.analysis, *axes))

    context.dialog = column_picker(context, f"Choose {'xy'[axis]}", accept)


command("x", "Choose x", "Model", lock="model", footer=("x y", "columns"), footer_in="fit", rank=6)(
    lambda c: _choose(c, 0)
)
command("y", "Choose y", "Model", lock="model")(lambda c: _choose(c, 1))


@command(
    "f", "Type a formula", "Model", lock="model", footer=("f", "formula"), footer_in="fit summary checks models", rank=7
)
def formula(context: Context) -> None:
    dataset = context.session.analysis.dataset

    def accept(text: str) -> None:
        text = updated(text, context.fit.frame.formula, dataset)
        Formula.parse(text, dataset)
        refit(context, replace(latest_request(context), formula=text))

    context.dialog = Dialog(
        "Formula",
        accept,
        "As in R: y ~ a + b, a * b, I(x^2), log(x), factor(g), - 1. To change this model: . ~ . - x",
        context.fit.frame.formula.text,
        lambda typed: completions(
            dataset,
            typed,
            ("log(", "log2(", "log10(", "sqrt(", "exp(", "factor(", "relevel(", "I(", "poly(", "ns(", "scale("),
        ),
        completes=True,
    )


@command("/", "Filter the rows", "Model", lock="data", footer=("/", "filter"), footer_in="rows", rank=6)
def filter_rows(context: Context) -> None:
    dataset = context.session.analysis.dataset

    def accept(text: str) -> None:
        if text.strip():
            Filter.parse(text, dataset)
        refit(context, replace(latest_request(context), where=text.strip()))

    context.dialog = Dialog(
        "Filter",
        accept,
        'Such as year >= 2016 & species == "Adelie". Leave it empty for all rows.',
        latest_request(context).where,
        lambda typed: completions(dataset, typed, ("is.na(",)),
        completes=True,
    )


def _plain_axes(context: Context) -> tuple[Node, Node]:
    direct = context.session.analysis.direct
    if (
        direct is None
        or str(direct.x) not in context.fit.frame.formula.predictors
        or len(context.fit.frame.numbers) > 2
    ):
        raise LinregError("That needs a model with one x.", "f types any formula.")
    return direct.axes


@command("L", "Log axes: both, x, y, none", "Model", lock="model")
def log_axes(context: Context) -> None:
    x, y = _plain_axes(context)
    cycle = [(True, True), (True, False), (False, True), (False, False)] * 2
    now = cycle.index((edits.is_logged(x), edits.is_logged(y)))
    ranges = context.fit.frame.ranges
    possible = [edits.is_logged(node) or ranges[str(node)][1] > 0 for node in (x, y)]
    if not any(possible):
        raise LinregError("Neither x nor y has a value above zero, so they have no logarithms.")
    log_x, log_y = next(logs for logs in cycle[now + 1 :] if logs[0] <= possible[0] and logs[1] <= possible[1])
    refit(context, edits.with_axes(context.session.analysis, edits.logged(x, log_x), edits.logged(y, log_y)))


@command("w", "Swap x and y", "Model", lock="model")
def swap(context: Context) -> None:
    x, y = _plain_axes(context)
    refit(context, edits.with_axes(context.session.analysis, y, x))
