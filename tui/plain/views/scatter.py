"""The scatter plot in words. Its shape is found once for each plot, and the line is placed among a few of its rows."""

import math
from functools import partial

import numpy as np

from linreg_core.data.days import show_day
from linreg_core.descriptions import scatter
from linreg_core.descriptions.scatter import Axis
from linreg_core.descriptions.shape import Shape
from linreg_core.descriptions.strips import describe_strips
from linreg_core.descriptions.weighing import weighted_sample
from linreg_core.errors import LinregError
from linreg_core.lines.line import residuals
from linreg_core.plotdata.point_grid import Window
from linreg_core.plotdata.projection import Projection
from linreg_core.plotdata.strips import StripProjection
from linreg_core.reports.sentences import level_name
from linreg_core.support.arrays import Floats, Ints, sample_rows
from linreg_core.support.text import plural
from tui.plain.tables import read_row
from tui.workbench import queries
from tui.workbench.display import Display
from tui.workbench.panes.plot_frame import ready
from tui.workbench.panes.strips import name_of

ROWS_BY_THE_LINE = 900
FIRST_STRIPS = 12


def row_title(display: Display, row: int) -> str:
    if "rows" in display.hidden:
        return "a point"
    return display.analysis.row_title(int(display.fit.frame.data_rows(row)), 60)


def shape_of(shown: Projection, within: Window | None = None) -> Shape | None:
    weights = shown.fit.frame.weights
    return Shape.of(shown.points, shown.fit.n, within, weights.values if weights else None)


def _shape(display: Display) -> Shape:
    shown, window = queries.projection(display), display.look.window
    within = Window(*window) if window else None
    shape = display.cache.derive("shape", (shown, within), lambda: shape_of(shown, within))
    if shape is None:
        raise LinregError("No point is in view.", "0 shows all the data.")
    return shape


def without_unit(shown: Projection, axis: int) -> tuple[str, str]:
    """An axis's title, and the unit that was in it, which need be said only once."""
    title = shown.titles[axis]
    unit = next((each for each in shown.fit.frame.dataset.units.values() if f" ({each})" in title), "")
    return title.replace(f" ({unit})", ""), unit


def axes(shown: Projection, extent: Window) -> tuple[Axis, Axis]:
    def axis(at: int, low: float, high: float) -> Axis:
        title, unit = without_unit(shown, at)
        return Axis(title, partial(_day, high - low)) if shown.dated[at] else Axis.of_numbers(title, low, high, unit)

    return axis(0, *extent[:2]), axis(1, *extent[2:])


def _day(span: float, day: float) -> str:
    return show_day(math.floor(day) if span > 3 else day)


def _strips(display: Display, strips: StripProjection) -> list[str]:
    def describe() -> list[str]:
        return describe_strips(strips, axes(strips, strips.extent)[1], partial(row_title, display))

    return ready(display.cache.derive("strips in words", strips, describe))


def points(display: Display) -> list[str]:
    if strips := queries.strips(display):
        lines, count = _strips(display, strips), plural(len(strips.levels), "group")
        more = " details reads them all." if len(lines) > FIRST_STRIPS else ""
        return [f"A strip of points for each of {count} of {strips.titles[0]}.{more}", *lines[:FIRST_STRIPS]]
    shape, grouping = _shape(display), ready(queries.grouping(display))

    def describe() -> list[str]:
        x, y = axes(queries.projection(display), shape.extent)
        lines = scatter.describe_scatter(shape, x, y, partial(row_title, display))
        if grouping.of:
            lines += scatter.describe_groups(shape, x, y, [f"Group {name}" for name in grouping.levels], grouping.of)
        return lines

    lines = display.cache.keep("shape in words", (shape, grouping), describe)
    return ["Zoomed or panned: this is only what is in view.", *lines] if display.look.window else lines


def _rows_by_the_line(display: Display) -> tuple[Ints, Floats | None]:
    if weights := display.fit.frame.weights:
        return weighted_sample(weights.values, ROWS_BY_THE_LINE)
    return sample_rows(display.fit.n, ROWS_BY_THE_LINE), None


def line_among_points(display: Display) -> str:
    """Of all the points, wherever the plot is zoomed."""
    rows, weights = ready(display.cache.derive("rows by the line", (), partial(_rows_by_the_line, display)))
    errors = residuals(display.fit, display.shown_line, rows)
    is_on_it = np.abs(errors) < 1e-9 * np.ptp(display.fit.frame.y[rows])
    errors = np.where(is_on_it, 0.0, errors)
    if strips := queries.strips(display):
        level = queries.chosen_level(display, strips)
        if not (is_own := strips.level_of(rows) == level).any():
            return ""
        own, how = (None, "") if weights is None else (weights[is_own], ", by weight")
        side = scatter.side_of(errors[is_own], "among", own)
        return f"Your mean for {name_of(strips, level)} lies {side} its points{how}."
    return scatter.describe_line(queries.projection(display).points(rows)[0], errors, weights)


def walk(display: Display) -> list[str]:
    if strips := queries.strips(display):
        return _strips(display, strips)
    shape = _shape(display)
    return scatter.describe_bands(shape, *axes(queries.projection(display), shape.extent))


def bands(display: Display) -> list[str]:
    """The confidence and prediction bands, at the ends of the data and between them."""
    shown, level = display.analysis.direct, display.look.level
    if not (shown and display.look.bands) or display.hides_answer:
        return []
    extent = _shape(display).extent
    x, y = axes(shown, extent)
    places = np.linspace(extent.left, extent.right, 3)
    found = display.cache.keep("bands in words", (extent, level), lambda: shown.bands(places, level))
    return [
        read_row(
            f"{level_name(level)} bands {f'for {group} ' if group else ''}at {x.at(place)}",
            [
                (name, f"{y.show(low[at])} to {y.show(high[at])}")
                for name, low, high in (("mean", b.conf_low, b.conf_high), ("new case", b.pred_low, b.pred_high))
                if np.isfinite(low[at])
            ],
        )
        for group, b in zip(shown.groups, found, strict=True)
        for at, place in enumerate(places)
    ]
