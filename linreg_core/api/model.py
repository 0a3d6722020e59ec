"""A fitted model, with its results as pandas tables."""

import os
import warnings
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from linreg_core import solvers
from linreg_core.api.inputs import Data, as_dataset, as_table, pandas_values
from linreg_core.data.options import ReadOptions
from linreg_core.errors import LinregError
from linreg_core.inference import inverse, prediction, tables
from linreg_core.inference.assumptions import check_assumptions
from linreg_core.inference.comparison import compare_formulas, written_out
from linreg_core.inference.diagnostics import RowTable, row_table
from linreg_core.inference.groups import fit_groups
from linreg_core.inference.hypotheses import TermTest, hypothesis_test, term_tests
from linreg_core.inference.nesting import FTest
from linreg_core.inference.resampling import Sampler
from linreg_core.inference.transforms import original_intervals
from linreg_core.lines.line import check_line, score
from linreg_core.model.fit import Fit
from linreg_core.reports.inversion import inversion_columns
from linreg_core.reports.methods import method_record
from linreg_core.reports.rows import left_out, model_columns
from linreg_core.reports.sentences import equation, reading_notes
from linreg_core.reports.standard_errors import errors_note
from linreg_core.reports.summary import Summary
from linreg_core.reports.weights import unknown_weight_note, weights_note
from linreg_core.solvers.answer import Problem
from linreg_core.solvers.descent import Settings
from linreg_core.solvers.moments import Moments
from linreg_core.support.progress import blocks
from linreg_core.workspace.typed_target import target_from

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Model:
    """A fitted model. Undefined results are NaN, and `notes` says why."""

    def __init__(self, fitted: Fit, level: float, index: "pd.Index[Any] | None") -> None:
        tables.check_level(level)
        self._fit, self._level, self._index = fitted, level, index

    def __repr__(self) -> str:
        return f"<Model {equation(self._fit, tuple(self._fit.coefficients))}, n = {self._fit.n}>"

    @property
    def formula(self) -> str:
        return self._fit.frame.formula.text

    @cached_property
    def coefficients(self) -> pd.DataFrame:
        """By term: estimate, std_error, statistic, p_value, conf_low, conf_high."""
        return _by_term(tables.coefficient_table(self._fit, self._level))

    @cached_property
    def statistics(self) -> "pd.Series[float]":
        """n, dropped, df_model, df_residual, sse, sigma, r_squared, adj_r_squared, f_statistic, f_p_value, aic, bic."""
        return pd.Series(dict(tables.model_table(self._fit)), dtype=float)

    @cached_property
    def anova(self) -> pd.DataFrame:
        """By term, in order: df, sum_sq, mean_sq, statistic, p_value, vif."""
        return _by_term(tables.term_table(self._fit))

    @cached_property
    def term_tests(self) -> pd.DataFrame:
        """By term, each after the others (type II): df, sum_sq, statistic, p_value."""
        return pd.DataFrame(term_tests(self._fit), columns=list(TermTest.__annotations__)).set_index("term")

    @cached_property
    def checks(self) -> "pd.Series[float]":
        """breusch_pagan, breusch_pagan_df, breusch_pagan_p_value, durbin_watson."""
        test, durbin_watson = check_assumptions(self._fit)
        names = ["breusch_pagan", "breusch_pagan_df", "breusch_pagan_p_value", "durbin_watson"]
        return pd.Series([test["statistic"], test["df"], test["p_value"], durbin_watson], names, float)

    def by(self, column: str) -> dict[str, "Model"]:
        """The same model fitted to each group of its rows, in level order."""
        models = {}
        for group in fit_groups(self._fit, str(column)).groups:
            if group.fit is None:
                raise LinregError(f"No fit for {group.level}: {group.error}", "Leave that group out with where.")
            models[group.level] = Model(group.fit, self._level, self._labels(group.rows))
        return models

    def compare(self, *formulas: str) -> pd.DataFrame:
        """By model, this one first, on the rows that all share. A formula may update the one before it."""
        frame = self._fit.frame
        others = written_out(frame.dataset, frame.formula, list(map(str, formulas)))
        found = compare_formulas(self._fit, [frame.formula.source, *others])
        rows = [
            {**tables.model_table(each.fit), "loo_rmse": each.loo_rmse, **(each.against_previous or {})}
            for each in found.models
        ]
        columns = ["n", "df_residual", "sse", "adj_r_squared", "aic", "bic", "loo_rmse", *FTest.__annotations__]
        table = pd.DataFrame(rows, [each.fit.frame.formula.text for each in found.models], columns)
        return table if found.has_one_response else table.assign(aic=np.nan, bic=np.nan)

    def test(self, hypothesis: str) -> "pd.Series[float]":
        """A joint F test of restrictions such as "a = b, c = 0": df, df_residual, statistic, p_value."""
        found = hypothesis_test(self._fit, str(hypothesis))
        return pd.Series({name: value for name, value in found.items() if name != "hypothesis"}, dtype=float)

    @cached_property
    def rows(self) -> pd.DataFrame:
        """By row used: the model's columns, then fitted, residual, leverage, std_residual, cooks_d."""
        frame = self._fit.frame
        used = frame.data_rows(slice(None)) if frame.used is not None else slice(None)
        results = np.empty((len(RowTable._fields), frame.n))
        for rows in blocks(frame.n, "Computing rows"):
            results[:, rows] = row_table(self._fit, rows)
        cells = {title: pandas_values(column)[used].copy() for title, column in model_columns(frame).items()}
        return pd.DataFrame(
            cells | dict(zip(RowTable._fields, results, strict=True)), index=self._labels(used), copy=False
        )

    @cached_property
    def dropped(self) -> pd.DataFrame:
        """By row dropped: the reason."""
        rows = sorted(left_out(self._fit.frame))
        positions = np.array([row - 1 for row, _ in rows], int)
        return pd.DataFrame({"reason": [reason for _, reason in rows]}, index=self._labels(positions))

    @property
    def notes(self) -> list[str]:
        """How the data was read, what was dropped, and why anything is undefined."""
        frame = self._fit.frame
        return reading_notes(frame) + weights_note(frame) + errors_note(self._fit) + tables.why_undefined(self._fit)

    def summary(self) -> str:
        """The text that `linreg fit` prints."""
        return Summary.of(self._fit, self._level).text()

    def predict(self, new: Data | ArrayLike | None = None, /, **values: Any) -> pd.DataFrame:
        """By new point: fit, conf_low, conf_high, pred_low, pred_high, extrapolates.

        With a transformed response, original_fit (a median) to original_pred_high are the five transformed back.
        """
        needed = self._fit.frame.formula.predictor_columns
        if new is not None and not isinstance(new, pd.DataFrame | Mapping | str | os.PathLike):
            if np.shape(new)[1:] == (len(needed),):
                new = dict(zip(needed, np.asanyarray(new).T, strict=True))
            elif len(needed) == 1:
                new = {needed[0]: new}
        table = as_table(values if new is None else new)
        options = prediction.options_for_points(self._fit, ReadOptions())
        found = prediction.predict(self._fit, as_dataset(table, options), self._level)
        for note in unknown_weight_note(self._fit.frame, found.intervals):
            warnings.warn(note, stacklevel=2)
        index = table.index if isinstance(table, pd.DataFrame) else None
        columns = {**found.intervals._asdict(), "extrapolates": found.extrapolates}
        if original := original_intervals(self._fit.frame, found.intervals):
            columns |= {f"original_{name}": each for name, each in original._asdict().items()}
        return pd.DataFrame(columns, index=index)

    def invert(self, y: Any, /, **others: Any) -> pd.DataFrame:
        """By x at which the fit reaches y: y, x, x_low, x_high, extrapolates, interval_extrapolates, unbounded.

        `y` is one value or several, in original units. `others` has a value for each predictor but x.
        """
        if np.ndim(y) > 1 or not np.size(y) or any(map(np.ndim, others.values())):
            raise LinregError("Give one value of y or a list of them, and one value of each other predictor.")
        cells = {name: str(value) for name, value in others.items()}
        targets = [target_from(self._fit, each, cells) for each in (y if np.ndim(y) else [y])]
        return pd.DataFrame(inversion_columns([inverse.invert(self._fit, each, self._level) for each in targets]))

    def sse(self, *coefficients: float) -> float:
        """The sum of squared errors of any line, intercept first, in constant time."""
        if len(coefficients) != self._fit.rank:
            raise LinregError(f"The model has {self._fit.rank} coefficients: {', '.join(self._fit.names)}.")
        return tables.square(score(self._fit, check_line(self._fit, coefficients)).length)

    def solve(
        self,
        start: Sequence[float] | None = None,
        rate: float | None = None,
        steps: int | None = None,
        standardise: bool | None = None,
    ) -> pd.DataFrame:
        """By method: intercept, slope, sse, digits and more. The arguments set gradient descent."""
        settings = Settings(None if start is None else tuple(start), rate, steps, standardise)
        answers = solvers.solve_all(Problem(self._fit, Moments.of(self._fit), settings))
        return pd.DataFrame([method_record(self._fit, answer) for answer in answers.values()], index=list(answers))

    def bootstrap(self, draws: int = 1000, seed: int = 1) -> pd.DataFrame:
        """By resample of the rows, clusters or runs of rows: each coefficient."""
        return pd.DataFrame(Sampler(self._fit, "bootstrap", 0, seed).draw(draws).lines, columns=self._fit.names)

    def plot(self, to: str | os.PathLike[str] | None = None, **options: Any) -> "Figure":
        """A Matplotlib figure, which `to` also writes as SVG, PNG or PDF.

        The options are checks, bands, colour_by, term, title, inches and force, as for `linreg plot`.
        """
        from linreg_core.api.figure import plot  # Matplotlib is slow to import

        return plot(self._fit, self._level, to, **options)

    def _labels(self, rows: Any) -> "pd.Index[Any]":
        labels: pd.Index[Any] = (pd.RangeIndex(self._fit.frame.total) if self._index is None else self._index)[rows]
        return labels


def _by_term(rows: Sequence[Mapping[str, Any]]) -> pd.DataFrame:
    columns = {name: np.array([row[name] for row in rows]) for name in rows[0] if name != "term"}
    return pd.DataFrame(columns, index=pd.Index([row["term"] for row in rows], name="term"), copy=False)
