"""All that the eye takes from a scatter of points."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from linreg_core.descriptions.clusters import find_clusters
from linreg_core.descriptions.outliers import far_above, off_trend
from linreg_core.descriptions.thinning import thinned
from linreg_core.descriptions.trend import Trend, curve, curve_degree, find_fan, find_trend, scaled
from linreg_core.descriptions.weighing import Weighed
from linreg_core.plotdata.point_grid import Points, Window
from linreg_core.support.arrays import Floats, Ints

CROWDED = 0.6  # the share of the points in an outer tenth of an axis
TIGHT_CURVE = 0.5  # its R², above which the gaps between a curve's arms are not taken for clusters


class Outlier(NamedTuple):
    row: int
    x: float
    y: float
    place: str  # such as "far to the right"


class Crowd(NamedTuple):
    axis: int
    is_low: bool
    share: float


@dataclass(frozen=True, eq=False)
class Shape:
    """Outliers and ranges are from every row. The rest is from an even sample, without the outliers.

    The trend, and what lies off it, follow the weights. Crowds, clusters and the fan are of the points as drawn.
    """

    count: int
    extent: Window
    outliers: list[Outlier]
    crowds: list[Crowd]
    rows: Ints  # of the sample
    x: Floats
    y: Floats
    trend: Trend
    fan: str
    clusters: list[Ints]  # places in the sample
    weighed: Weighed  # the sample that the trend is from

    @classmethod
    def of(
        cls, points: Points, count: int, within: Window | None = None, weights: Floats | None = None
    ) -> "Shape | None":
        """None if there is no point to see."""
        count, sample, extremes, weighed, total_weight = thinned(points, count, within, weights)
        if not count:
            return None
        rows = np.union1d(np.union1d(sample, weighed.rows) if weighed else sample, extremes)
        (x, y), is_sampled = points(rows), np.isin(rows, sample)
        shares = None if weights is None else weights[rows] / total_weight
        places = _outliers(scaled(x), scaled(y), count, shares)
        extent = Window(float(x.min()), float(x.max()), float(y.min()), float(y.max()))
        outliers = [Outlier(int(rows[at]), float(x[at]), float(y[at]), place) for at, place in places.items()]
        crowds = [crowd for axis, each in enumerate((x, y)) if (crowd := _crowd(axis, scaled(each)[is_sampled]))]
        is_sampled[list(places)] = False
        rows, x, y = rows[is_sampled], x[is_sampled], y[is_sampled]
        weighed = weighed.only(~np.isin(weighed.rows, [o.row for o in outliers])) if weighed else Weighed(rows, x, y)
        trend, across, up = find_trend(weighed.x, weighed.y, weighed.weights), scaled(x), scaled(y)
        fan = find_fan(across, up - curve(across, up, curve_degree(across)))
        clusters = find_clusters(x, y, along_x_only=bool(trend.bend) and trend.explained > TIGHT_CURVE)
        return cls(count, extent, outliers, crowds, rows, x, y, trend, fan, clusters, weighed)


def _outliers(x: Floats, y: Floats, count: int, shares: Floats | None) -> dict[int, str]:
    places = dict.fromkeys(far_above(x), "far to the right") | dict.fromkeys(far_above(-x), "far to the left")
    rest = np.delete(np.arange(len(x)), list(places))
    own, why = (None, "") if shares is None else (shares[rest], " for its weight")
    for at, is_above in off_trend(scaled(x[rest]), scaled(y[rest]), count, own).items():
        places[int(rest[at])] = f"well {'above' if is_above else 'below'} the others{why}"
    return places


def _crowd(axis: int, values: Floats) -> Crowd | None:
    low, high = float((values < 0.1).mean()), float((values > 0.9).mean())
    is_crowded = max(low, high) >= CROWDED and len(values) >= 10 and len(np.unique(values)) > 2
    return Crowd(axis, low > high, max(low, high)) if is_crowded else None


def bands(x: Floats, most: int) -> list[Ints]:
    """The places of the points in bands of about equal count, from left to right. Equal values stay together."""
    distinct = np.unique(x)
    inner = np.arange(1, most) / most
    cuts = distinct[:-1] if len(distinct) <= most else np.quantile(x, inner, method="inverted_cdf")
    band = np.searchsorted(cuts, x)
    return [np.flatnonzero(band == each) for each in np.unique(band)]
