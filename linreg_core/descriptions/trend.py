"""Whether points rise, fall, bend or fan out. A pattern must be both unlikely by chance and large enough to see."""

import math
from typing import Literal, NamedTuple

import numpy as np

from linreg_core.descriptions.weighing import drawn_in_range, roots_of
from linreg_core.support.arrays import Floats

TREND_CHANCE = 0.005  # of a direction or a bend in pure noise
PATTERN_CHANCE = 0.001  # of a fan, or of an outlier
STRENGTHS = {0.9: "very strong", 0.7: "strong", 0.4: "moderate", 0.1: "weak"}  # from this correlation up
SUGGESTIVE = 0.5  # a correlation that the eye sees, even in too few points to be sure of it
VISIBLE_BEND = 0.02  # the SD of the curve about the line, as a share of y's range
BEND_GAIN = 0.05  # the share of the line's SSE that the curve removes
VISIBLE_TURN = 0.1  # of the curve's own range
VISIBLE_FAN = 1.5  # the spread at one end over that at the other

Way = Literal["rise", "fall"]


class Trend(NamedTuple):
    ways: tuple[Way, ...] = ()  # from left to right; none if the points are level
    strength: str = ""
    bend: Literal["", "turns", "steepens", "flattens", "wavers"] = ""
    is_sure: bool = True
    explained: float = 0.0  # R² of the line, or of the curve if it bends
    overall: Way | None = None  # of a curve that turns, if the points have a direction all the same


def scaled(values: Floats) -> Floats:
    """To run from 0 to 1, so that no square overflows."""
    halves = values / 2 - values.min() / 2
    return np.asarray(halves / (halves.max() or 1.0))


