"""What both commands and panes need to know, beyond the workspace. Each is None while a job is working it out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from linreg_core.arrays import Floats, Ints, Rows
from linreg_core.model import distributions
from linreg_core.model.cloud import Window
from linreg_core.model.fit import Fit
from linreg_core.model.line import Line, residuals
from linreg_core.model.projection import Partial, Projection, other_slopes
from linreg_core.progress import blocks
from linreg_core.solvers import solve_all
from linreg_core.solvers.answer import Answer, Problem
from linreg_core.solvers.descent import Run, Settings, descend
from linreg_core.workspace.analysis import Analysis
from tui.context import Context

SORTS = ("row", "label", "x", "y", "fit", "resid", "resid²")


def projection(context: Context) -> Projection:
    analysis, index = context.session.analysis, context.session.coefficient
    if analysis.direct:
        return analysis.direct
    others = other_slopes(context.fit, context.work.line, index)
    return context.layer("partial", (analysis.fit, index, others), lambda: Partial(analysis.fit, index, others))


def window(context: Context) -> Window | None:
    if context.look.window:
        return Window(*context.look.window)
    shown = projection(context)
    return context.derive("extent", shown, lambda: shown.extent.padded())


def needs_scipy_or_time(context: Context) -> bool:
    return context.is_large or not distributions.are_loaded()


@dataclass(frozen=True, eq=False)
class Order:
    """The model's rows as the data pane lists them."""

    count: int
    rows: Ints | None = None  # None for the order of the file
    positions: Ints | None = None
    descending: bool = False

    def rows_at(self, start: int, stop: int) -> Ints:
        places = np.arange(max(start, 0), min(stop, self.count))
        places = self.count - 1 - places if self.descending else places
        return places if self.rows is None else self.rows[places]

    def position(self, row: int) -> int:
        place = row if self.positions is None else int(self.positions[row])
        return self.count - 1 - place if self.descending else place


def order(context: Context) -> Order:
    """While a large table is being sorted again, the last order stands."""
    look, analysis, shown = context.look, context.session.analysis, projection(context)
    sort = look.sort if look.sort in SORTS and (look.sort != "label" or analysis.labels) else "row"
    line = context.work.line if sort in SORTS[4:] else ()
    if sort == "row":
        return Order(context.fit.n, descending=look.descending)
    key, is_heavy = (sort, shown, line), context.fit.n > 2000
    found = context.derive_if_possible("order", key, lambda: _sorted(analysis, shown, sort, line), is_heavy, stale=True)
    rows, positions = found or (None, None)
    return Order(context.fit.n, rows, positions, look.descending)


def _sorted(analysis: Analysis, shown: Projection, sort: str, line: Line) -> tuple[Ints, Ints]:
    fit = analysis.fit
    if sort == "label":
        keys = analysis.label_ranks()
    else:
        keys = np.empty(fit.n)
        for rows in blocks(fit.n, "Sorting"):
            keys[rows] = _sort_keys(fit, shown, sort, line, rows)
    rows_in_order = np.argsort(keys, kind="stable" if fit.n < 100_000 else None).astype(np.int32)
    positions = np.empty_like(rows_in_order)
    positions[rows_in_order] = np.arange(fit.n, dtype=np.int32)
    return rows_in_order, positions


def _sort_keys(fit: Fit, shown: Projection, sort: str, line: Line, rows: Rows) -> Floats:
    if sort in ("x", "y"):
        return shown.points(rows)[0] if sort == "x" else fit.frame.y[rows]
    errors = residuals(fit, line, rows)
    return fit.frame.y[rows] - errors if sort == "fit" else errors if sort == "resid" else np.abs(errors)


def selected_row(context: Context) -> int | None:
    """Among the model's rows."""
    return None if context.look.selected is None else context.fit.frame.model_row(context.look.selected)


class Grouping(NamedTuple):
    levels: list[str]
    of: Callable[[Rows], Ints] | None


def grouping(context: Context) -> Grouping | None:
    """What the points are coloured by: the chosen column, else the model's factor."""
    analysis, name = context.session.analysis, context.look.colour_by
    if name not in analysis.dataset.names:
        direct = analysis.direct
        return context.layer(
            "grouping",
            direct,
            lambda: Grouping(direct.groups, direct.group_of) if direct and direct.factor else Grouping([], None),
        )

    def load() -> Grouping:
        codes, levels = analysis.groups(name)
        return Grouping(levels, lambda rows: codes[analysis.fit.frame.data_rows(rows)])

    return context.derive("grouping", name, load, context.is_large or bool(analysis.dataset.load_top))


def descent_is_heavy(context: Context, settings: Settings) -> bool:
    is_short = (settings.steps or 10**9) <= 2000 or (
        settings.rate is None and settings.standardised and context.fit.rank <= 2
    )
    return context.is_large or not is_short


def descent_run(context: Context) -> Run | None:
    analysis, settings = context.session.analysis, context.work.descent
    if settings.start is None or context.hides_answer:
        return None
    return context.derive(
        "descent", settings, lambda: descend(analysis.moments, settings), descent_is_heavy(context, settings)
    )


def current_run(context: Context) -> Run | None:
    """The descent, unless the line has since been moved off it."""
    run = descent_run(context)
    return run if run and run.line(context.work.step) == context.work.line else None


def answers(context: Context) -> dict[str, Answer] | None:
    analysis, settings = context.session.analysis, context.work.descent
    problem_is_heavy = descent_is_heavy(context, settings)
    return context.derive(
        "methods", settings, lambda: solve_all(Problem(analysis.fit, analysis.moments, settings)), problem_is_heavy
    )
