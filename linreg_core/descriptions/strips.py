"""A strip of points for each level of a factor, in words."""

import numpy as np

from linreg_core.descriptions.outliers import far_above
from linreg_core.descriptions.scatter import Axis, RowTitle, describe_column, describe_weighed
from linreg_core.descriptions.trend import scaled
from linreg_core.plotdata.strips import StripProjection
from linreg_core.support.progress import blocks
from linreg_core.support.text import plural


def describe_strips(strips: StripProjection, y: Axis, row_title: RowTitle) -> list[str]:
    """A line for each level. It gives medians, since the means are the answer that a lock hides."""
    heights = np.concatenate([strips.points(rows)[1] for rows in blocks(strips.fit.n, "Describing the plot")])
    codes = strips.level_of(slice(None))
    ends = np.cumsum(np.bincount(codes, minlength=len(strips.levels)))
    lines, weights = [], strips.fit.frame.weights
    for level, rows in zip(strips.levels, np.split(np.argsort(codes, kind="stable"), ends[:-1]), strict=True):
        values = heights[rows]
        outliers = [
            f" Outlying: {row_title(int(rows[at]))}, at {y.show(float(values[at]))}."
            for sign in (1, -1)
            for at in far_above(sign * scaled(values))
        ]
        column = describe_column(y, values) + describe_weighed(y, values, weights.values[rows] if weights else None)
        lines.append(f"{level}: {plural(len(rows), 'point')}, {column}.{''.join(outliers)}")
    return lines
