"""The design matrix: one column a coefficient, coded and named as R does."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from linreg_core.errors import LinregError
from linreg_core.model.frame import Frame
from linreg_core.support.arrays import Floats

MAX_COEFFICIENTS = 500
INTERCEPT = "(Intercept)"


@dataclass(frozen=True)
class Regressor:
    """A column of the design matrix: a product of numeric variables, on the rows that have certain levels."""

    name: str
    term: str
    numeric: tuple[str, ...] = ()
    levels: tuple[tuple[str, int], ...] = ()

    def of(self, values: Mapping[str, Any]) -> Any:
        parts = [values[label] for label in self.numeric] + [values[label] == code for label, code in self.levels]
        return math.prod(parts[1:], start=parts[0]) if parts else 1.0


def regressors(frame: Frame) -> list[Regressor]:
    formula = frame.formula
    found = [Regressor(INTERCEPT, INTERCEPT)] if formula.intercept else []
    spans_constant = formula.intercept
    for position, term in enumerate(formula.terms):
        choices: list[Sequence[int | str]] = []  # for each variable, its levels' codes or its columns' labels
        for label in term:
            if label not in frame.factors:
                choices.append(formula.column_labels(label))
                continue
            # R's rule: the first level is the baseline if the model already has the term without this factor.
            rest = set(term) - {label}
            has_baseline = not rest or any(rest <= set(earlier) for earlier in formula.terms[:position])
            choices.append(range(has_baseline and spans_constant, len(frame.factors[label].levels)))
            spans_constant = True
        if len(found) + math.prod(map(len, choices)) > MAX_COEFFICIENTS:
            raise LinregError(f"With {':'.join(term)} the model has over {MAX_COEFFICIENTS} coefficients, the limit.")
        for codes in product(*reversed(choices)):  # the first variable varies fastest
            chosen = dict(zip(term, reversed(codes), strict=True))
            parts = [c if isinstance(c, str) else v + frame.factors[v].levels[c] for v, c in chosen.items()]
            numeric = tuple(label for label in chosen.values() if isinstance(label, str))
            levels = tuple((label, code) for label, code in chosen.items() if isinstance(code, int))
            found.append(Regressor(":".join(parts), ":".join(term), numeric, levels))
    return found


def design_matrix(
    columns: Sequence[Regressor], values: Mapping[str, Any], count: int, shifts: Floats | None = None
) -> Floats:
    """Transposed, with a row for each regressor, so that each is contiguous. A shift is taken off in that pass."""
    matrix = np.empty((len(columns), count))
    with np.errstate(over="ignore", invalid="ignore"):
        for row, regressor in enumerate(columns):
            np.subtract(regressor.of(values), 0.0 if shifts is None else shifts[row], out=matrix[row])
    return matrix
