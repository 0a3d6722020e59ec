"""Which columns the data pane has room for, and how each writes its numbers."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from linreg_core.data.days import show_day
from linreg_core.lines.line import y_spread
from linreg_core.plotdata.projection import ScatterProjection
from linreg_core.plotdata.strips import StripProjection
from linreg_core.support.arrays import Floats, sample_rows
from linreg_core.support.numerals import decimals_for, fixed, squared
from tui.drawing.canvas import width_of
from tui.workbench import queries
from tui.workbench.display import Display

LABEL_WIDTH = 24
SHORTEST_LABEL = 7
_LAYOUTS = ((0, 1, 2, 3, 4, 5), (0, 1, 2, 3, 4), (0, 1, 2, 3), (0, 1, 3))  # of x, y, fit, resid, resid² and share


class Field(NamedTuple):
    sort: str
    title: str
    width: int
    show: Callable[[Floats], list[str]]  # a figure that follows the line comes padded to the width
    values: str = ""  # which of a row's figures it shows, if not the one that it sorts by


def _fixed_each(values: Floats, decimals: int, width: int, square: bool = False) -> list[str]:
    """`fixed` for a column, which formats in one call all the values that fit."""
    with np.errstate(all="ignore"):
        # The first rounding removes noise, so that a tie goes the same way on every machine.
        rounded = (values * values if square else values).round(decimals + 6).round(decimals) + 0.0
    column = f"%{width}.{decimals}f\n" * len(values) % tuple(rounded.tolist())
    texts = column.replace("-", "−").splitlines()
    if len(column) == (width + 1) * len(texts) and "n" not in column:  # as in nan and inf
        return texts
    return [
        text
        if len(text) == width and text[-1].isdigit()
        else fixed(squared(abs(value)) if square else value, decimals, width).rjust(width)
        for text, value in zip(texts, values.tolist(), strict=True)
    ]


def _percentages(shares: Floats) -> list[str]:
    return [f"{text}%" if text[-1].isdigit() else f" {text}" for text in _fixed_each(100 * shares, 1, 5)]


def _each(show: Callable[[float], str]) -> Callable[[Floats], list[str]]:
    return lambda values: list(map(show, values.tolist()))


def _number_field(sort: str, title: str, values: list[float], decimals: int, longest_title: int) -> Field:
    width = min(max(len(fixed(value, decimals, 11)) for value in values), 11)
    width = max(width, min(width_of(title), longest_title))
    title = title if width_of(title) <= width or width > 7 else sort  # “x” says more than “bil…”
    return Field(sort, title, width, lambda values: _fixed_each(values, decimals, width))


def _level_field(strips: StripProjection, longest_title: int) -> Field:
    title = strips.titles[0]
    width = min(max(map(width_of, [title, *strips.levels])), max(longest_title, 6))
    return Field("x", title, width, _each(lambda x: strips.levels[round(x)]))


def _decimals_written(values: Floats, spread: float) -> int:
    """As many decimals as the data has, up to four significant digits of its range."""
    most = decimals_for(spread, 4)
    with np.errstate(all="ignore"):
        return next(
            (count for count in range(min(most, 15)) if np.allclose(values, values.round(count), 1e-14, 0)), most
        )


def _fields(display: Display, longest_title: int) -> list[Field]:
    """Their widths come from the data and not from the line, so nothing shifts as the line moves."""
    fit, shown = display.fit, queries.projection(display)
    rows = sample_rows(fit.n, 200)
    x, y = shown.points(rows)[0], fit.frame.y[rows]
    x_name = str(shown.x) if isinstance(shown, ScatterProjection) else fit.names[shown.index]
    fields = []
    for sort, name, values, is_date in zip("xy", (x_name, fit.frame.response), (x, y), shown.dated, strict=True):
        ends = [float(values.min()), float(values.max())]
        if sort == "x" and isinstance(shown, StripProjection):
            fields.append(_level_field(shown, longest_title))
        elif is_date:
            fields.append(Field(sort, name, max(len(show_day(day)) for day in values.tolist()), _each(show_day)))
        else:
            decimals = _decimals_written(values, ends[1] - ends[0] or abs(ends[0]))
            fields.append(
                _number_field(
                    sort, name.replace("`", ""), [*ends, *fit.frame.ranges.get(name, ())], decimals, longest_title
                )
            )
    spread = y_spread(fit)
    decimals, (low, high) = decimals_for(spread, 3), fit.frame.ranges[fit.frame.response]
    root_weight = math.sqrt(fit.frame.total_weight / fit.n)
    square_decimals = max(2 * decimals_for(spread * root_weight, 3) - 2, 0)
    square_width = max(len(fixed(squared((high - low or spread) * root_weight), square_decimals, 9)), 6)
    return [
        *fields,
        _number_field("fit", "fit", [low, high, -abs(high) / 10], decimals, 3),
        _number_field("resid", "resid", [low - high], decimals, 5),
        Field(
            "resid²",
            "w·e²" if fit.frame.weights else "resid²",
            square_width,
            lambda values: _fixed_each(values, square_decimals, square_width, square=True),
        ),
        Field("resid²", "share", 6, _percentages, "share"),
    ]


class Plan(NamedTuple):
    number_width: int
    label_width: int  # 0 where the labels are not shown
    fields: list[Field]

    @property
    def width(self) -> int:
        label = self.label_width and self.label_width + 1
        return self.number_width + label + sum([field.width + 1 for field in self.fields])


def _plan(display: Display, room: int) -> Plan:
    """The fullest layout that fits. Labels are shown whole or not at all, unless the pane is being read."""
    analysis, frame = display.analysis, display.fit.frame
    rows = frame.data_rows(sample_rows(display.fit.n, 60)).tolist() if analysis.labels else []
    label = min(max((width_of(analysis.label(row)) for row in rows), default=0), LABEL_WIDTH)
    number = len(str(frame.total))
    fields = {longest_title: _fields(display, longest_title) for longest_title in (12, 4)}
    layouts = [[each[at] for at in shown] for shown in _LAYOUTS for each in fields.values()]
    plans = [Plan(number, width, layout) for width in (label, 0) for layout in layouts]
    if display.look.mode == "rows" and label:
        spare = room - plans[len(layouts) - 1]._replace(label_width=0).width - 1
        plans.insert(len(layouts), Plan(number, max(spare, SHORTEST_LABEL), layouts[-1]))
    return next((plan for plan in plans if plan.width <= room), plans[-1])


def planned(display: Display, room: int) -> Plan:
    key = (display.analysis, display.coefficient, room, display.look.mode == "rows")
    return display.cache.keep("data plan", key, lambda: _plan(display, room))
