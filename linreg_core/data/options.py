"""Overrides for each choice that the readers otherwise make themselves."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. Whatever is left as None is worked out from the file."""

    format: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    decimal: str | None = None
    skip: int | None = None  # lines above the header
    header: bool | None = None
    footer: int | None = None  # lines below the table
    dates: str | None = None  # "dmy" or "mdy"
    sheet: str | None = None
    missing: tuple[str, ...] = ()  # more spellings of a missing value
    numeric: tuple[str, ...] = ()  # columns to read as numbers however many words they hold
