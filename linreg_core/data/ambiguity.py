"""The error for a file that can be read in more than one way."""

import shlex
from dataclasses import replace
from typing import NamedTuple

from linreg_core.data.options import ReadOptions
from linreg_core.errors import LinregError

_SPELT = {".": "point", ",": "comma"}


class Reading(NamedTuple):
    """One way to read the file, and the field of ReadOptions that chooses it."""

    option: str
    value: str | int | bool
    meaning: str
    is_safest: bool = False  # the one that a dialog starts on

    @property
    def flag(self) -> str:
        name = self.option.replace("_", "-")
        if isinstance(self.value, bool):
            return f"--{name}" if self.value else f"--no-{name}"
        return f"--{name} {shlex.quote(_SPELT.get(str(self.value), str(self.value)))}"

    def added_to(self, options: ReadOptions) -> ReadOptions:
        held = getattr(options, self.option)
        return replace(options, **{self.option: (*held, self.value) if isinstance(held, tuple) else self.value})  # type: ignore[arg-type]


class Ambiguity(LinregError):
    """The message quotes the place. The first reading is the one that takes the file most literally."""

    def __init__(self, message: str, *readings: Reading) -> None:
        choices = "; or ".join(f"{reading.flag} ({reading.meaning})" for reading in readings)
        super().__init__(message, f"Add {choices}.")
        self.readings = readings

    def without(self, option: str) -> LinregError:
        others = [reading for reading in self.readings if reading.option != option]
        return Ambiguity(self.message, *others) if others else LinregError(self.message)
