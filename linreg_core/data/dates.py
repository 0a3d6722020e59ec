"""Text to dates, refusing to guess between day-first and month-first."""

import re
import warnings
from contextlib import suppress

import numpy as np
import pyarrow as pa

from linreg_core.arrays import Floats, Ints
from linreg_core.data import arrow
from linreg_core.data.arrow import Arrow
from linreg_core.data.days import MICROSECONDS_A_DAY
from linreg_core.data.spelling import CLOCK, DAY_AND_MONTH
from linreg_core.errors import LinregError
from linreg_core.progress import blocks

_AS_DAYS = "as days since 1970-01-01"
_ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}


def timestamps_to_days(moments: Arrow) -> Floats:
    micros = moments.cast(pa.timestamp("us", getattr(moments.type, "tz", None)), safe=False).cast(pa.int64())
    return arrow.to_floats(micros) / MICROSECONDS_A_DAY


def parse_dates(name: str, cells: Arrow, order: str | None) -> tuple[Floats, str, str]:
    """Days for cells that all look like dates (NaN for 31 February), their order, and how they were understood."""
    if (moments := _as_iso(cells)) is not None:
        return timestamps_to_days(moments), "", f"dates, {_AS_DAYS}"

    import pyarrow.compute as pc

    # A million moments have few different days and few different times, so each is parsed just once.
    halves = pc.extract_regex(cells, rf"(?i)^(?P<day>.*?)(?:(?:^|,?[ t])(?P<time>{CLOCK}.*))?$")
    (days, day_rows), (times, time_rows) = (_distinct(halves.field(half)) for half in ("day", "time"))
    if days == [""] and all(re.fullmatch("[0-9:.]+", time) for time in times):  # these may run past 24:00
        seconds, units = _durations(name, times)
        return np.array(seconds)[time_rows] / 86400, "", f"times, read as {units} and counted in days"
    days = [day.replace("年", "-").replace("月", "-").replace("日", "") or "1970-01-01" for day in days]
    numbered = [found for day in days if (found := re.match(DAY_AND_MONTH, day))]
    order = (order or _order(name, numbered)) if numbered else ""
    said = ["dates", _ORDERS[order]] if order else ["dates"]
    if order:
        years = {int(year) for found in numbered if len(year := found[order.index("y") + 1]) <= 2}
        first_year = _first_year(years)
        days = [_year_first(day, order, first_year) for day in days]
        said += [f"two-digit years from {first_year} on"] * bool(years)
    microseconds = _parse(days)[day_rows] + _parse([f"1970-01-01 {time or '00:00'}" for time in times])[time_rows]
    return microseconds / MICROSECONDS_A_DAY, order, ", ".join([*said, _AS_DAYS])


def _as_iso(cells: Arrow) -> Arrow | None:
    for zone in (None, "UTC"):
        with suppress(pa.ArrowInvalid):
            cells[:100].cast(pa.timestamp("us", zone))  # Arrow is slow to fail on a whole column
            return cells.cast(pa.timestamp("us", zone))
    return None


def _durations(name: str, times: list[str]) -> tuple[list[float], str]:
    """In seconds. Beside 1:01:05, a race's 59:59 is minutes and seconds, but a clock's 09:30 is not."""
    parts = {time: time.split(":") for time in times}
    short, long = ([time for time in times if len(parts[time]) == count] for count in (2, 3))
    firsts = [[int(parts[time][0]) for time in some] for some in (short, long)]
    is_race = bool(short and long) and max(firsts[1]) < 10 and 24 <= max(firsts[0]) < 60
    if short and long and not is_race and max(firsts[1]) < min(*firsts[0], 5) and max(firsts[0]) < 60:
        raise LinregError(
            f"Beside {long[0]}, the time {short[0]} in {name} could be minutes and seconds, or hours and minutes.",
            "Write every time as hours:minutes:seconds.",
        )
    sizes = {2: (60, 1) if is_race else (3600, 60), 3: (3600, 60, 1)}
    seconds = [float(np.dot(list(map(float, cells)), sizes[len(cells)])) for cells in parts.values()]
    return seconds, "minutes:seconds or hours:minutes:seconds" if is_race else "hours:minutes"


def _distinct(cells: Arrow) -> tuple[list[str], Ints]:
    encoded = cells.dictionary_encode()
    return encoded.dictionary.to_pylist(), arrow.to_numpy(encoded.indices, np.int32, 0)


def _first_year(years: set[int]) -> int:
    """1969, by the POSIX rule that R follows, unless that would put a century into the middle of a run of years."""
    gaps = [
        ((later - earlier) % 100, later)
        for earlier, later in zip(sorted(years), [*sorted(years)[1:], *sorted(years)[:1]], strict=True)
    ]
    straddles = any(59 <= year < 69 for year in years) and any(69 <= year < 79 for year in years)
    return 1900 + max(gaps)[1] if straddles else 1969


def _order(name: str, numbered: list[re.Match[str]]) -> str:
    pairs = [(int(found[1]), int(found[2]), found[0]) for found in numbered]
    if all(re.fullmatch(r"[0-9]{2}-(0[1-9]|1[0-2])-([0-2][0-9]|3[01])", text) for _, _, text in pairs):
        raise LinregError(
            f"The dates in {name}, such as {pairs[0][2]}, could begin or end with the year.",
            "Say which with --dates ymd, --dates dmy or --dates mdy.",
        )
    day_first = next((text for first, second, text in pairs if 31 >= first > 12 >= second), None)
    month_first = next((text for first, second, text in pairs if 31 >= second > 12 >= first), None)
    hint = "Say which with --dates dmy or --dates mdy."
    if day_first and month_first:
        raise LinregError(f"{name} mixes day-first dates ({day_first}) and month-first ones ({month_first}).", hint)
    unclear = next((text for first, second, text in pairs if first != second), None)
    if unclear and not (day_first or month_first):
        raise LinregError(f"The dates in {name}, such as {unclear}, could be day-first or month-first.", hint)
    return "dmy" if day_first else "mdy"


def _parse(texts: list[str]) -> Floats:
    """Microseconds since 1970."""
    if (plain := _as_iso(arrow.from_texts(texts))) is not None:
        return arrow.to_floats(plain.cast(pa.int64()))

    import pandas as pd
    from pandas.tseries.api import guess_datetime_format

    parsed = []
    for some in blocks(len(texts), "Reading dates"):
        cells = pd.Series(texts[some])
        with warnings.catch_warnings(action="ignore"):
            usual = guess_datetime_format(cells[0]) or "mixed"
            moments = pd.to_datetime(cells, format=usual, errors="coerce", utc=True).dt.as_unit("us")
            rest = pd.to_datetime(cells[moments.isna()], format="mixed", errors="coerce", utc=True)
        parsed.append(arrow.to_floats(pa.Array.from_pandas(moments.fillna(rest).dt.as_unit("us")).cast(pa.int64())))
    return np.concatenate(parsed)


def _year_first(text: str, order: str, first_year: int) -> str:
    """The one order that pandas never swaps to make an impossible date fit."""
    if not (found := re.match(DAY_AND_MONTH, text)):
        return text
    year, month, day = (int(found[order.index(part) + 1]) for part in "ymd")
    year = year if year > 99 else first_year + (year - first_year) % 100
    return f"{year}-{month:02}-{day:02}{text[found.end() :]}" if month <= 12 else ""
