"""The design matrix and the response, shifted and scaled so that units and offsets cost no digits."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from linreg_core.errors import LinregError
from linreg_core.language.double_double import DoubleDouble
from linreg_core.language.syntax import Node
from linreg_core.model.design import Regressor, design_matrix
from linreg_core.model.frame import Frame
from linreg_core.support.arrays import Floats, Ints, Rows, norm, spread_rows

SAMPLE_ROWS = 1001


@dataclass(frozen=True, eq=False)
class Basis:
    """Column j is (raw · 2^-size[j] − shift[j]) · stretch[j]. Every scale is a power of two, and so exact."""

    frame: Frame
    columns: list[Regressor]
    variable_sizes: dict[str, int]
    size: Ints
    shift: Floats
    stretch: Floats

    @classmethod
    def of(cls, frame: Frame, regressors: list[Regressor]) -> "Basis":
        """The response is the last column."""
        columns = [*regressors, Regressor(frame.response, frame.response, (frame.response,))]
        sizes = {label: max(math.frexp(max(-low, high))[1], -1000) for label, (low, high) in frame.ranges.items()}
        size = np.array([sum(sizes[label] for label in column.numeric) for column in columns])
        for column, exponent in zip(columns, size, strict=True):
            if abs(exponent) > 1000 - frame.n.bit_length():
                raise LinregError(f"{column.name} is too near the limits of floating point.", "Rescale it.")
        unshifted = cls(frame, columns, sizes, size, np.zeros(len(columns)), np.ones(len(columns)))
        sample = np.sort(unshifted.matrix(frame.values(spread_rows(frame.n, SAMPLE_ROWS))), axis=1)
        # A middle value, not the mean: subtracting a value of the data is more often exact.
        shift = sample[:, sample.shape[1] // 2] * frame.formula.intercept
        shift[0] = 0.0
        _, spread = np.frexp(np.abs(sample - shift[:, None]).max(axis=1))
        return replace(unshifted, shift=shift, stretch=np.ldexp(1.0, np.minimum(-spread, 60)))

    def only(self, indices: list[int]) -> Self:
        columns = [self.columns[index] for index in indices]
        return replace(
            self, columns=columns, size=self.size[indices], shift=self.shift[indices], stretch=self.stretch[indices]
        )

    @property
    def unit(self) -> Floats:
        """What one unit of each column is in the data's own units."""
        return np.asarray(np.ldexp(1.0 / self.stretch, self.size))

    @property
    def origin(self) -> Floats:
        """What zero in each column is in the data's own units."""
        return np.ldexp(self.shift, self.size)

    @property
    def variables(self) -> dict[str, Node]:
        """By label, the numbers that the matrix is made from, besides the response."""
        frame = self.frame
        return {label: frame.nodes[label] for label in frame.formula.predictors if label in frame.numbers}

    def values(self, rows: Rows, doubled: bool = False) -> dict[str, Any]:
        """What the matrix is made from, on some of the model's rows."""
        return self.frame.values(rows, doubled)

    def matrix(self, values: Mapping[str, Any]) -> Floats:
        scaled = {k: v * 2.0 ** -self.variable_sizes[k] if k in self.variable_sizes else v for k, v in values.items()}
        matrix = design_matrix(self.columns, scaled, len(values[self.frame.response]))
        matrix -= self.shift[:, None]
        matrix *= self.stretch[:, None]
        return matrix

    def doubled_matrix(self, values: Mapping[str, Any]) -> DoubleDouble:
        sizes = self.variable_sizes
        scaled = {k: DoubleDouble.of(v).scaled(2.0 ** -sizes[k]) if k in sizes else v for k, v in values.items()}
        matrix = DoubleDouble.of(np.empty((len(self.columns), len(scaled[self.frame.response].high))))
        for row, column in enumerate(self.columns):
            matrix[row] = (DoubleDouble.of(column.of(scaled)) - self.shift[row]).scaled(self.stretch[row])
        return matrix

    def zero_row(self) -> DoubleDouble:
        """The row at which every regressor but the intercept, and the response, are zero."""
        row = -self.shift * self.stretch
        row[0] = self.stretch[0]
        return DoubleDouble.of(row[:, None])

    def noise(self) -> Floats:
        """How far each column moves if the data changes by a small share of itself, divided by that share.

        Here that is its length before shifting, or 0 where it is made of whole numbers.
        """
        frame = self.frame
        sample = frame.values(spread_rows(frame.n, SAMPLE_ROWS))
        whole = {label for label in frame.numbers if is_whole(sample[label], self.variable_sizes[label])}
        unshifted = self.matrix(sample) + (self.shift * self.stretch)[:, None]
        lengths: Floats = norm(unshifted, 1) * np.sqrt(frame.n / unshifted.shape[1])
        return lengths * [not whole.issuperset(column.numeric) for column in self.columns]

    def fitted_noise(self, weights: Floats, noise: Floats) -> float:
        """The same for a weighted sum of the regressors, given each one's noise."""
        return float(np.abs(weights) @ noise)

    def depends_on_others(self, indices: list[int]) -> bool:
        """Whether these columns would change if the other regressors were taken away."""
        return False


def is_whole(values: Floats, exponent: int) -> bool:
    """Whether these are whole numbers that floats hold exactly, given that all are below 2^exponent."""
    return exponent <= 53 and not (values % 1).any()
