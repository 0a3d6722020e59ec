"""The error type shown to users, and hints for misspelt names."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches

from linreg_core.support.text import clean


class LinregError(Exception):
    """An error that the user can correct: a message, and a hint on what to do."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message, hint)
        self.message = message
        self.hint = hint

    def __str__(self) -> str:
        return f"{self.message} {self.hint}".strip()

    def describe(self, width: int) -> str:
        """Safe to show on a terminal of this width, whatever users' text it quotes."""
        return clean(str(self))


def nearest(typed: str, known: Iterable[str]) -> str | None:
    """The known name most like the typed one, ignoring case. None if none is close."""
    by_folded = _by_folded(known)
    matches = get_close_matches(typed.casefold()[:100], by_folded, n=1, cutoff=0.5)
    return by_folded[matches[0]] if matches else None


def did_you_mean(name: str) -> str:
    return f"Did you mean {name}?"


def list_known(known: Iterable[str], noun: str) -> str:
    """A hint that lists the first few known names."""
    names = list(_by_folded(known).values())
    return f"The {noun} are {', '.join(names[:12])}{', …' if len(names) > 12 else '.'}"


def suggest(typed: str, known: Collection[str], noun: str) -> str:
    """A hint that gives the nearest known name, or else lists the first few."""
    name = nearest(typed, known)
    return list_known(known, noun) if name is None else did_you_mean(name)


def _by_folded(names: Iterable[str]) -> dict[str, str]:
    return {name.casefold(): name for name in names}
