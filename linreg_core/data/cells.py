"""Which cells of a chunk of text are numbers, by any of the ways of writing one."""

from dataclasses import dataclass

import numpy as np

from linreg_core.arrays import Floats, Mask
from linreg_core.data import arrow, spelling
from linreg_core.data.arrow import Arrow


@dataclass
class Cells:
    """One chunk of text, and which of the ways of writing a value each cell fits."""

    text: Arrow
    bare: Arrow  # without currency and percent signs
    missing: Mask
    point: Mask
    comma: Mask
    either: Mask

    @classmethod
    def examine(cls, chunk: Arrow, missing_words: tuple[str, ...]) -> "Cells":
        import pyarrow.compute as pc

        text = chunk
        if not pc.all(pc.ascii_is_printable(chunk)).as_py():
            text = pc.replace_substring_regex(pc.utf8_normalize(chunk, "NFKC"), "[−–]", "-")
            text = pc.replace_substring_regex(text, r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\p{Cf}]", "")
        text = pc.utf8_trim_whitespace(text)
        bare = pc.utf8_rtrim(pc.utf8_ltrim(text, "$€£ "), "%€ ")  # the usual signs, without a pattern
        bare = _replaced(_replaced(bare, spelling.DECORATION, ""), spelling.BRACKETED, r"-\1")
        missing = arrow.is_null(text) | matches(bare, spelling.MISSING)
        missing |= arrow.to_mask(pc.is_in(text, arrow.from_texts(list(missing_words))))
        patterns = spelling.POINT_NUMBER, spelling.COMMA_NUMBER, spelling.EITHER_NUMBER
        return cls(text, bare, missing, *(matches(bare, pattern) & ~missing for pattern in patterns))

    def numbers(self, decimal: str) -> Floats:
        import pyarrow.compute as pc

        with_comma = self.comma & (~self.point | (decimal == ","))
        values = np.full(len(self.text), np.nan)
        for rows, grouping in ((self.point & ~with_comma, ","), (with_comma, ".")):
            digits = _replaced(pc.replace_substring(arrow.take(self.bare, rows), grouping, ""), r"[ '’]|^\+", "")
            values[rows] = arrow.to_floats(pc.replace_substring(digits, ",", "."))
        return values


def matches(cells: Arrow, pattern: str) -> Mask:
    import pyarrow.compute as pc

    return arrow.to_mask(pc.match_substring_regex(cells, pattern))


def _replaced(cells: Arrow, pattern: str, replacement: str) -> Arrow:
    """Looking for a pattern takes a fifth of the time of replacing it."""
    import pyarrow.compute as pc

    return pc.replace_substring_regex(cells, pattern, replacement) if matches(cells, pattern).any() else cells
