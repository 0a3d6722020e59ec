"""Shapes that are known: famous data, made patterns, and noise."""

import numpy as np
import pytest

from linreg_core.descriptions.scatter import Axis, describe_line, describe_scatter
from linreg_core.descriptions.shape import Shape, bands
from linreg_core.descriptions.thinning import SAMPLED_ROWS
from linreg_core.descriptions.trend import chance, find_trend
from linreg_core.plotdata.point_grid import Window
from tests.support import dataset_of


def shape_of(x, y, within=None, weights=None):
    return Shape.of(lambda rows: (x[rows], y[rows]), len(x), within, weights)


def sample(name, x, y):
    columns = dataset_of(name).columns([x, y])
    return columns[x].numbers, columns[y].numbers


def oddities(shape):
    found = {"bend": shape.trend.bend, "fan": shape.fan, "clusters": shape.clusters, "outliers": shape.outliers}
    return {name for name, each in found.items() if each}


def test_anscombes_four_are_told_apart():
    first, second, third, fourth = (shape_of(*sample("anscombe", f"x{at}", f"y{at}")) for at in "1234")
    assert (first.trend.ways, first.trend.strength, oddities(first)) == (("rise",), "strong", set())
    assert (second.trend.ways, second.trend.overall, oddities(second)) == (("rise", "fall"), "rise", {"bend"})
    assert (third.outliers, oddities(third)) == ([(2, 13, 12.74, "well above the others")], {"outliers"})
    assert fourth.outliers == [(7, 19, 12.5, "far to the right")]
    words = describe_scatter(fourth, Axis.of_numbers("x", 8, 19), Axis.of_numbers("y", 5, 13), str)
    assert words[-1] == "All the other points stand in one column, at x 8."


def test_faithful_has_two_clusters():
    shape = shape_of(*sample("faithful", "waiting", "eruptions"))
    short, long = (shape.y[each] for each in shape.clusters)
    assert np.quantile(short, 0.95) < 3 < np.quantile(long, 0.05)
    assert not shape.outliers


def test_mammals_crowd_into_a_corner_until_they_are_logged():
    body, brain = sample("mammals", "body", "brain")
    shape = shape_of(body, brain)
    assert [each.x for each in shape.outliers if each.place == "far to the right"] == [6654, 2547]  # the elephants
    assert [(each.axis, each.is_low) for each in shape.crowds] == [(0, True), (1, True)]
    logged = shape_of(np.log(body), np.log(brain))
    assert (logged.trend.strength, oddities(logged), logged.crowds) == ("very strong", set(), [])


@pytest.mark.parametrize(
    ("curve", "ways", "bend"),
    [
        (lambda x: np.exp(x / 3), ("rise",), "steepens"),
        (lambda x: 10 * np.exp(-x / 3), ("fall",), "flattens"),
        (lambda x: (x - 5) ** 2, ("fall", "rise"), "turns"),
        (lambda x: 5 * np.sin(x), ("rise", "fall", "rise", "fall"), "turns"),
        (lambda x: -x, ("fall",), ""),
    ],
)
@pytest.mark.parametrize("scale", [1, 1e200])
def test_curves(curve, ways, bend, scale):
    random = np.random.default_rng(1)
    x = random.uniform(0, 10, 400)
    shape = shape_of(x * scale, (curve(x) + random.normal(0, 0.5, 400)) * scale)
    assert (shape.trend.ways, shape.trend.bend, oddities(shape) - {"bend"}) == (ways, bend, set())


def test_a_fan_and_parallel_bands():
    random = np.random.default_rng(2)
    x, noise = random.uniform(1, 10, 400), random.normal(size=400)
    assert shape_of(x, x + noise * x / 3).fan == "widens"
    assert shape_of(x, x + noise * 3 / x).fan == "narrows"
    is_upper = np.arange(400) % 2
    clusters = shape_of(x, x + 6 * is_upper + noise / 2).clusters
    assert sorted(is_upper[each].mean() for each in clusters) == [0, 1]


