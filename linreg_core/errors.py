"""The one error type that users are meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches

from linreg_core.support.text import clean


class LinregError(Exception):
    """Something a user can put right: what went wrong, and a hint at what to do."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message, hint)
        self.message = message
        self.hint = hint

    def __str__(self) -> str:
        return f"{self.message} {self.hint}".strip()

    def describe(self, width: int) -> str:
        """Safe to show on a terminal of this width, whatever users' text it quotes."""
        return clean(str(self))


def suggest(typed: str, known: Iterable[str], noun: str) -> str:
    """A hint naming the nearest known word, or else the first few of them."""
    by_folded = {name.casefold(): name for name in known}
    if nearest := get_close_matches(typed.casefold()[:100], by_folded, n=1, cutoff=0.5):
        return f"Did you mean {by_folded[nearest[0]]}?"
    names = list(by_folded.values())
    return f"The {noun} are {', '.join(names[:12])}{', …' if len(names) > 12 else '.'}"
