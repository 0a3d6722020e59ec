"""Text to dates, asking wherever the cells leave the order of day, month and year open."""

import re
from contextlib import suppress
from datetime import date
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from linreg_core.data import arrow
from linreg_core.data.ambiguity import Ambiguity, Reading
from linreg_core.data.arrow import Arrow
from linreg_core.data.cleaning.spelling import CLOCK, MONTHS, WEEKDAY, WHOLE_DAYS, plain
from linreg_core.data.cleaning.units import as_groups
from linreg_core.data.days import EPOCH, MICROSECONDS_A_DAY, show_day
from linreg_core.errors import LinregError
from linreg_core.support.arrays import Floats, Ints

AS_DAYS = "as days since 1970-01-01"
_ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first", "my": "month and year"}
_TIME = re.compile(r"(\d+):(\d+)(?::(\d+(?:[.,]\d+)?))? ?([ap]m)?[ a-z]*(?:([-+])(\d\d):?(\d\d)?)?")


class Dates(NamedTuple):
    days: Floats  # NaN for 31 February
    order: str  # that settled unclear cells
    note: str


class _Day(NamedTuple):
    """A date's text, taken apart."""

    text: str
    numbers: list[str]
    month: int | None  # where it is named
    letter: str  # of a quarter or a week

    @classmethod
    def of(cls, text: str) -> "_Day":
        text = re.sub(f"(?i)^{WEEKDAY}", "", text)
        words = re.findall(r"[^\W0-9]+", text.lower())
        month = next((MONTHS[word] for word in words if word in MONTHS), None)
        return cls(text, re.findall("[0-9]+", text), month, next((word for word in words if word in ("q", "w")), ""))

    @property
    def needs_order(self) -> bool:
        return len(self.numbers) == 3 and len(self.numbers[0]) < 4

    @property
    def may_lack_year(self) -> bool:
        """Sep-21 is a month and its year, or a day."""
        return self.month is not None and len(self.numbers) == 1 and len(self.numbers[0]) < 4

    def year_first(self, order: str) -> list[str]:
        if self.needs_order:
            return [self.numbers[order.index(part)] for part in "ymd"]
        numbers = self.numbers if len(self.numbers[0]) == 4 else self.numbers[::-1]
        return [numbers[0], *([] if self.month is None else [str(self.month)]), *numbers[1:], "1"][:3]

    def to_days(self, order: str, first_year: int) -> float:
        with suppress(ValueError):
            year, month, day = map(int, self.year_first(order))
            year = year if year > 99 else first_year + (year - first_year) % 100
            if self.letter == "w":
                return (date.fromisocalendar(year, month, 1) - EPOCH.date()).days
            return (date(year, 3 * month - 2 if self.letter == "q" else month, day) - EPOCH.date()).days
        return np.nan


def timestamps_to_days(moments: Arrow) -> Floats:
    micros = moments.cast(pa.timestamp("us", getattr(moments.type, "tz", None)), safe=False).cast(pa.int64())
    return arrow.to_floats(micros) / MICROSECONDS_A_DAY


def parse_dates(name: str, cells: Arrow, order: str | None) -> Dates:
    """Converts cells that are all spelt like dates or times to days."""
    if (moments := _as_iso(cells)) is not None:
        return Dates(timestamps_to_days(moments), "", f"dates, {AS_DAYS}")

    import pyarrow.compute as pc

    # A million moments have few different days and few different times, so each is parsed just once.
    halves = pc.extract_regex(cells, rf"(?is)^\s*(?P<day>.*?)(?:(?:^|,?[ t:]+)(?P<time>{CLOCK}.*))?$")
    (texts, day_rows), (times, time_rows) = (_distinct(halves.field(half)) for half in ("day", "time"))
    clocks = [_TIME.fullmatch(time.lower() or "0:00") for time in times]
    is_duration = all(re.fullmatch(f"(?:{WHOLE_DAYS})?", text) for text in texts)
    if is_duration and all(re.fullmatch("[0-9:.,]+", time) for time in times):  # these may run past 24:00
        part = _durations(name, times, time_rows)
        return part._replace(days=part.days + np.array([int(text.partition(" ")[0] or 0) for text in texts])[day_rows])
    days = [_Day.of(text or "1970-01-01") for text in texts]
    if not order and _are_seasons(days):
        return Dates(np.full(len(cells), np.nan), "", "")
    order = _order(name, days, order)
    years = {int(year) for day in days if len(year := day.year_first(order)[0]) <= 2}
    first_year = _first_year(years)
    seconds = np.array([day.to_days(order, first_year) for day in days], float)[day_rows] * 86400
    seconds += np.array([_seconds(clock) if clock else np.nan for clock in clocks])[time_rows]
    said = ["dates", _ORDERS.get(order), f"two-digit years from {first_year} on" if years else "", AS_DAYS]
    return Dates(seconds / 86400, order, ", ".join(filter(None, said)))


def _as_iso(cells: Arrow) -> Arrow | None:
    for zone in (None, "UTC"):
        with suppress(pa.ArrowInvalid):
            cells[:100].cast(pa.timestamp("us", zone))  # Arrow is slow to fail on a whole column
            return cells.cast(pa.timestamp("us", zone))
    return None


