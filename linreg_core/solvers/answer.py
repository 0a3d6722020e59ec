"""What every method is given, and what it gives back."""

from dataclasses import dataclass, field

from linreg_core.lines.line import Line
from linreg_core.model.fit import Fit
from linreg_core.solvers.descent import Settings
from linreg_core.solvers.moments import Moments

REFERENCE = "reference"  # the state of the answer that the others are measured by
TRUSTED_DIGITS = 10  # a method that keeps fewer says why


@dataclass(frozen=True)
class Problem:
    fit: Fit  # methods take the design matrix from it; only QR takes its answer
    moments: Moments
    descent: Settings = field(default_factory=Settings)


@dataclass(frozen=True)
class Answer:
    title: str
    line: Line | None  # None where the method does not apply
    working: list[str]
    note: str = ""  # why it does not apply, or falls short
    details: dict[str, object] = field(default_factory=dict)
    state: str = ""  # a word or two for the comparison, if more is to be said than the line and the note show
