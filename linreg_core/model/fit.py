"""The least-squares fit, in the data's own units."""

import math
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from linreg_core.data.dataset import Dataset
from linreg_core.errors import LinregError
from linreg_core.language.double_double import DoubleDouble
from linreg_core.model.basis import Basis
from linreg_core.model.covariance import Covariance
from linreg_core.model.design import Regressor, design_matrix, regressors
from linreg_core.model.frame import Frame
from linreg_core.model.qr import solve
from linreg_core.model.sandwich import newey_west_lags, robust_root
from linreg_core.model.selection import build_frame
from linreg_core.model.solution import EPSILON, Solution
from linreg_core.model.specification import Specification
from linreg_core.support.arrays import Floats, Mask, Rows, norm
from linreg_core.support.progress import blocks

if TYPE_CHECKING:
    from linreg_core.model.centring.basis import CentredBasis


@dataclass(frozen=True, eq=False)
class Fit:
    """A fitted model. Arrays have one entry for each estimable coefficient: aliased ones are left out.

    Sums of squares are held as lengths (their square roots), which cannot overflow. A line's fitted values and
    residuals are computed on the working columns: X, or the centred Z where X would lose digits to cancellation.
    With weights, sums of squares and means are weighted, and XᵀX stands for XᵀWX.
    """

    frame: Frame
    all_regressors: list[Regressor]
    solution: Solution

    @property
    def regressors(self) -> list[Regressor]:
        return self.solution.basis.columns[:-1]

    @cached_property
    def names(self) -> list[str]:
        return [regressor.name for regressor in self.regressors]

    @property
    def aliased(self) -> list[Regressor]:
        return [column for at, column in enumerate(self.all_regressors) if at not in self.solution.kept]

    @property
    def n(self) -> int:
        return self.frame.n

    @property
    def rank(self) -> int:
        return len(self.solution.kept)

    @property
    def df_residual(self) -> int:
        return self.n - self.rank

    @property
    def has_intercept(self) -> bool:
        return self.frame.formula.intercept

    @property
    def slope_count(self) -> int:
        return self.rank - self.has_intercept

    @property
    def is_simple(self) -> bool:
        """An intercept and one slope."""
        return self.has_intercept and len(self.all_regressors) == self.rank == 2

    @cached_property
    def y_unit(self) -> float:
        return float(self.solution.basis.unit[-1])

    @cached_property
    def centring(self) -> "CentredBasis | None":
        """The centred basis, if the fit was made in centred variables."""
        return None if type(self.solution.basis) is Basis else cast("CentredBasis", self.solution.basis)

    @cached_property
    def whitener(self) -> Floats:
        """W, for which X·W has orthonormal columns and so (XᵀX)⁻¹ = W·Wᵀ."""
        solution = self.solution
        with np.errstate(over="ignore", invalid="ignore"):
            if self.centring:
                return (self.centring.from_centred @ DoubleDouble.of(solution.inverse)).high @ solution.correction
            whitener = solution.inverse @ solution.correction / solution.basis.unit[:-1, None]
        if self.has_intercept:
            whitener[0] = solution.orthonormal(solution.basis.zero_row())[:, 0]
        return whitener

    @cached_property
    def sensitivities(self) -> Floats:
        """√diag((XᵀX)⁻¹): the most that each coefficient changes when y changes by a vector of norm 1."""
        scales: Floats = norm(self.whitener, 1)
        return scales

    @cached_property
    def coefficients(self) -> Floats:
        if self.centring:
            return self._uncentred_coefficients(self.centring)
        solution = self.solution
        with np.errstate(over="ignore", invalid="ignore"):
            values = -solution.residual_map.high[0, :-1] * self.y_unit / solution.basis.unit[:-1]
            if self.has_intercept:
                values[0] = -solution.residuals(solution.basis.zero_row())[0] * self.y_unit
        return np.where(self._is_noise(values, self.sensitivities), 0.0, values)

    def _is_noise(self, values: Floats, sensitivities: Floats) -> Mask:
        """Which values are zero to within the data's rounding error.

        None are if the fit is inexact and that error is not negligible beside √SSE.
        """
        solution = self.solution
        with np.errstate(over="ignore", invalid="ignore"):
            noise = solution.rounding * self.y_unit * sensitivities
        applies = self.is_exact or solution.rounding < 1e-9 * abs(solution.triangle[-1, -1])
        is_noise: Mask = (np.abs(values) <= noise) & np.isfinite(noise) & applies
        return is_noise

    @cached_property
    def _centred_coefficients(self) -> DoubleDouble:
        values = (-self.solution.residual_map[0, :-1]).scaled(self.y_unit)
        values[0] += float(self.solution.basis.origin[-1])
        return values

    def _uncentred_coefficients(self, centring: "CentredBasis") -> Floats:
        # Noise is cleared before uncentring, which would spread it from a high power to every lower one.
        scales = norm(self.solution.inverse @ self.solution.correction, 1)
        is_real = ~self._is_noise(self._centred_coefficients.high, scales)
        values = centring.uncentred(self._centred_coefficients.scaled(is_real.astype(float)))
        with np.errstate(over="ignore", invalid="ignore"):
            scales = np.minimum(np.abs(centring.from_centred.high) @ (scales * is_real), self.sensitivities)
        return np.where(self._is_noise(values, scales), 0.0, values)

    @cached_property
    def is_exact(self) -> bool:
        """Whether the model passes through every point, to within the rounding of the data."""
        return not self.df_residual or bool(abs(self.solution.triangle[-1, -1]) <= self.solution.rounding)

    @cached_property
    def residual_length(self) -> float:
        """√SSE."""
        return 0.0 if self.is_exact else abs(float(self.solution.triangle[-1, -1])) * self.y_unit

    @cached_property
    def effects(self) -> Floats:
        """Qᵀy. The square of each is its column's sequential sum of squares."""
        column = self.solution.triangle[:, -1]
        floor = max(4 * EPSILON * norm(column), self.solution.rounding if self.is_exact else 0.0)
        return np.where(np.abs(column[:-1]) <= floor, 0.0, column[:-1]) * self.y_unit

    @cached_property
    def explained_length(self) -> float:
        """√(SST − SSE)."""
        return float(norm(self.effects[self.has_intercept :]))

    @cached_property
    def total_length(self) -> float:
        """√SST: about the mean, or as in R about zero where there is no intercept."""
        return math.hypot(self.explained_length, self.residual_length)

    @property
    def r_squared(self) -> float:
        return (self.explained_length / self.total_length) ** 2 if self.total_length else math.nan

    @property
    def sigma(self) -> float:
        """The residual standard error, √(SSE / (n − p))."""
        return self.residual_length / math.sqrt(self.df_residual) if self.df_residual else math.nan

    @cached_property
    def classical_covariance(self) -> Covariance:
        return Covariance.classical(self.whitener, self.sigma, self.df_residual)

    @cached_property
    def covariance(self) -> Covariance:
        """Of the kind that the specification names. A perfect fit has no residuals to make a robust one from."""
        if self.frame.specification.errors.is_classical or self.is_exact:
            return self.classical_covariance
        df = self.df_residual if self.frame.clusters is None else self.frame.cluster_count - 1
        if not df:
            raise LinregError(
                f"All the rows have one {self.frame.specification.errors.cluster}, so there is one cluster."
            )
        return Covariance(self.whitener, robust_root(self.frame, self.solution, self.lags), self.sigma, df)

    @cached_property
    def lags(self) -> int:
        """Of Newey–West errors."""
        errors = self.frame.specification.errors
        if errors.kind != "hac" or errors.lags is not None or self.is_exact:
            if (lags := errors.lags or 0) >= self.n:
                raise LinregError(f"With {self.n:,} rows there can be at most {self.n - 1:,} lags.")
            return lags
        first = self.has_intercept and self.rank > 1
        scores = [
            self.design(rows)[first:].sum(axis=0) * self.frame.times_weights(self.residuals(rows) / self.y_unit, rows)
            for rows in blocks(self.n, "Choosing lags")
        ]
        if (lags := newey_west_lags(np.concatenate(scores))) >= self.n:  # they would shrink the errors towards zero
            raise LinregError(
                f"Newey and West's rule chooses {lags:,} lags, too many for {self.n:,} rows.", "Give the lags."
            )
        return lags

    @cached_property
    def working_triangle(self) -> Floats:
        """R of the working columns, signed so that `triangle` has a positive diagonal."""
        basis, triangle = self.solution.basis, self.solution.triangle[:-1, :-1]
        signs = np.sign(np.diag(triangle))
        if self.centring:
            signs *= np.sign(np.diag(self.centring.to_centred.high))
        else:
            triangle = triangle * basis.unit[:-1]
            triangle[0] += triangle[0, 0] * basis.origin[:-1]
        signed: Floats = triangle * signs[:, None]
        return signed

    @cached_property
    def triangle(self) -> Floats:
        """R of the design matrix itself, with a positive diagonal: XᵀX = RᵀR."""
        return self.working_triangle @ self.centring.to_centred.high if self.centring else self.working_triangle

    def working(self, lines: Floats | Sequence[float]) -> Floats:
        """Converts coefficients of X (one line, or one in each row) to coefficients of the working columns.

        The fit's own coefficients map to the exact optimum, which 16 digits on X may be too few to represent.
        """
        given = np.asarray(lines, float)
        if not self.centring:
            return given
        with np.errstate(all="ignore"):
            converted = self.centring.centred(given)
        is_best = (given == self.coefficients).all(axis=-1, keepdims=True)
        return np.where(is_best, self._centred_coefficients.high, converted)

    def working_design(self, values: Mapping[str, Any], count: int) -> Floats:
        """The working columns at given values of the basis's variables."""
        return self.centring.design(values, count) if self.centring else self.design_at(values, count)

    def working_rows(self, rows: Rows) -> Floats:
        values = self.solution.basis.values(rows)
        return self.working_design(values, len(values[self.frame.response]))

    @cached_property
    def working_means(self) -> Floats:
        """The mean of each working column; zeros if there is no intercept."""
        triangle = self.working_triangle
        return triangle[0] / triangle[0, 0] if self.has_intercept else np.zeros(self.rank)

    @cached_property
    def means(self) -> Floats:
        """The mean of each regressor; zeros if there is no intercept."""
        return self.triangle[0] / self.triangle[0, 0] if self.has_intercept else np.zeros(self.rank)

    @cached_property
    def spreads(self) -> Floats:
        """Each regressor's root mean square about its mean; 1 for the intercept."""
        spreads: Floats = norm(self.triangle[self.has_intercept :], 0) / math.sqrt(self.frame.total_weight)
        return np.where(spreads > 0, spreads, 1.0)

    @cached_property
    def mean_y(self) -> float:
        if not self.has_intercept:
            return 0.0
        triangle = self.solution.triangle
        intercept = 1.0 if self.centring else self.solution.basis.scale[0]
        above = triangle[0, -1] / triangle[0, 0] * intercept * self.y_unit
        return float(self.solution.basis.origin[-1] + above)

    def first_coefficient_of(self, column: str) -> int | None:
        """The index of the first coefficient whose regressor uses a column of the data."""
        for index, regressor in enumerate(self.regressors):
            labels = [*regressor.numeric, *(label for label, _ in regressor.levels)]
            if any(column in self.frame.nodes[label].names for label in labels):
                return index
        return None

    def design(self, rows: Rows) -> Floats:
        values = self.frame.values(rows)
        return self.design_at(values, len(values[self.frame.response]))

    def design_at(self, values: Mapping[str, Any], count: int) -> Floats:
        return design_matrix(self.regressors, values, count)

    def q_rows(self, rows: Rows) -> Floats:
        """Q on these rows, transposed."""
        return self.solution.orthonormal(self.solution.rows(rows))

    def residuals(self, rows: Rows) -> Floats:
        """y − ŷ, in y's units."""
        if self.is_exact:
            return np.zeros(len(self.frame.y[rows]))
        return self.solution.residuals(self.solution.unweighted_rows(rows)) * self.y_unit

    def weighted_residuals(self, rows: Rows) -> Floats:
        """√w·(y − ŷ), whose squares sum to SSE."""
        return self.frame.weighted(self.residuals(rows), rows)

    @cached_property
    def unweighted(self) -> "Fit":
        """The same model on the same rows, without weights."""
        frame = replace(self.frame, weights=None, specification=replace(self.frame.specification, weights=""))
        return Fit(frame, self.all_regressors, solve(Basis.of(frame, self.all_regressors)))


