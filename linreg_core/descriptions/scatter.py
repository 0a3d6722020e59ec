"""A scatter plot in words. Nothing here tells more of the best line than the picture does."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from linreg_core.descriptions.shape import Shape, bands
from linreg_core.descriptions.trend import Trend, find_trend
from linreg_core.descriptions.weighing import weighted_median
from linreg_core.support.arrays import Floats, Ints
from linreg_core.support.numerals import number, percent
from linreg_core.support.text import plural

BANDS = 6
MOST = 0.7  # the share of a band's points on one side of a line
RowTitle = Callable[[int], str]
_BENDS = {
    "steepens": ", slowly at first and then steeply",
    "flattens": ", steeply at first and then flattening",
    "wavers": ", at an uneven pace",
}


class Axis(NamedTuple):
    title: str
    show: Callable[[float], str]
    unit: str = ""

    @classmethod
    def of_numbers(cls, title: str, low: float, high: float, unit: str = "") -> "Axis":
        """With three digits of the range, however far from zero it lies."""
        size, width = max(abs(low), abs(high)) / 2, high / 2 - low / 2
        digits = min(3 + max(int(np.log10(size / width) + 0.5), 0), 15) if width else 6
        return cls(title, lambda value: number(value, digits), unit)

    def at(self, value: float) -> str:
        return f"{self.title} {self.show(float(value))}"

    def between(self, low: float, high: float) -> str:
        return self.at(low) if low == high else f"{self.at(low)} to {self.show(float(high))}"

    def whole(self, low: float, high: float) -> str:
        return self.between(low, high) + (f" ({self.unit})" if self.unit else "")

    def over(self, values: Floats) -> str:
        return self.between(values.min(), values.max())


def listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def trend_words(trend: Trend) -> str:
    """To follow "the points"."""
    if not trend.ways:
        return "show no clear rise or fall"
    ways = ", then ".join(trend.ways)
    if trend.bend:
        how = f", and overall they {trend.overall}" if trend.overall else _BENDS.get(trend.bend, "")
        return f"{ways}{how}: a {trend.strength} pattern, with a bend"
    if not trend.is_sure:
        return f"seem to {ways}, but that could be chance"
    return f"{ways}: a {trend.strength} pattern, with no clear bend"


def describe_scatter(shape: Shape, x: Axis, y: Axis, row_title: RowTitle) -> list[str]:
    """The axes, the trend, and whatever else stands out."""
    extent, subject = shape.extent, "the other points" if shape.outliers else "the points"
    across, up = x.whole(extent.left, extent.right), y.whole(extent.bottom, extent.top)
    how = "" if shape.weighed.weights is None else ", by weight,"
    trend = f"From left to right{how} {subject} {trend_words(shape.trend)}."
    if shape.x.min() == shape.x.max():
        trend = f"All {subject} stand in one column, at {x.at(shape.x[0])}."
    elif shape.y.min() == shape.y.max():
        trend = f"All {subject} lie level, at {y.at(shape.y[0])}."
    crowds = [
        f"{percent(each.share)} of the points crowd into the {'lowest' if each.is_low else 'highest'} tenth of the "
        f"range of {(x, y)[each.axis].title}."
        for each in shape.crowds
    ]
    return [
        f"{plural(shape.count, 'point')}. Across: {across}. Up: {up}.",
        *crowds,
        *describe_outliers(shape, x, y, row_title),
        trend,
        *describe_fan(shape),
        *describe_clusters(shape, x, y),
    ]


def describe_outliers(shape: Shape, x: Axis, y: Axis, row_title: RowTitle) -> list[str]:
    return [f"Outlying: {row_title(o.row)} is {o.place}, at {x.at(o.x)}, {y.at(o.y)}." for o in shape.outliers]


def describe_fan(shape: Shape) -> list[str]:
    return [f"The spread {shape.fan} to the right."] if shape.fan else []


def _part(shape: Shape, places: Ints, x: Axis, y: Axis) -> str:
    across, up = shape.x[places], shape.y[places]
    return f"{_how_many(shape, places)} around {x.at(float(np.median(across)))}, {y.at(float(np.median(up)))}"


def _how_many(shape: Shape, places: Ints) -> str:
    is_whole = len(shape.x) + len(shape.outliers) == shape.count
    return plural(len(places), "point") if is_whole else f"{percent(len(places) / len(shape.x))} of the points"


def describe_clusters(shape: Shape, x: Axis, y: Axis) -> list[str]:
    parts = "; ".join(_part(shape, places, x, y) for places in shape.clusters)
    return [f"There are {len(shape.clusters)} clusters: {parts}."] if parts else []


def describe_groups(
    shape: Shape, x: Axis, y: Axis, names: Sequence[str], group_of: Callable[[Ints], Ints]
) -> list[str]:
    """`group_of` gives each row's place among the names."""
    codes, weighed_codes, lines = group_of(shape.rows), group_of(shape.weighed.rows), []
    for code, name in enumerate(names):
        if len(places := np.flatnonzero(codes == code)):
            own = shape.weighed.only(weighed_codes == code)
            they = "They" if own.weights is None else "By weight they"
            trend = find_trend(own.x, own.y, own.weights)
            lines.append(f"{name}: {_part(shape, places, x, y)}. {they} {trend_words(trend)}.")
    return lines


def describe_column(y: Axis, values: Floats) -> str:
    low, median, high = (y.show(float(value)) for value in np.quantile(values, (0.25, 0.5, 0.75)))
    return y.over(values) + (f", median {median}, middle half {low} to {high}" if len(values) > 4 else "")


def describe_weighed(y: Axis, values: Floats, weights: Floats | None) -> str:
    """To follow a column's description."""
    if weights is None or len(values) < 2:
        return ""
    return f", weighted median {y.show(weighted_median(values, weights))}"


def describe_bands(shape: Shape, x: Axis, y: Axis) -> list[str]:
    """A walk from left to right."""
    lines = []
    for places in bands(shape.x, BANDS):
        across = shape.x[places]
        own = shape.weighed.only((across.min() <= shape.weighed.x) & (shape.weighed.x <= across.max()))
        heights = describe_column(y, shape.y[places]) + describe_weighed(y, own.y, own.weights)
        lines.append(f"{x.over(across)}: {_how_many(shape, places)}, {heights}.")
    return [f"From left to right{', without the outlying rows' if shape.outliers else ''}:", *lines]


def side_of(residuals: Floats, neither: str = "through", weights: Floats | None = None) -> str:
    """Of a line, to its points."""
    for is_on_side, side in ((residuals < 0, "above"), (residuals > 0, "below")):
        if np.average(is_on_side, weights=weights) >= MOST:
            return side
    return neither


def describe_line(x: Floats, residuals: Floats, weights: Floats | None = None) -> str:
    """Where a line runs among the points, in each third of them."""
    sides = [side_of(residuals[at], weights=None if weights is None else weights[at]) for at in bands(x, 3)]
    line = "The line" if weights is None else "By weight, the line"
    if len(set(sides)) == 1:
        return f"{line} runs {sides[0]} the points all the way."
    first, *middle, last = sides
    parts = [f"{first} the points on the left", *(f"{side} them in the middle" for side in middle)]
    return f"{line} runs {listed([*parts, f'{last} them on the right'])}."
