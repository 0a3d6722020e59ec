"""Choosing among the tables of a file that holds several."""

from linreg_core.errors import LinregError, suggest


def choose_part(names: list[str], wanted: str, file_name: str, noun: str) -> str:
    """The part with this name in any letter case, or at this 1-based position."""
    for name in sorted(names, key=lambda name: name != wanted):
        if name.casefold() == wanted.casefold():
            return name
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return names[int(wanted) - 1]
    raise LinregError(f"{file_name} has no {noun} “{wanted}”.", suggest(wanted, names, f"{noun}s"))
