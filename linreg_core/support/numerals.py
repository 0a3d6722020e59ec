"""Numbers for people to read. NaN is undefined, and shown as a dash."""

import math
from decimal import Context, Decimal

UNDEFINED = "—"


def typeset(text: str) -> str:
    """With a true minus sign, and no padding in the exponent."""
    if "e" in text:
        digits, _, power = text.partition("e")
        text = f"{digits}e{int(power)}"
    return "−" + text[1:] if text[0] == "-" else text


def _steady(value: float) -> float:
    """Without its last digits, so that a tie such as 20.090625 rounds the same way on every machine."""
    return float(f"{value:.13g}")


def number(value: float, digits: int = 6) -> str:
    """To so many significant digits, without trailing zeros, and in full up to a billion."""
    if not math.isfinite(value):
        return UNDEFINED
    text = f"{_steady(value) + 0.0:.{digits}g}"
    return typeset(f"{value:.0f}" if "e+" in text and abs(value) < 1e9 else text)


def decimals_for(scale: float, digits: int) -> int:
    """The decimals that show a number of this size to so many digits."""
    return max(digits - 1 - math.floor(math.log10(scale)), 0) if 0 < scale < math.inf else digits - 1


def fixed(value: float | Decimal, decimals: int, width: int) -> str:
    """With a set number of decimals, so that it does not jitter; in scientific notation if that is too wide."""
    if isinstance(value, float) and not math.isfinite(value := _steady(value)):
        return UNDEFINED
    text = f"{value:z.{min(decimals, width)}f}"
    if len(text) <= width:
        return typeset(text)
    text = f"{value:z.{max(width - len(text.partition('.')[0]) - 1, 0)}f}"
    if len(text) <= width and not -0.01 < value < 0.01:
        return typeset(text)
    return _scientific(value, width) if value else "0"


def _scientific(value: float | Decimal, width: int) -> str:
    spare = width - len(typeset(f"{value:.0e}")) - 1
    return typeset(f"{value:.{min(max(spare, 0), 4)}e}")


def squared(length: float) -> float | Decimal:
    """A sum of squares from its root, even where a float could not hold it."""
    if not math.isfinite(length) or not length or 1e-150 < length < 1e150:
        return length * length
    return Context(prec=17).power(Decimal(length), 2)


def percent(share: float, decimals: int = 0) -> str:
    return typeset(f"{100 * share:z.{decimals}f}%") if math.isfinite(share) else UNDEFINED


def p_value(value: float) -> str:
    return "< 1e-300" if value < 1e-300 else number(value, 3)
