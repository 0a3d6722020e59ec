"""Means and centred cross-products, computed from the rows independently of the QR fit."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from linreg_core.model.fit import Fit
from linreg_core.support.arrays import Floats
from linreg_core.support.progress import blocks


def augmented_blocks(fit: Fit) -> Iterator[tuple[slice, Floats]]:
    """Some rows, and [X y] on them, transposed."""
    for rows in blocks(fit.n, "Summing"):
        yield rows, np.vstack([fit.design(rows), fit.frame.y[rows]])


@dataclass(frozen=True, eq=False)
class Moments:
    """The weighted moments of the regressors, then y. Without an intercept nothing is centred, and means are zero."""

    n: int
    has_intercept: bool
    means: Floats
    scales: Floats  # root mean squares about the means
    correlations: Floats  # the cross-products of the standardised columns over n; zero for a constant one

    @classmethod
    def of(cls, fit: Fit) -> "Moments":
        means, products = np.zeros(fit.rank + 1), np.zeros((fit.rank + 1, fit.rank + 1))
        frame = fit.frame
        if fit.has_intercept:
            first = np.append(fit.design(slice(1)), fit.frame.y[0])
            offsets = (frame.times_weights(block - first[:, None], rows) for rows, block in augmented_blocks(fit))
            means = first + sum(each.sum(axis=1) for each in offsets) / frame.total_weight
        units = fit.solution.basis.unit  # powers of two that keep the squares in range
        for rows, block in augmented_blocks(fit):
            centred = frame.weighted((block - means[:, None]) / units[:, None], rows)
            products += centred @ centred.T
        roots = np.sqrt(np.diag(products))
        divisors = np.where(roots > 0, roots, 1.0)
        scales = roots * units / np.sqrt(frame.total_weight)
        return cls(fit.n, fit.has_intercept, means, scales, products / np.outer(divisors, divisors))
