"""The data pane, a row at a time."""

import numpy as np

from linreg_core.descriptions.outliers import largest
from linreg_core.descriptions.scatter import side_of
from linreg_core.lines.line import residuals, shares_of_sse
from linreg_core.plotdata.order import sort_keys
from linreg_core.support.arrays import Ints
from tui.plain.tables import read_row
from tui.plain.views import UNLIMITED
from tui.plain.views.scatter import axes, row_title, without_unit
from tui.workbench import queries
from tui.workbench.commands.rows import PAGE_ROWS
from tui.workbench.display import Display
from tui.workbench.panes.data_fields import planned

FARTHEST_ROWS = 3


def read_rows(display: Display, rows: Ints) -> list[str]:
    fit, line, shown = display.fit, display.shown_line, queries.projection(display)
    y, errors = fit.frame.y[rows], residuals(fit, line, rows)
    figures = [
        (without_unit(shown, 0)[0], "x", shown.points(rows)[0]),
        (fit.frame.response, "y", y),
        ("fit", "fit", y - errors),
        ("residual", "resid", errors),
        ("share of SSE", "share", shares_of_sse(fit, line, errors, rows)),
    ]
    fields = {field.values or field.sort: field for field in planned(display, UNLIMITED).fields}
    return [
        read_row(
            row_title(display, row),
            [(heading, fields[name].show(values[at : at + 1])[0]) for heading, name, values in figures],
        )
        for at, row in enumerate(rows.tolist())
    ]


def selected(display: Display) -> list[str]:
    if (row := queries.selected_row(display)) is None:
        return []
    rows = np.array([row])
    if "rows" not in display.hidden:
        return [f"Selected {text}" for text in read_rows(display, rows)]
    shown = queries.projection(display)
    across, up = (axis.at(at[0]) for axis, at in zip(axes(shown, shown.extent), shown.points(rows), strict=True))
    side = side_of(-residuals(display.fit, display.shown_line, rows), "on")
    return [f"The ringed point is at {across}, {up}, {side} your line."]


def order(display: Display) -> str:
    by = {"row": "row number", "label": "name", "resid": "residual", "resid²": "squared residual"}
    way = "falling" if display.look.descending else "rising"
    return f"In the rows, by {by.get(display.look.sort, display.look.sort)}, {way}."


def page(display: Display) -> list[str]:
    """From the selected row on."""
    listed = queries.order(display)
    first = listed.position(queries.selected_row(display) or 0)
    return read_rows(display, listed.rows_at(first, first + PAGE_ROWS))


def farthest(display: Display) -> list[str]:
    if "rows" in display.hidden:
        return []
    sizes = sort_keys(queries.projection(display), "resid²", display.shown_line)
    how = ", for their weights" if display.fit.frame.weights else ""
    return [f"Farthest from your line{how}:", *read_rows(display, largest(sizes, FARTHEST_ROWS))]
