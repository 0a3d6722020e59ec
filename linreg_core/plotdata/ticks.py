"""Axis ticks at round numbers and dates."""

import math
from datetime import datetime

from linreg_core.data.days import FIRST_DAY, LAST_DAY, to_days, to_moment
from linreg_core.support.numerals import typeset

Ticks = list[tuple[float, str]]
_SECONDS = (1, 5, 15, 30, 60, 300, 900, 1800, 3600, 3 * 3600, 6 * 3600, 12 * 3600, *(d * 86400 for d in (1, 2, 7, 14)))


def ticks(low: float, high: float, most: int, dated: bool = False) -> Ticks:
    """At most `most` of them, and at least two where a round step allows."""
    most = max(most, 2)
    if dated and low > FIRST_DAY and high < LAST_DAY and high - low > 2 / 86400:
        return _date_ticks(low, high, most)
    step, power = _step(low, high, most)
    places = _multiples(low, high, step)
    largest = max(abs(low), abs(high))
    if largest < 1e7 and power > -6:
        return [(place, typeset(f"{place:z.{max(-power, 0)}f}")) for place in places]
    digits = min(max(math.floor(math.log10(largest)) - power, 0), 16)
    return [(place, typeset(f"{place:.{digits}e}") if place else "0") for place in places]


def _multiples(low: float, high: float, step: float) -> list[float]:
    return [count * step for count in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _step(low: float, high: float, most: int) -> tuple[float, int]:
    first = math.floor(math.log10((high - low) / most))
    steps = [(float(f"{digit}e{power}"), power) for power in range(first, first + 3) for digit in (1, 2, 5)]
    at = next(at for at, (step, _) in enumerate(steps) if len(_multiples(low, high, step)) <= most)
    return steps[at - 1] if at and len(_multiples(low, high, steps[at][0])) < 2 else steps[at]


def _date_ticks(low: float, high: float, most: int) -> Ticks:
    days = (high - low) / most
    if days <= 14:
        seconds = next(step for step in _SECONDS if step / 86400 >= days)
        clock = "%H:%M:%S" if seconds < 60 else "%H:%M"
        places = _multiples(low, high, seconds / 86400)
        moments = [to_moment(place) for place in places]
        # A tick at midnight names the day, unless these are times of day with no date.
        is_day = [m.time() == datetime.min.time() and abs(p) > 1.5 for m, p in zip(moments, places, strict=True)]
        return [
            (p, m.date().isoformat() if day else m.strftime(clock))
            for p, m, day in zip(places, moments, is_day, strict=True)
        ]
    months = next(
        step for step in (1, 2, 3, 6, *(12 * k * 10**p for p in range(5) for k in (1, 2, 5))) if step * 30.4 >= days
    )
    first, last = (moment.year * 12 + moment.month - 1 for moment in (to_moment(low), to_moment(high)))
    starts = [datetime(int(count) // 12, int(count) % 12 + 1, 1) for count in _multiples(first, last, months)]
    return [(to_days(s), s.isoformat()[: 4 if months >= 12 else 7]) for s in starts if low <= to_days(s) <= high]
