"""`fit` and `read`."""

import os
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from linreg_core.api.inputs import Data, as_dataset, as_table, pandas_values
from linreg_core.api.model import Model
from linreg_core.data.cleaning.totals import case_rows
from linreg_core.data.column import Column
from linreg_core.data.dataset import Dataset
from linreg_core.data.options import ReadOptions
from linreg_core.errors import LinregError
from linreg_core.language.formula import Formula
from linreg_core.model.defaults import choose_formula, table_for
from linreg_core.model.fit import fit_model
from linreg_core.model.specification import Specification, StandardErrors

GIVEN_WEIGHTS = "(weights)"  # the column that holds an array of weights, named as in R


def fit(
    data: Data | None = None,
    formula: str | None = None,
    *,
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
    where: str = "",
    weights: str | ArrayLike | None = None,
    se: str | None = None,
    cluster: str | None = None,
    lags: int | None = None,
    level: float = 0.95,
    options: ReadOptions | None = None,
) -> Model:
    """Fits by least squares.

    `data` is a DataFrame, a mapping of columns, a path or a sample's name; the model is `formula`, or the
    columns named by `x` and `y`. Without `data`, `x` and `y` are arrays, and `x` may have several columns.
    `weights` is an expression in the columns, or an array with a value for each row of the data.
    """
    if not (isinstance(formula, str | None) and isinstance(where, str) and isinstance(level, float | int)):
        raise LinregError("The data comes first; the formula and where are text, and level is a number.")
    if not (isinstance(se, str | None) and isinstance(cluster, str | None) and isinstance(lags, Integral | None)):
        raise LinregError("se is text, cluster is a column's name, and lags is a whole number.")
    errors = StandardErrors.of(se, cluster, None if lags is None else int(lags))
    if data is None:
        table, formula = as_table(_arrays(x, y)), formula or "y ~ ."
    elif not (isinstance(x, str | None) and isinstance(y, str | None)) or (formula and (x or y)):
        raise LinregError("With data, give either a formula or the names of x and y.")
    else:
        table = as_table(data)
    names = [name if isinstance(name, str) else None for name in (x, y)]
    dataset = table_for(as_dataset(table, options or ReadOptions()), formula, *names)
    formula = formula or choose_formula(dataset, names[0], names[1], where)
    index = table.index if isinstance(table, pd.DataFrame) else None
    if not isinstance(weights, str | None):
        dataset, weights = dataset.with_extra(_weight_column(weights, dataset, formula, index)), GIVEN_WEIGHTS
    specification = Specification(formula=formula, where=where, errors=errors, weights=weights or "")
    return Model(fit_model(dataset, specification), level, index)


def _weight_column(weights: ArrayLike, dataset: Dataset, formula: str, index: "pd.Index[Any] | None") -> Column:
    if isinstance(weights, pd.Series) and index is not None and not weights.index.equals(index):
        raise LinregError("The weights do not have the data's index.", "Reindex them, or give an array.")
    if GIVEN_WEIGHTS in dataset.names:
        raise LinregError(f"An array of weights is called {GIVEN_WEIGHTS}, and so is a column.", "Rename the column.")
    response = Formula.parse(formula, dataset).columns[0]
    count = len(dataset.columns([response])[response])
    if np.shape(weights) != (count,):
        raise LinregError(f"weights must be an expression, or an array of {count:,} numbers: one for each row.")
    return as_dataset(as_table({GIVEN_WEIGHTS: weights}), ReadOptions()).columns([GIVEN_WEIGHTS])[GIVEN_WEIGHTS]


def read(path: str | os.PathLike[str], options: ReadOptions | None = None) -> pd.DataFrame:
    """A file or a sample, read as the app would read it."""
    dataset = as_dataset(as_table(path), options or ReadOptions())
    columns = dataset.columns(dataset.names)
    keep = case_rows(dataset)
    for column in columns.values():
        if not (column.kind == "text" and column.may_be_groups):  # which is returned as it was read
            column.check(keep)
    table = pd.DataFrame({name: pandas_values(column) for name, column in columns.items()})
    return table if keep.all() else table[keep].reset_index(drop=True)


def _arrays(x: ArrayLike | None, y: ArrayLike | None) -> dict[str, Any]:
    if y is not None and np.shape(y)[1:] == (1,):
        y = y.iloc[:, 0] if isinstance(y, pd.DataFrame) else np.asanyarray(y).ravel()
    if x is None or y is None or np.ndim(y) != 1 or np.ndim(x) not in (1, 2):
        raise LinregError("Give data, or arrays: y of one dimension and x of one or two.")
    if isinstance(x, pd.DataFrame):
        return {str(name): column for name, column in x.items()} | {"y": y}
    return ({"x": x} if np.ndim(x) == 1 else {f"x{at + 1}": c for at, c in enumerate(np.asanyarray(x).T)}) | {"y": y}
