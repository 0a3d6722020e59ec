from itertools import permutations

import numpy as np
import pytest

from linreg_core.inference.resampling import METHODS, Sampler
from linreg_core.inference.sampling_distribution import Estimates, shuffle_p_value
from linreg_core.model.fit import fit_model
from linreg_core.model.specification import Specification, StandardErrors
from linreg_core.support import progress
from tests.support import dataset_of, fit_of, table_text


@pytest.mark.parametrize(("sample", "formula"), [("mtcars", "mpg ~ wt"), ("anscombe", "y1 ~ x1 + x4")])
def test_intervals_cover_the_truth_95_times_in_100(sample, formula):
    fit = fit_of(sample, formula)
    draws = Sampler(fit, "population", 1, seed=1).draw(10_000)
    assert 0.94 <= Estimates.of_draws(fit, draws, 1, 0.95).cover(draws.truth[1]).mean() <= 0.96


def test_each_bootstrap_line_is_the_fit_of_some_resample():
    x, y = np.array([0.0, 1, 3]), np.array([1.0, 5, 2])
    lines = Sampler(fit_of(table_text(x=x, y=y), "y ~ x"), "bootstrap", 1, seed=3).draw(27_000).lines
    slopes, counts = np.unique(lines[:, 1].round(9), return_counts=True)
    # Of 27 equally likely resamples, 3 have one x only, and 6 give each of four lines.
    assert list(slopes[:4]) == pytest.approx(sorted([4, 1 / 3, -1.5, np.polyfit(x, y, 1)[0]]))
    assert list(counts / 1000) == pytest.approx([6, 6, 6, 6, 3], abs=0.3)


def test_the_bootstrap_of_many_blocks_has_the_sandwich_spread():
    random = np.random.default_rng(0)
    x = random.normal(size=40_000).round(3)
    y = (x * random.normal(size=len(x))).round(3)
    expected = np.sqrt((x**2 * y**2).sum()) / (x**2).sum()
    slopes = Sampler(fit_of(table_text(x=x, y=y), "y ~ x"), "bootstrap", 1, seed=1).draw(300).lines[:, 1]
    assert slopes.std() == pytest.approx(expected, rel=0.15)


def test_the_shuffle_test_nears_the_exact_permutation_p_value():
    x, y = np.arange(6.0), np.array([2.0, 1, 4, 3, 7, 3.5])
    observed = abs(np.polyfit(x, y, 1)[0])
    exact = np.mean([abs(np.polyfit(x, order, 1)[0]) >= observed - 1e-12 for order in permutations(y)])
    fit = fit_of(table_text(x=x, y=y), "y ~ x")
    assert shuffle_p_value(fit, Sampler(fit, "shuffle", 1, seed=1).draw(20_000), 1)[1] == pytest.approx(exact, abs=0.01)


@pytest.mark.parametrize("method", METHODS)
def test_draws_depend_on_the_seed_alone(method):
    fit = fit_of("mtcars")
    few, many, other = (Sampler(fit, method, 1, seed).draw(count).lines for seed, count in ((1, 5), (1, 3000), (2, 5)))
    np.testing.assert_allclose(few, many[:5], rtol=1e-13)
    assert not np.allclose(few, other)


def test_drawing_reports_progress_and_can_be_cancelled():
    shares = []

    def listen(_, share):
        shares.append(share)
        if share > 0.3:
            raise progress.Cancelled

    sampler, token = Sampler(fit_of("mtcars"), "bootstrap", 1, 1), progress.listener.set(listen)
    with pytest.raises(progress.Cancelled):
        sampler.draw(10_000)
    progress.listener.reset(token)
    assert shares == sorted(shares)
    assert len(shares) > 2


def test_with_clustered_errors_the_bootstrap_draws_whole_clusters():
    data = table_text(g=[*"aaabbb"], y=[0, 1, 2, 10, 11, 12])
    fit = fit_model(dataset_of(data), Specification(formula="y ~ 1", errors=StandardErrors("cluster", "g")))
    assert set(Sampler(fit, "bootstrap", 0, 1).draw(100).lines[:, 0].round(9)) == {1, 6, 11}


def newey_west_fit(data, formula, lags):
    return fit_model(dataset_of(data), Specification(formula=formula, errors=StandardErrors.of("hac", None, lags)))


def test_with_newey_west_errors_the_bootstrap_draws_runs_that_wrap_round():
    fit = newey_west_fit(table_text(y=[1, 10, 100, 1000]), "y ~ 1", lags=2)
    sums = set((4 * Sampler(fit, "bootstrap", 0, 1).draw(1000).lines[:, 0]).round(6))
    assert sums == {three + one for three in (111, 1110, 1101, 1011) for one in (1, 10, 100, 1000)}


def test_runs_of_a_series_have_the_newey_west_spread():
    """Each error is the sum of five shocks, so single rows would give under half of the spread."""
    y = np.convolve(np.random.default_rng(0).normal(size=2004), np.ones(5), "valid").round(3)
    errors, lags = y - y.mean(), 19
    products = [(1 - lag / (lags + 1)) * errors[lag:] @ errors[:-lag] for lag in range(1, lags + 1)]
    means = Sampler(newey_west_fit(table_text(y=y), "y ~ 1", lags), "bootstrap", 0, 1).draw(4000).lines[:, 0]
    assert means.std() == pytest.approx(np.sqrt(errors @ errors + 2 * sum(products)) / len(y), rel=0.05)
