"""The rows, with their fit and residual under the current line. Only those in sight are computed."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from linreg_core.arrays import Floats, spread_rows
from linreg_core.data.days import show_day
from linreg_core.model.line import residuals, score, y_spread
from linreg_core.model.projection import Direct
from linreg_core.numerals import decimals_for, fixed, percent, squared
from linreg_core.text import plural
from tui import derived
from tui.commands.rows import first_shown, move_selection, select, sort_by
from tui.context import Context
from tui.drawing.canvas import Canvas, Span, padded, width_of
from tui.drawing.palette import Ink, Paper
from tui.scene import Pointer

LABEL_WIDTH = 18
SHORTEST_LABEL = 7


class Field(NamedTuple):
    sort: str
    title: str
    width: int
    show: Callable[[float], str]


def _number_field(sort: str, title: str, values: list[float], decimals: int, longest_title: int) -> Field:
    width = min(max(len(fixed(value, decimals, 11)) for value in values), 11)
    width = max(width, min(width_of(title), longest_title))
    title = title if width_of(title) <= width or width > 7 else sort  # “x” says more than “bil…”
    return Field(sort, title, width, lambda value: fixed(value, decimals, width))


def _decimals_written(values: Floats, spread: float) -> int:
    """As many as the data has, up to four digits of its spread."""
    most = decimals_for(spread, 4)
    with np.errstate(all="ignore"):
        return next(
            (count for count in range(min(most, 15)) if np.allclose(values, values.round(count), 1e-14, 0)),
            most,
        )


def _fields(context: Context, longest_title: int) -> list[Field]:
    """Their widths come from the data and not from the line, so nothing shifts as the line moves."""
    fit, shown = context.fit, derived.projection(context)
    rows = spread_rows(fit.n, 200)
    x, y = shown.points(rows)[0], fit.frame.y[rows]
    x_name = str(shown.x) if isinstance(shown, Direct) else fit.names[shown.index]
    fields = []
    for sort, name, values, is_date in zip("xy", (x_name, fit.frame.response), (x, y), shown.dated, strict=True):
        ends = [float(values.min()), float(values.max())]
        if is_date:
            fields.append(Field(sort, name, max(len(show_day(day)) for day in values.tolist()), show_day))
        else:
            decimals = _decimals_written(values, ends[1] - ends[0] or abs(ends[0]))
            fields.append(
                _number_field(
                    sort,
                    name.replace("`", ""),
                    [*ends, *fit.frame.ranges.get(name, ())],
                    decimals,
                    longest_title,
                )
            )
    spread = y_spread(fit)
    decimals, (low, high) = decimals_for(spread, 3), fit.frame.ranges[fit.frame.response]
    square_decimals = max(2 * decimals - 2, 0)
    square_width = max(len(fixed(squared(high - low or spread), square_decimals, 9)), 6)
    return [
        *fields,
        _number_field("fit", "fit", [low, high, -abs(high) / 10], decimals, 3),
        _number_field("resid", "resid", [low - high], decimals, 5),
        Field(
            "resid²",
            "resid²",
            square_width,
            lambda value: fixed(squared(abs(value)), square_decimals, square_width),
        ),
        Field("resid²", "share", 6, lambda share: percent(share, 1)),
    ]


def _plan(context: Context, room: int) -> tuple[int, list[Field]]:
    """The label's width and the fields that fit."""
    analysis = context.session.analysis
    labels = (analysis.label(int(row)) for row in context.fit.frame.data_rows(spread_rows(context.fit.n, 60)))
    wanted = max(min(max(map(width_of, labels)), LABEL_WIDTH), 3) + 1
    least = min(wanted, SHORTEST_LABEL)
    for count, longest_title, label in (
        (6, 12, min(wanted, 12)),
        (6, 6, least + 2),
        (5, 6, least + 2),
        (4, 12, least),
        (4, 4, least),
    ):
        fields = _fields(context, longest_title)[:count]
        if (spare := room - sum(field.width + 1 for field in fields)) >= label:
            break
    return min(wanted, max(spare, min(least, 5))), fields


def _planned(context: Context, room: int) -> tuple[int, list[Field]]:
    key = (context.session.analysis, context.session.coefficient, room)
    return context.layer("data plan", key, lambda: _plan(context, room))


def width(context: Context, most: int) -> int:
    label, fields = _planned(context, most - 3)
    return max(label + sum(field.width + 1 for field in fields) + 3, 28)


