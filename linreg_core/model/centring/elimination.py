"""Gaussian elimination on polynomials in exact arithmetic, which factors X = Z·T."""

from fractions import Fraction

import numpy as np

from linreg_core.errors import LinregError
from linreg_core.language.double_double import DoubleDouble
from linreg_core.model.centring.polynomial import Monomial, Polynomial
from linreg_core.support.progress import report

Sparse = dict[int, Fraction]  # a row or a column of a matrix, without its zeros


def eliminate(expanded: list[Polynomial]) -> tuple[list[Polynomial], list[Sparse]]:
    """The columns of Z and of T. A column of Z has 1 as its largest coefficient, and later ones lack that term."""
    reduced: list[Polynomial] = []
    t_columns: list[Sparse] = []
    pivots: dict[int, Monomial] = {}
    for index, column in enumerate(expanded):
        report("Centring", index / len(expanded))
        t_column: Sparse = {}
        for earlier, pivot in pivots.items():
            if pivot in column.terms:
                t_column[earlier] = column.terms[pivot]
                column -= reduced[earlier].scaled(t_column[earlier])
        if column.terms:
            pivots[index], t_column[index] = max(column.terms.items(), key=lambda term: abs(term[1]))
            column = column.scaled(1 / t_column[index])
        reduced.append(column)
        t_columns.append(t_column)
    return reduced, t_columns


def invert(t_columns: list[Sparse]) -> list[Sparse]:
    """The columns of T⁻¹, by back substitution."""
    columns: list[Sparse] = []
    for index, t_column in enumerate(t_columns):
        column = {index: Fraction(1)}
        for earlier in t_column.keys() - {index}:
            for row, entry in columns[earlier].items():
                column[row] = column.get(row, 0) - t_column[earlier] * entry
        columns.append({row: entry / t_column[index] for row, entry in column.items() if entry})
    return columns


def to_double_double(value: Fraction) -> DoubleDouble:
    try:
        high = float(value)
    except OverflowError:
        raise LinregError("A coefficient is too large for floating point.", "Rescale x or y.") from None
    return DoubleDouble(np.asarray(high), np.asarray(float(value - Fraction(high))))


def dense(columns: list[Sparse]) -> DoubleDouble:
    matrix = DoubleDouble.of(np.zeros((len(columns), len(columns))))
    for index, column in enumerate(columns):
        for row, entry in column.items():
            matrix[row, index] = to_double_double(entry)
    return matrix
