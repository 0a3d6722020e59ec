"""Columns of plain text."""

import unicodedata
from collections.abc import Sequence


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") - bool(unicodedata.combining(c)) for c in text)


def aligned(rows: Sequence[Sequence[str]], left: Sequence[int] = (0,), gap: int = 1) -> list[str]:
    """Right-aligned, but for the columns in `left`."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]

    def padded(cell: str, column: int) -> str:
        room = " " * (widths[column] - width_of(cell))
        return cell + room if column in left else room + cell

    return [
        (" " * gap).join(padded(cell, column) for column, cell in enumerate(row)).rstrip() for row in rows
    ]
