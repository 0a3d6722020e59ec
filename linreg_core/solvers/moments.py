"""Means and centred cross-products, computed from the rows independently of the QR fit."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from linreg_core.model.fit import Fit
from linreg_core.support.arrays import Floats
from linreg_core.support.progress import blocks


def augmented_blocks(fit: Fit) -> Iterator[Floats]:
    """[X y], transposed."""
    for rows in blocks(fit.n, "Summing"):
        yield np.vstack([fit.design(rows), fit.frame.y[rows]])


@dataclass(frozen=True, eq=False)
class Moments:
    """The moments of the regressors and then y. Without an intercept nothing is centred, and the means are zero."""

    n: int
    has_intercept: bool
    means: Floats
    scales: Floats  # root mean squares about the means
    correlations: Floats  # the cross-products of the standardised columns over n; zero for a constant one

    @classmethod
    def of(cls, fit: Fit) -> "Moments":
        means, products = np.zeros(fit.rank + 1), np.zeros((fit.rank + 1, fit.rank + 1))
        if fit.has_intercept:
            first = np.append(fit.design(slice(1)), fit.frame.y[0])
            means = first + sum((block - first[:, None]).sum(axis=1) for block in augmented_blocks(fit)) / fit.n
        units = fit.solution.basis.unit  # powers of two that keep the squares in range
        for block in augmented_blocks(fit):
            centred = (block - means[:, None]) / units[:, None]
            products += centred @ centred.T
        roots = np.sqrt(np.diag(products))
        divisors = np.where(roots > 0, roots, 1.0)
        return cls(
            fit.n, fit.has_intercept, means, roots * units / np.sqrt(fit.n), products / np.outer(divisors, divisors)
        )