def draw(context: Context, canvas: Canvas, most: int) -> None:
    fit, analysis, look = context.fit, context.session.analysis, context.look
    _, fields = _planned(context, most - 3)
    label_width = canvas.width - 3 - sum(field.width + 1 for field in fields)
    order, context.page_rows = derived.order(context), canvas.height - 3
    first = first_shown(context, order)
    rows = order.rows_at(first, first + context.page_rows)
    sorted_by = {"row": "", "label": "name"}.get(
        look.sort, next((f.title for f in fields if f.sort == look.sort), look.sort)
    )
    arrow = "▾" if look.descending else "▴"
    title: list[Span] = [
        ("Data", Ink.TITLE),
        (f" · {fit.n:,} rows" * (fit.n >= 1000 and not sorted_by), Ink.DIM),
        (f" by {sorted_by or 'row'} {arrow}" * bool(sorted_by or look.descending), Ink.DIM),
    ]
    inside = canvas.box(title, _left_out(context), Ink.KEY if look.mode == "rows" else Ink.FRAME)
    _draw_headings(context, inside, label_width, fields)

    def fixed_part() -> list[str]:
        x, y = derived.projection(context).points(rows)[0].tolist(), fit.frame.y[rows].tolist()
        labels = map(analysis.label, fit.frame.data_rows(rows).tolist())
        return [
            f"{padded(label, label_width)} {fields[0].show(a):>{fields[0].width}} "
            f"{fields[1].show(b):>{fields[1].width}}"
            for label, a, b in zip(labels, x, y, strict=True)
        ]

    fixed_texts = context.layer("data rows", (analysis, fields, label_width, rows.tobytes()), fixed_part)
    with np.errstate(all="ignore"):
        errors = residuals(fit, context.shown_line, rows)
        columns = [
            fit.frame.y[rows] - errors,
            errors,
            errors,
            np.square(errors / score(fit, context.shown_line).length),
        ]
    live = [
        [field.show(v).rjust(field.width) for v in values.tolist()]
        for field, values in zip(fields[2:], columns, strict=False)
    ]
    for at, cells in enumerate(zip(fixed_texts, *live, strict=True), start=1):
        inside.text(1, at, " ".join(cells))
    inside.inks[1:, : label_width + 1] = Ink.DIM
    for at in np.flatnonzero(rows == derived.selected_row(context)).tolist():
        inside.papers[at + 1], inside.inks[at + 1] = Paper.HIGHLIGHT, Ink.SELECTED
        inside.text(0, at + 1, "▸", Ink.SELECTED)
    if order.count > context.page_rows:
        canvas.text(
            canvas.width - 1,
            2 + first * (context.page_rows - 1) // (order.count - context.page_rows),
            "┃",
            Ink.DIM,
        )

    def pointed(pointer: Pointer) -> None:
        if pointer.kind != "scroll":
            if pointer.y < len(rows):
                select(context, int(rows[pointer.y]))
        elif look.selected is None:
            context.session.show(first_row=max(first + pointer.lines, 0))
        else:
            move_selection(pointer.lines, context)

    context.on_pointer(inside.split_top(1)[1], pointed)


def _draw_headings(context: Context, inside: Canvas, label_width: int, fields: list[Field]) -> None:
    labels = context.session.analysis.labels
    x = 1
    for field in [
        Field("label" if labels else "row", labels.name if labels else "row", label_width, str),
        *fields,
    ]:
        cell = inside.part(x, 0, field.width, 1)
        cell.text(
            0,
            0,
            padded(field.title, field.width, right=x > 1),
            Ink.KEY if field.sort == context.look.sort != "row" else Ink.TITLE,
        )
        context.on_click(cell, partial(sort_by, context, field.sort))
        x += field.width + 1


def _left_out(context: Context) -> list[Span]:
    frame = context.fit.frame
    what_if = frame.what_if
    moved = len({row for row, _, _ in what_if.cells}) - what_if.added
    counts = {
        "dropped": frame.dropped_count,
        "filtered": frame.filtered_out,
        "aside": len(what_if.aside),
        "moved": moved,
        "added": what_if.added,
    }
    parts = [f"{count:,} {what}" for what, count in counts.items() if count]
    if len(parts) == 1 and frame.dropped_count:
        parts = [f"{plural(frame.dropped_count, 'row')} dropped"]
    return [(", ".join(parts), Ink.YOURS), (" (i)", Ink.DIM)] if parts else []
