"""The rows, with their fit and residual under the current line. Only those in sight are computed."""

from functools import partial

import numpy as np

from linreg_core.model.line import residuals, score
from linreg_core.text import plural
from tui import derived
from tui.commands.rows import first_shown, move_selection, select, sort_by
from tui.context import Context
from tui.drawing.canvas import Canvas, Span, padded
from tui.drawing.palette import Ink, Paper
from tui.panes.data_fields import Field, planned
from tui.scene import Pointer


def width(context: Context, most: int) -> int:
    label, fields = planned(context, most - 3)
    return max(label + sum(field.width + 1 for field in fields) + 3, 28)


def draw(context: Context, canvas: Canvas, most: int) -> None:
    fit, analysis, look = context.fit, context.session.analysis, context.look
    _, fields = planned(context, most - 3)
    label_width = canvas.width - 3 - sum(field.width + 1 for field in fields)
    order, context.page_rows = derived.order(context), canvas.height - 3
    first = first_shown(context, order)
    rows = order.rows_at(first, first + context.page_rows)
    inside = canvas.box(_title(context, fields), _left_out(context), Ink.KEY if look.mode == "rows" else Ink.FRAME)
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
            canvas.width - 1, 2 + first * (context.page_rows - 1) // (order.count - context.page_rows), "┃", Ink.DIM
        )

    def pointed(pointer: Pointer) -> None:
        if pointer.kind != "scroll":
            if pointer.y < len(rows):
                select(context, int(rows[pointer.y]))
                context.session.show(mode="point" if look.mode == "point" else "rows")
        elif look.selected is None:
            context.session.show(first_row=max(first + pointer.lines, 0))
        else:
            move_selection(pointer.lines, context)

    context.on_pointer(inside.split_top(1)[1], pointed)


def _title(context: Context, fields: list[Field]) -> list[Span]:
    look, count = context.look, context.fit.n
    if look.sort == "row" and not look.descending:
        return [("Data", Ink.TITLE), (f" · {count:,} rows" * (count >= 1000), Ink.DIM)]
    names = {"label": "name"} | {field.sort: field.title for field in reversed(fields)}
    return [("Data", Ink.TITLE), (f" by {names.get(look.sort, look.sort)} {'▾' if look.descending else '▴'}", Ink.DIM)]


def _draw_headings(context: Context, inside: Canvas, label_width: int, fields: list[Field]) -> None:
    labels = context.session.analysis.labels
    x = 1
    for field in [Field("label" if labels else "row", labels.name if labels else "row", label_width, str), *fields]:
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
        "aside": len(what_if.aside),
        "moved": moved,
        "added": what_if.added,
        "dropped": frame.dropped_count,
        "filtered": frame.filtered_out,
    }
    parts = [f"{count:,} {what}" for what, count in counts.items() if count]
    if len(parts) == 1 and frame.dropped_count:
        parts = [f"{plural(frame.dropped_count, 'row')} dropped"]
    return [(", ".join(parts), Ink.YOURS), (" (i)", Ink.DIM)] if parts else []