def chance(before: float, after: float, terms: int, df: int) -> float:
    """The p-value of an F test that `terms` (1 or even) lowered SSE, by Bartlett's χ², since SciPy is slow to load."""
    if df < 1 or before <= after:
        return 1.0
    half = (df + terms / 2 - 1) * math.log(before / max(after, 1e-30 * before)) / 2
    if terms == 1:
        return math.erfc(math.sqrt(half))
    return math.exp(-half) * sum(half**k / math.factorial(k) for k in range(terms // 2))


def curve_degree(x: Floats) -> int:
    """As flexible as the number of points, and of different values of x, allows."""
    distinct = len(np.unique(x))
    return max((d for d, rows in {1: 0, 2: 6, 3: 20, 5: 100}.items() if len(x) >= rows and distinct > d), default=0)


def polynomials(x: Floats, degree: int) -> Floats:
    """A design matrix for x between 0 and 1."""
    return np.polynomial.legendre.legvander(2 * x - 1, degree)


def curve(x: Floats, y: Floats, degree: int, roots: Floats | None = None) -> Floats:
    """`roots` are those of the weights."""
    design, roots = polynomials(x, degree), np.ones(len(x)) if roots is None else roots
    return np.asarray(design @ np.linalg.lstsq(design * roots[:, None], y * roots, rcond=None)[0])


def strength(correlation: float) -> str:
    return next((word for least, word in STRENGTHS.items() if abs(correlation) >= least), "")


def find_trend(x: Floats, y: Floats, weights: Floats | None = None) -> Trend:
    if len(x) < 2 or x.min() == x.max() or y.min() == y.max():
        return Trend()
    order = np.argsort(x, kind="stable")
    x, y, count, degree = scaled(x[order]), scaled(y[order]), len(x), curve_degree(x)
    roots = roots_of(weights, count)[order]
    level, line, bent = (curve(x, y, each, roots) for each in (0, 1, degree))
    total, about_line, about_curve = (float(np.square((y - fitted) * roots).sum()) for fitted in (level, line, bent))
    straight, df = _straight(total, about_line, count, "rise" if line[-1] > line[0] else "fall"), count - degree - 1
    seen = np.square(np.minimum(roots, 1))  # so that one very heavy point is not the whole picture
    totals, departure = np.cumsum(seen), math.sqrt(np.average(np.square(bent - line), weights=seen))
    is_visible = (
        departure >= VISIBLE_BEND * drawn_in_range(y, bent, roots) and about_curve <= (1 - BEND_GAIN) * about_line
    )
    if not (is_visible and _chance_of_bend(x, y, bent, degree, roots) < TREND_CHANCE):
        return straight
    wobble = 4 * math.sqrt(about_curve / df * (degree + 1) / totals[-1])  # of the curve, from noise alone
    # A polynomial is wild at its ends, and beyond the points that have any weight.
    inner = slice(totals.searchsorted(totals[-1] / 50, "right"), totals.searchsorted(totals[-1] * 49 / 50) + 1)
    ways = _ways(bent[inner], max(VISIBLE_TURN * float(np.ptp(bent[inner])), wobble))
    explained = 1 - about_curve / total
    found = Trend(ways, strength(math.sqrt(explained)), explained=explained)
    if len(ways) > 1:
        return found._replace(bend="turns", overall=straight.ways[0] if straight.ways and straight.is_sure else None)
    return found._replace(bend=_bend(x[inner], bent[inner])) if ways else straight


def _chance_of_bend(x: Floats, y: Floats, bent: Floats, degree: int, roots: Floats) -> float:
    """The larger p-value, with and without weights for the local spread, since a fan's wide end bends by chance."""
    sizes = np.abs(y - bent) * roots
    spread = np.maximum(curve(x, sizes, 1), 0.2 * sizes.mean() or 1.0)

    def sse(terms: int, scale: Floats) -> float:
        design = polynomials(x, terms) / scale[:, None]
        return float(np.square(y / scale - design @ np.linalg.lstsq(design, y / scale, rcond=None)[0]).sum())

    scales = (1 / roots, spread / roots)
    return max(chance(sse(1, each), sse(degree, each), degree - 1, len(x) - degree - 1) for each in scales)


def _straight(total: float, about_line: float, count: int, way: Way) -> Trend:
    explained = max(1 - about_line / total, 0.0)
    size, is_sure = math.sqrt(explained), chance(total, about_line, 1, count - 2) < TREND_CHANCE
    is_seen = strength(size) and (is_sure or size >= SUGGESTIVE)
    return Trend((way,), strength(size), "", is_sure, explained) if is_seen else Trend()


def _ways(heights: Floats, least: float) -> tuple[Way, ...]:
    """Each rise or fall of at least `least`."""
    ways: list[Way] = []
    low = high = float(heights[0])
    for height in heights.tolist():
        low, high = min(low, height), max(high, height)
        way: Way | None = "rise" if height - low >= least else "fall" if high - height >= least else None
        if way:
            low = high = height
            ways += [] if ways[-1:] == [way] else [way]
    return tuple(ways)


def _bend(x: Floats, heights: Floats) -> Literal["steepens", "flattens", "wavers"]:
    """Compares how far the curve climbs in each third of x's range."""
    first, middle, last = np.abs(np.diff(np.interp(np.linspace(x[0], x[-1], 4), x, heights))).tolist()
    if max(first, last) < VISIBLE_FAN * min(first, last) or middle > VISIBLE_FAN * max(first, last):
        return "wavers"
    return "steepens" if last > first else "flattens"


def find_fan(x: Floats, residuals: Floats) -> Literal["", "widens", "narrows"]:
    """Whether the spread changes from left to right: √|residual| against the rank of x, and then its outer thirds."""
    count = len(x)
    if count < 9 or x.min() == x.max():
        return ""
    sizes = np.abs(residuals[np.argsort(x, kind="stable")])
    roots = np.sqrt(sizes)
    left, right = float(sizes[: count // 3].mean()), float(sizes[-(count // 3) :].mean())
    after = float(np.square(roots - curve(np.linspace(0, 1, count), roots, 1)).sum())
    is_visible = max(left, right) >= max(VISIBLE_FAN * min(left, right), VISIBLE_BEND / 2)
    if not is_visible or chance(float(roots.var()) * count, after, 1, count - 2) >= PATTERN_CHANCE:
        return ""
    return "widens" if right > left else "narrows"
