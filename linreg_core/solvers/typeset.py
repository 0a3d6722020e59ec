"""Sets matrices side by side, as in a textbook."""

from collections.abc import Sequence

import numpy as np

from linreg_core.support.arrays import Floats
from linreg_core.support.numerals import number

MOST_SHOWN = 4


def matrix(values: Floats, digits: int = 6, more_rows: bool = False) -> list[str]:
    """A vector is set as a column. A large matrix shows its top left corner."""
    grid = np.atleast_2d(values.T).T
    cells = [[number(v, digits) for v in row[:MOST_SHOWN]] for row in grid[:MOST_SHOWN]]
    if grid.shape[1] > MOST_SHOWN:
        cells = [[*row, "…"] for row in cells]
    if more_rows or len(grid) > MOST_SHOWN:
        cells.append(["⋮"] * len(cells[0]))
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    rows = ["  ".join(map(str.rjust, row, widths)) for row in cells]
    brackets = ["[]"] if len(rows) == 1 else ["⎡⎤", *["⎢⎥"] * (len(rows) - 2), "⎣⎦"]
    return [ends[0] + row + ends[1] for ends, row in zip(brackets, rows, strict=True)]


def beside(*parts: str | Sequence[str]) -> list[str]:
    blocks = [[part] if isinstance(part, str) else list(part) for part in parts]
    height = max(map(len, blocks))
    lines = [""] * height
    for block in blocks:
        above = (height - len(block)) // 2
        padded = ([""] * above + block + [""] * height)[:height]
        lines = [line + row.ljust(len(block[0]) + 1) for line, row in zip(lines, padded, strict=True)]
    return [line.rstrip() for line in lines]