def test_a_fan_is_seldom_taken_for_a_bend():
    random, x = np.random.default_rng(5), np.linspace(1, 10, 100)
    assert sum(bool(find_trend(x, random.normal(size=100) * x**2).bend) for _ in range(200)) <= 2


def test_noise_seldom_has_any_pattern_and_a_lot_of_noise_never():
    random = np.random.default_rng(3)

    def has_pattern(count, draw):
        shape = shape_of(draw(size=count), random.normal(size=count))
        return bool(oddities(shape) or shape.crowds or (shape.trend.ways and shape.trend.is_sure))

    draws = (random.normal, random.uniform, lambda size: random.integers(1, 6, size).astype(float))
    assert sum(has_pattern(count, draw) for count in (10, 30, 200) for draw in draws for _ in range(20)) <= 4  # of 180
    assert not any(has_pattern(5000, draw) for draw in draws)


def test_many_rows_are_thinned_but_keep_their_outliers_and_range():
    random = np.random.default_rng(4)
    x = np.sort(random.normal(size=200_000))
    y = x + random.normal(size=len(x))
    y[123_457], x[5] = 30, np.nan
    shape = shape_of(x, y)
    assert [each.row for each in shape.outliers] == [123_457]
    assert (shape.count, shape.extent) == (199_999, (x[0], x[-1], y.min(), 30))
    assert len(shape.x) < 1.01 * SAMPLED_ROWS
    zoomed = shape_of(x, y, Window(3, 9, -99, 99))
    assert zoomed.count == (x >= 3).sum() == len(zoomed.x)
    assert shape_of(x, y, Window(50, 60, 0, 1)) is None


@pytest.mark.parametrize(("count", "heavy"), [(100, 20), (60_000, 4)])
def test_the_trend_follows_the_heavy_points_however_few(count, heavy):
    x, weights = np.linspace(0, 1, count), np.ones(count)
    weights[np.linspace(1, count - 2, heavy).astype(int)] = 1e7
    y = np.where(weights > 1, x, 1 - x)
    assert np.polyfit(x, y, 1)[0] < 0 < np.polyfit(x, y, 1, w=np.sqrt(weights))[0]
    trend = shape_of(x, y, weights=weights).trend
    assert trend.ways == ("rise",) or trend.overall == "rise"


def test_a_bend_or_an_outlier_is_judged_by_its_weight():
    random, x = np.random.default_rng(6), np.linspace(0, 10, 60)
    y, weights = x + random.normal(0, 0.3, 60), np.ones(60)
    y[20], weights[20] = 90, 1e-6
    assert [each.row for each in shape_of(x, y).outliers] == [20]
    assert oddities(shape_of(x, y, weights=weights)) <= {"fan"}
    assert shape_of(x, y + (x - 5) ** 2 / 4, weights=weights).trend.bend
    y[40] += 4
    assert [each.row for each in shape_of(x, y, weights=weights).outliers] == [40]


# R's pf(f, terms, df, lower.tail = FALSE).
@pytest.mark.parametrize(
    ("f", "terms", "df", "p"), [(9, 1, 9, 0.01495636), (6, 2, 20, 0.009094947), (5, 4, 100, 0.001025592)]
)
def test_chance_is_near_the_f_tests(f, terms, df, p):
    assert chance(1 + f * terms / df, 1, terms, df) == pytest.approx(p, rel=0.02)


def test_bands_keep_equal_values_together():
    assert [each.tolist() for each in bands(np.array([2.0, 1, 1, 1, 1, 1, 3, 4, 5]), 3)] == [
        [1, 2, 3, 4, 5],
        [0],
        [6, 7, 8],
    ]


def test_a_line_is_placed_in_each_third():
    x = np.arange(9.0)
    assert describe_line(x, -np.ones(9)) == "The line runs above the points all the way."
    heavy = np.tile([9.0, 1, 1], 3)
    assert describe_line(x, heavy - 2, heavy) == "By weight, the line runs below the points all the way."
    assert describe_line(x, 4 - x) == (
        "The line runs below the points on the left, through them in the middle and above them on the right."
    )
