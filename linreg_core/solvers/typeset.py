"""Formats matrices as text, side by side."""

from collections.abc import Sequence

import numpy as np

from linreg_core.support.arrays import Floats
from linreg_core.support.numerals import number

MAX_SHOWN = 4


def matrix(values: Floats, digits: int = 6, more_rows: bool = False) -> list[str]:
    """The text lines of a matrix. A vector is shown as a column, and a large matrix by its top left corner."""
    grid = np.atleast_2d(values.T).T
    cells = [[number(v, digits) for v in row[:MAX_SHOWN]] for row in grid[:MAX_SHOWN]]
    if grid.shape[1] > MAX_SHOWN:
        cells = [[*row, "…"] for row in cells]
    if more_rows or len(grid) > MAX_SHOWN:
        cells.append(["⋮"] * len(cells[0]))
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    rows = ["  ".join(map(str.rjust, row, widths)) for row in cells]
    brackets = ["[]"] if len(rows) == 1 else ["⎡⎤", *["⎢⎥"] * (len(rows) - 2), "⎣⎦"]
    return [ends[0] + row + ends[1] for ends, row in zip(brackets, rows, strict=True)]


def side_by_side(*parts: str | Sequence[str]) -> list[str]:
    blocks = [[part] if isinstance(part, str) else list(part) for part in parts]
    height = max(map(len, blocks))
    lines = [""] * height
    for block in blocks:
        above = (height - len(block)) // 2
        padded = ([""] * above + block + [""] * height)[:height]
        lines = [line + row.ljust(len(block[0]) + 1) for line, row in zip(lines, padded, strict=True)]
    return [line.rstrip() for line in lines]
