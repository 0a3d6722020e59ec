"""Layouts that parse without complaint, but would give a wrong table. Each is refused with its cause."""

from itertools import pairwise

from linreg_core.data.layout import Layout, Row, Shape, is_blank
from linreg_core.data.spelling import Cell, classify
from linreg_core.errors import LinregError
from linreg_core.text import clean, shorten


def check_top(name: str, rows: list[Row], first_line: str, shape: Shape, layout: Layout, delimiter: str) -> None:
    """`rows` are the first rows of data."""
    for cell in (cell for row in rows for cell in row if "\n" in cell.strip(" ")):
        pieces = cell.replace("\n", delimiter).split(delimiter)
        values = sum(classify(piece) is Cell.VALUE for piece in pieces)
        if delimiter != " " and len(pieces) > shape.width > 1 and values >= max(len(shape.numeric), 2):
            raise LinregError(
                f"In {name}, a stray quotation mark joins several rows into one cell: “{shorten(cell)}”.",
                'Remove it, or write it as """".',
            )
    ends = [row[-2:] for row in rows if len(row) == shape.width]
    splits_numbers = all(cell.strip().lstrip("-").isdigit() for pair in ends for cell in pair)
    if layout.short_header and delimiter == "," and splits_numbers and not first_line.startswith('"'):
        raise LinregError(
            f"The rows of {name} have one cell more than its header: a decimal comma, or unnamed row numbers.",
            "Put quotation marks around numbers with commas, or start the header with a comma.",
        )
    for above, row in pairwise(rows):
        is_new = [clean(cell) for cell in row if cell.strip()] != [n for n in layout.names if n not in layout.hidden]
        if is_blank(above) and len(shape.numeric) > 1 and shape.is_all_words(row) and is_new:
            raise LinregError(
                f"{name} has a second table, under “{shorten(delimiter.join(row))}”.",
                "Choose one with --skip or --footer.",
            )
