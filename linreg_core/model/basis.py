"""The design matrix and the response, shifted and scaled so that units and offsets cost no digits."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linreg_core.arrays import Floats, Ints, spread_rows
from linreg_core.errors import LinregError
from linreg_core.language.doubled import Doubled
from linreg_core.model.design import Regressor, design_matrix
from linreg_core.model.frame import Frame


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
        sample = np.sort(unshifted.matrix(frame.values(spread_rows(frame.n, 1001))), axis=1)
        # A middle value, not the mean: subtracting a value of the data is more often exact.
        shift = sample[:, sample.shape[1] // 2] * frame.formula.intercept
        shift[0] = 0.0
        _, spread = np.frexp(np.abs(sample - shift[:, None]).max(axis=1))
        return replace(unshifted, shift=shift, stretch=np.ldexp(1.0, np.minimum(-spread, 60)))

    def only(self, indices: list[int]) -> "Basis":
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

    def matrix(self, values: Mapping[str, Any]) -> Floats:
        scaled = {k: v * 2.0 ** -self.variable_sizes[k] if k in self.variable_sizes else v for k, v in values.items()}
        matrix = design_matrix(self.columns, scaled, len(values[self.frame.response]))
        matrix -= self.shift[:, None]
        matrix *= self.stretch[:, None]
        return matrix

    def doubled_matrix(self, values: Mapping[str, Any]) -> Doubled:
        sizes = self.variable_sizes
        scaled = {k: Doubled.of(v).scaled(2.0 ** -sizes[k]) if k in sizes else v for k, v in values.items()}
        matrix = Doubled.of(np.empty((len(self.columns), len(scaled[self.frame.response].high))))
        for row, column in enumerate(self.columns):
            matrix[row] = (Doubled.of(column.of(scaled)) - self.shift[row]).scaled(self.stretch[row])
        return matrix

    def zero_row(self) -> Doubled:
        """The row at which every regressor but the intercept, and the response, are zero."""
        row = -self.shift * self.stretch
        row[0] = self.stretch[0]
        return Doubled.of(row[:, None])
