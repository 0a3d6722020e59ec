"""Number formatting. NaN means undefined, and is shown as a dash."""

import math
from decimal import Context, Decimal
from functools import lru_cache

UNDEFINED = "—"


def typeset(text: str) -> str:
    """With a true minus sign, and no padding in the exponent."""
    if "e" in text:
        digits, _, power = text.partition("e")
        text = f"{digits}e{int(power)}"
    return "−" + text[1:] if text[0] == "-" else text


def _without_noise(value: float) -> float:
    """Rounded to 13 digits, so that a tie such as 20.090625 rounds the same way on every machine."""
    return float(f"{value:.13g}")


def number(value: float, digits: int = 6) -> str:
    """To `digits` significant digits, without trailing zeros, and with no exponent for large values below 1e9."""
    if not math.isfinite(value):
        return UNDEFINED
    text = f"{_without_noise(value) + 0.0:.{digits}g}"
    return typeset(f"{value:.0f}" if "e+" in text and abs(value) < 1e9 else text)


def decimals_for(scale: float, digits: int) -> int:
    """The decimal places needed to show a number of size `scale` to `digits` significant digits."""
    return max(digits - 1 - math.floor(math.log10(scale)), 0) if 0 < scale < math.inf else digits - 1


@lru_cache(maxsize=256, typed=True)  # each frame asks for many of the last one's
def fixed(value: float | Decimal, decimals: int, width: int, grouped: bool = False) -> str:
    """With a set number of decimals, so that it does not jitter; in scientific notation if that is too wide."""
    if isinstance(value, float) and not math.isfinite(value := _without_noise(value)):
        return UNDEFINED
    style = "z," if grouped else "z"
    text = f"{value:{style}.{min(decimals, width)}f}"
    if len(text) <= width:
        return typeset(text)
    text = f"{value:{style}.{max(width - len(text.partition('.')[0]) - 1, 0)}f}"
    if len(text) <= width and not -0.01 < value < 0.01:
        return typeset(text)
    return _scientific(value, width) if value else "0"


def _scientific(value: float | Decimal, width: int) -> str:
    spare = width - len(typeset(f"{value:.0e}")) - 1
    return typeset(f"{value:.{min(max(spare, 0), 4)}e}")


def squared(length: float) -> float | Decimal:
    """length², as a Decimal where a float would overflow or underflow."""
    if not math.isfinite(length) or not length or 1e-150 < length < 1e150:
        return length * length
    return Context(prec=17).power(Decimal(length), 2)


def percent(share: float, decimals: int = 0) -> str:
    return typeset(f"{100 * share:z.{decimals}f}%") if math.isfinite(share) else UNDEFINED


def p_equals(value: float) -> str:
    return f"p {p_value(value)}" if value < 1e-300 else f"p = {p_value(value)}"


def p_value(value: float) -> str:
    return "< 1e-300" if value < 1e-300 else number(value, 3)
