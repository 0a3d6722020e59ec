"""The augmented matrix [X y], shifted and scaled so that units and offsets cause no loss of precision."""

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
from linreg_core.support.arrays import Floats, Ints, Rows, norm, sample_rows

SAMPLE_ROWS = 1001


@dataclass(frozen=True, eq=False)
class Basis:
    """Column j is (raw · 2^-exponents[j] − shift[j]) · scale[j]. Both factors are powers of two, so exact."""

    frame: Frame
    columns: list[Regressor]
    variable_exponents: dict[str, int]
    exponents: Ints
    shift: Floats
    scale: Floats

    @classmethod
    def of(cls, frame: Frame, regressors: list[Regressor]) -> "Basis":
        """The response is the last column."""
        columns = [*regressors, Regressor(frame.response, frame.response, (frame.response,))]
        variable_exponents = {
            label: max(math.frexp(max(-low, high))[1], -1000) for label, (low, high) in frame.ranges.items()
        }
        exponents = np.array([sum(variable_exponents[label] for label in column.numeric) for column in columns])
        for column, exponent in zip(columns, exponents, strict=True):
            if abs(exponent) > 1000 - frame.n.bit_length():
                raise LinregError(f"{column.name} is too near the limits of floating point.", "Rescale it.")
        unshifted = cls(frame, columns, variable_exponents, exponents, np.zeros(len(columns)), np.ones(len(columns)))
        sample = np.sort(unshifted.matrix(frame.values(sample_rows(frame.n, SAMPLE_ROWS))), axis=1)
        # A sample median, not the mean: subtracting a value of the data is more often exact.
        shift = sample[:, sample.shape[1] // 2] * frame.formula.intercept
        shift[0] = 0.0
        _, spread = np.frexp(np.abs(sample - shift[:, None]).max(axis=1))
        return replace(unshifted, shift=shift, scale=np.ldexp(1.0, np.minimum(-spread, 60)))

    def select(self, indices: list[int]) -> Self:
        columns = [self.columns[index] for index in indices]
        return replace(
            self,
            columns=columns,
            exponents=self.exponents[indices],
            shift=self.shift[indices],
            scale=self.scale[indices],
        )

    @property
    def unit(self) -> Floats:
        """Each column's scale: raw = origin + unit · column."""
        return np.asarray(np.ldexp(1.0 / self.scale, self.exponents))

    @property
    def origin(self) -> Floats:
        """Each column's offset, in the data's units."""
        return np.ldexp(self.shift, self.exponents)

    @property
    def variables(self) -> dict[str, Node]:
        """The numeric predictor variables that the matrix is built from, by label."""
        frame = self.frame
        return {label: frame.nodes[label] for label in frame.formula.predictors if label in frame.numbers}

    def values(self, rows: Rows, double_double: bool = False) -> dict[str, Any]:
        """The variables' values on some of the model's rows, as input for `matrix`."""
        return self.frame.values(rows, double_double)

    def matrix(self, values: Mapping[str, Any]) -> Floats:
        scaled = {
            k: v * 2.0 ** -self.variable_exponents[k] if k in self.variable_exponents else v for k, v in values.items()
        }
        matrix = design_matrix(self.columns, scaled, len(values[self.frame.response]), self.shift)
        matrix *= self.scale[:, None]
        return matrix

    def double_double_matrix(self, values: Mapping[str, Any]) -> DoubleDouble:
        variable_exponents = self.variable_exponents
        scaled = {
            k: DoubleDouble.of(v).scaled(2.0 ** -variable_exponents[k]) if k in variable_exponents else v
            for k, v in values.items()
        }
        matrix = DoubleDouble.of(np.empty((len(self.columns), len(scaled[self.frame.response].high))))
        for row, column in enumerate(self.columns):
            matrix[row] = (DoubleDouble.of(column.of(scaled)) - self.shift[row]).scaled(self.scale[row])
        return matrix

    def zero_row(self) -> DoubleDouble:
        """The row at which every regressor but the intercept, and the response, are zero."""
        row = -self.shift * self.scale
        row[0] = self.scale[0]
        return DoubleDouble.of(row[:, None])

    def noise(self) -> Floats:
        """Each column's sensitivity to rounding in the data: ‖Δcolumn‖ / ε for a relative error ε.

        Here that is its norm before shifting, or 0 for a column of integers, which are exact.
        """
        frame = self.frame
        rows = sample_rows(frame.n, SAMPLE_ROWS)
        sample = frame.values(rows)
        whole = {label for label in frame.numbers if is_whole(sample[label], self.variable_exponents[label])}
        unshifted = self.matrix(sample) + (self.shift * self.scale)[:, None]
        lengths: Floats = norm(frame.weighted(unshifted, rows), 1) * self._sample_factor(rows)
        return lengths * [not whole.issuperset(column.numeric) for column in self.columns]

    def _sample_factor(self, rows: Ints) -> float:
        """What takes a column's weighted norm on these rows to an estimate of its norm on all."""
        sampled = self.frame.times_weights(np.ones(len(rows)), rows).sum()
        return math.sqrt(min(self.frame.total_weight / float(sampled), 1e300))

    def fitted_noise(self, coefficients: Floats, noise: Floats) -> float:
        """The sensitivity to rounding of the fitted values X·b, given that of each regressor."""
        return float(np.abs(coefficients) @ noise)

    def depends_on_others(self, indices: list[int]) -> bool:
        """Whether these columns would change if the other regressors were removed."""
        return False


def is_whole(values: Floats, exponent: int) -> bool:
    """Whether these are integers that floats hold exactly, given that all are below 2^exponent."""
    return exponent <= 53 and not (values % 1).any()