def _distinct(cells: Arrow) -> tuple[list[str], Ints]:
    encoded = cells.dictionary_encode()
    texts = [plain(text).strip() for text in encoded.dictionary.to_pylist()]
    return texts, arrow.to_numpy(encoded.indices, np.int32, 0)


def _seconds(clock: re.Match[str]) -> float:
    """Seconds since midnight in UTC."""
    hours, minutes, seconds, half, sign, zone_hours, zone_minutes = clock.groups("")
    hour, minute, second = int(hours), int(minutes), float(seconds.replace(",", ".") or 0)
    if hour > (12 if half else 24) or minute > 59 or second >= 61:
        return np.nan
    hour = hour % 12 + 12 * (half == "pm") if half else hour
    ahead = int(f"{sign}1") * (int(zone_hours or 0) * 60 + int(zone_minutes or 0))
    return (hour * 60 + minute - ahead) * 60 + second


def _durations(name: str, times: list[str], rows: Ints) -> Dates:
    """Reads durations. Beside 1:01:05, a race's 59:59 is minutes and seconds, but a clock's 09:30 is not."""
    parts = [[float(part) for part in time.replace(",", ".").split(":")] for time in times]
    short, long = ({time: p[0] for time, p in zip(times, parts, strict=True) if len(p) == count} for count in (2, 3))
    is_race = False
    if short and long and (most := max(short.values())) < 60:
        is_race = most >= 24 and max(long.values()) < 10
        if not is_race and max(long.values()) < min(*short.values(), 5):
            raise LinregError(
                f"Beside {next(iter(long))}, the time {next(iter(short))} in {name} could be minutes and seconds, "
                "or hours and minutes.",
                "Write every time as hours:minutes:seconds.",
            )
    full = np.array([each if len(each) == 3 else [0, *each] if is_race else [*each, 0] for each in parts])
    units = "minutes:seconds or hours:minutes:seconds" if is_race else "hours:minutes"
    return Dates((full @ [3600, 60, 1])[rows] / 86400, "", f"times, read as {units} and counted in days")


def _are_seasons(days: list[_Day]) -> bool:
    """2009-10 followed by 2010-11 are years of a school or a budget, not October and November."""
    is_pair = (len(day.numbers) == 2 and not (day.month or day.letter) and len(day.numbers[0]) == 4 for day in days)
    return len(days) > 1 and all(is_pair) and all((int(d.numbers[0]) + 1) % 100 == int(d.numbers[1]) for d in days)


def _first_year(years: set[int]) -> int:
    """1969, by the POSIX rule that R follows, unless the years run across it: then the widest gap parts them."""
    ordered = sorted(years)
    gaps = [((later - earlier) % 100, later) for earlier, later in pairwise([*ordered[-1:], *ordered])]
    start = max(gaps, default=(0, 69))[1]
    return 1900 + start if 30 <= start < 69 <= max(years, default=0) else 1969


def _order(name: str, days: list[_Day], given: str | None) -> str:
    if (short := [day for day in days if day.may_lack_year]) and not given:
        _check_months_and_years(name, short)
    if not (numbered := [day for day in days if day.needs_order]):
        return "my" if short else ""
    if given and given != "my":
        return given

    def ask(message: str, day: _Day, *orders: str) -> Ambiguity:
        counts = {order: day.to_days(order, 1969) for order in orders}
        meant = {order: f": {show_day(count)}" if np.isfinite(count) else "" for order, count in counts.items()}
        return Ambiguity(message, *(Reading("dates", order, _ORDERS[order] + meant[order]) for order in orders))

    if all(re.fullmatch(r"[0-9]{2}-(0[1-9]|1[0-2])-([0-2][0-9]|3[01])", day.text) for day in numbered):
        message = f"The dates in {name}, such as {numbered[0].text}, could begin or end with the year."
        raise ask(message, numbered[0], "ymd", "dmy", "mdy")
    pairs = [(int(day.numbers[0]), int(day.numbers[1]), day) for day in numbered]
    day_first = next((day for first, second, day in pairs if 31 >= first > 12 >= second), None)
    month_first = next((day for first, second, day in pairs if 31 >= second > 12 >= first), None)
    if day_first and month_first:
        message = f"{name} mixes day-first dates ({day_first.text}) and month-first ones ({month_first.text})."
        raise ask(message, day_first, "dmy", "mdy")
    unclear = next((day for first, second, day in pairs if first != second), None)
    if unclear and not (day_first or month_first):
        message = f"The dates in {name}, such as {unclear.text}, could be day-first or month-first."
        raise ask(message, unclear, "dmy", "mdy")
    return "dmy" if day_first else "mdy"


def _check_months_and_years(name: str, days: list[_Day]) -> None:
    """The numbers are years if one is no day of a month, or if most months that follow each other share one."""
    steps = [a.numbers == b.numbers for a, b in pairwise(days)]
    is_first_of_month = {int(day.numbers[0]) for day in days} == {1}
    if all(1 <= int(day.numbers[0]) <= 31 for day in days) and (2 * sum(steps) <= len(steps) or is_first_of_month):
        raise Ambiguity(
            f"In {name}, “{days[0].text}” could be a month and its year, or a day with no year.",
            as_groups(name),
            Reading("dates", "my", f"month and year: {show_day(days[0].to_days('', 1969))}"),
        )
