"""Sanitising and measuring users' text for display."""

import re
import unicodedata

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
# Control characters, bidirectional marks and other invisible code points.
_INVISIBLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)


def clean(text: str) -> str:
    """One trimmed line, without control characters or colour codes."""
    if text.isascii() and text.isprintable() and "  " not in text:
        return text.strip()
    words = _COLOUR_CODE.sub("", text).split()
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", " ".join(words))).strip()


def shorten(text: str, most: int = 40) -> str:
    text = clean(text[: most * 4])
    return text if len(text) <= most else text[: most - 1] + "…"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def spreadsheet_safe(text: str) -> str:
    """Escapes text that a spreadsheet would run as a formula (CSV injection)."""
    text = clean(text)
    is_number = re.fullmatch(r"[-+]?[0-9]*\.?[0-9]+", text[:400])
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠")) and not is_number else text


def width_of(text: str) -> int:
    """The width in terminal cells."""
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") - bool(unicodedata.combining(c)) for c in text)