def _lost_to_weights(fit: Fit) -> bool:
    """In exact arithmetic, positive weights can neither alias a column nor make a fit perfect."""
    weights = fit.frame.weights
    if not (weights and (fit.aliased or fit.is_exact) and weights.values.max() > 1e8 * weights.values.min()):
        return False
    return fit.rank < fit.unweighted.rank or (fit.is_exact and not fit.unweighted.is_exact)


def fit_model(dataset: Dataset, specification: Specification, also: Sequence[str] = ()) -> Fit:
    """Fits a specification to a dataset. `also` names other columns to load in the same pass over the file."""
    frame = build_frame(dataset, specification, also)
    columns = regressors(frame)
    fit = Fit(frame, columns, solve(Basis.of(frame, columns)))
    if not fit.rank:
        raise LinregError(f"{columns[0].name} is zero in every row, so there is nothing to fit.")
    if not (np.isfinite(fit.coefficients).all() and np.isfinite(fit.sensitivities).all()):
        raise LinregError("A coefficient is too large for floating point.", "Rescale x or y.")
    if fit.y_unit / float(fit.solution.basis.unit[:-1].max()) < sys.float_info.min:
        raise LinregError("A coefficient is too small for floating point.", "Rescale x or y.")
    if frame.weights and _lost_to_weights(fit):
        raise LinregError(
            f"The weights {frame.weights.expression} are so uneven that the lighter rows are lost in rounding.",
            "Narrow their range.",
        )
    if not specification.errors.is_classical:
        _ = fit.covariance  # it takes a pass over the rows and may fail, so it is not left to a key press
    return fit
