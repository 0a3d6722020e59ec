"""The R of a tall matrix, from the QR of its blocks of rows (TSQR)."""

from collections.abc import Callable

import numpy as np

from linreg_core.model.basis import Basis
from linreg_core.support.arrays import Floats, r_factor
from linreg_core.support.parallel import map_blocks

BLOCK_ROWS = 1024  # for every 64 columns
COLUMNS_AT_ONCE = 500  # of all the blocks in one call: up to this many, NumPy's QR keeps other threads waiting
DOUBLE_DOUBLE_COLUMNS_AT_ONCE = 200  # fewer, so that its many temporary arrays stay in the processor's cache


def stacked_r(matrix: Callable[[slice], Floats], basis: Basis, task: str, double_double: bool) -> Floats:
    """R of all the rows of a transposed matrix, as the R of its blocks' stacked R factors."""
    width, height = len(basis.columns), _block_rows(basis)

    def factors(rows: slice) -> Floats:
        columns = matrix(rows)
        if columns.shape[1] % height:
            return r_factor(columns.T)
        return r_factor(r_factor(columns.reshape(width, -1, height).transpose(1, 2, 0)).reshape(-1, width))

    stack: list[Floats] = [np.zeros((width, width))]
    for each in map_blocks(factors, basis.frame.n, task, rows_at_once(basis, double_double)):
        stack.append(each)
        if len(stack) * len(each) > 2000:
            stack = [r_factor(np.vstack(stack))]
    return r_factor(np.vstack([*stack[1:], stack[0]]))


def _block_rows(basis: Basis) -> int:
    return BLOCK_ROWS * (len(basis.columns) // 64 + 1)


def rows_at_once(basis: Basis, double_double: bool) -> int:
    columns = DOUBLE_DOUBLE_COLUMNS_AT_ONCE if double_double else COLUMNS_AT_ONCE
    return _block_rows(basis) * (columns // len(basis.columns) + 1)
