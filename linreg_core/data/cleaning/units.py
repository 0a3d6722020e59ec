"""Puts a column's numbers on one scale, or finds that they are not on one."""

import re
from collections import Counter
from typing import NamedTuple

from linreg_core.data.ambiguity import Ambiguity, Reading
from linreg_core.data.cleaning.cells import Cells
from linreg_core.data.cleaning.spelling import UNIT, spell

_MULTIPLES = {"": 1.0, "k": 1e3, "K": 1e3, "M": 1e6, "B": 1e9, "bn": 1e9, "T": 1e12}
_MULTIPLES |= {"thousand": 1e3, "million": 1e6, "billion": 1e9}
_MONEY_MULTIPLES = _MULTIPLES | {"m": 1e6, "mn": 1e6}
_SHARES = {"%": 0.01, "‰": 0.001}
_AS_GROUPS = "each different cell is a group"


class Scale(NamedTuple):
    multipliers: dict[str, float]  # for each pattern of cell that is read as a number
    unit: str = ""
    note: str = ""
    clash: Ambiguity | None = None
    clashing: tuple[str, ...] = ()  # the patterns that are not on the scale


def find_scale(name: str, cells: Cells, rule: str | None) -> Scale:
    """A unit that every cell shares is the column's. K, M and B multiply where nothing else can be meant."""
    spelt = {pattern: spelling for pattern in cells.counts if (spelling := spell(pattern)).marks}
    written = {spelling.unit for spelling in spelt.values()}
    units = {pattern: singular(spelling.unit, written) for pattern, spelling in spelt.items()}
    if rule == "ignore":
        return Scale(dict.fromkeys(spelt, 1.0), note="units ignored" if any(written) else "")
    if len(set(units.values())) > 1:  # then a word that is no known unit is a remark, as in "3 approx"
        units = {pattern: unit for pattern, unit in units.items() if not unit or re.fullmatch(UNIT, unit)}
    currencies = {spelt[pattern].currency for pattern in units} - {""}
    multiples = (_MONEY_MULTIPLES if currencies else _MULTIPLES) | (_SHARES if rule == "scale" else {})
    suffixes = set(units.values()) - {""}
    may_multiply = bool(suffixes) and suffixes <= multiples.keys()
    multipliers = dict.fromkeys(units, 1.0)
    note = ""
    if may_multiply and (rule == "scale" or currencies or len({multiples[suffix] for suffix in suffixes}) > 1):
        multipliers = {pattern: multiples[unit] for pattern, unit in units.items()}
        units, may_multiply = dict.fromkeys(units, ""), False
        note = ", ".join(f"{suffix} is × {multiples[suffix]:,.13g}" for suffix in sorted(suffixes))
    if len(currencies) > 1:
        units = {pattern: spelt[pattern].currency + unit for pattern, unit in units.items()}
    tally: Counter[str] = Counter()
    for pattern, unit in units.items():
        tally[unit] += cells.counts[pattern]
    usual = max(tally, key=tally.__getitem__, default="")
    clashing = tuple(pattern for pattern, unit in units.items() if unit != usual and pattern != "0")  # zero needs none
    fitting = {pattern: multiplier for pattern, multiplier in multipliers.items() if pattern not in clashing}
    if clashing:
        one, other = cells.example(fitting), cells.example(clashing)
        message = f"{name} mixes units, as in “{one}” and “{other}”, so its numbers are not on one scale."
        readings = [
            Reading("units", "ignore", "take the numbers as they stand"),
            Reading("numeric", name, f"drop the rows with cells like “{other}”", is_safest=True),
        ]
        if may_multiply or suffixes & _SHARES.keys():
            readings.insert(
                1, Reading("units", "scale", "multiply out K, M and the like" if may_multiply else "7% is 0.07")
            )
        return Scale(fitting, usual, note, Ambiguity(message, *readings, as_groups(name)), clashing)
    if may_multiply and not any(spelt[pattern].is_set_off for pattern in units):
        clash = Ambiguity(
            f"In {name}, the {usual} of “{cells.example(units)}” could be a unit or a multiple.",
            Reading("units", "ignore", "it is a unit"),
            Reading("units", "scale", f"it is × {multiples[usual]:,.0f}"),
            as_groups(name),
        )
        return Scale(fitting, usual, note, clash)
    return Scale(fitting, usual or "".join(currencies), note)


def as_groups(name: str) -> Reading:
    return Reading("factor", name, _AS_GROUPS)


def singular(unit: str, written: set[str]) -> str:
    """The unit without a plural s: 1 day and 2 days share a unit, but 1 m and 2 ms do not."""
    return unit[:-1] if len(unit) > 2 and unit.endswith("s") and unit[:-1] in written else unit
