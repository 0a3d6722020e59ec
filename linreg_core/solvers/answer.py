"""The input and the result of a solver."""

from dataclasses import dataclass, field

from linreg_core.lines.line import Line
from linreg_core.model.fit import Fit
from linreg_core.solvers.descent import Settings
from linreg_core.solvers.moments import Moments

REFERENCE = "reference"  # the `state` of the answer that the others are compared with
TRUSTED_DIGITS = 10  # a method with fewer correct digits explains why in its note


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
    state: str = ""  # a short status for the comparison table, where the line and the note do not imply it
