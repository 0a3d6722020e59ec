"""Text to dates, refusing to guess between day-first and month-first."""

import re
import warnings
from contextlib import suppress

import numpy as np
import pyarrow as pa

from linreg_core.arrays import Floats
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
    for zone in (None, "UTC"):
        with suppress(pa.ArrowInvalid):
            return timestamps_to_days(cells.cast(pa.timestamp("us", zone))), "", f"dates, {_AS_DAYS}"
    encoded = cells.dictionary_encode()
    texts, rows = encoded.dictionary.to_pylist(), arrow.to_numpy(encoded.indices, np.int32, 0)
    if all(re.fullmatch("[0-9:.]+", text) and ":" in text for text in texts):  # which may run past 24:00
        days = [
            sum(float(part) / size for part, size in zip(t.split(":"), (24, 1440, 86400), strict=False)) for t in texts
        ]
        return np.array(days)[rows], "", "times, read as hours:minutes and counted in days"
    texts = list(map(_for_pandas, texts))
    numbered = [found for text in texts if (found := re.match(DAY_AND_MONTH, text))]
    order = (order or _order(name, numbered)) if numbered else ""
    said = ["dates", _ORDERS[order]] if order else ["dates"]
    if order:
        years = {int(year) for found in numbered if len(year := found[order.index("y") + 1]) <= 2}
        first_year = _first_year(years)
        texts = [_year_first(text, order, first_year) for text in texts]
        said += [f"two-digit years from {first_year} on"] * bool(years)
    parsed = np.concatenate([_parse(texts[some]) for some in blocks(len(texts), "Reading dates")])
    return parsed[rows], order, ", ".join([*said, _AS_DAYS])


def _first_year(years: set[int]) -> int:
    """1969, by the POSIX rule that R follows, unless that would put a century into the middle of a run of years."""
    gaps = [
        ((later - earlier) % 100, later)
        for earlier, later in zip(sorted(years), [*sorted(years)[1:], *sorted(years)[:1]], strict=True)
    ]
    straddles = any(59 <= year < 69 for year in years) and any(69 <= year < 79 for year in years)
    return 1900 + max(gaps)[1] if straddles else 1969


def _for_pandas(text: str) -> str:
    if re.fullmatch(CLOCK, text, re.IGNORECASE):
        return f"1970-01-01 {text}"
    return text.replace("年", "-").replace("月", "-").replace("日", "")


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
    import pandas as pd
    from pandas.tseries.api import guess_datetime_format

    cells = pd.Series(texts)
    with warnings.catch_warnings(action="ignore"):
        usual = guess_datetime_format(cells[0]) or "mixed"
        moments = pd.to_datetime(cells, format=usual, errors="coerce", utc=True).dt.as_unit("us")
        rest = cells[moments.isna()]
        moments = moments.fillna(pd.to_datetime(rest, format="mixed", errors="coerce", utc=True))
    return timestamps_to_days(pa.Array.from_pandas(moments))


def _year_first(text: str, order: str, first_year: int) -> str:
    """The one order that pandas never swaps to make an impossible date fit."""
    if not (found := re.match(DAY_AND_MONTH, text)):
        return text
    year, month, day = (int(found[order.index(part) + 1]) for part in "ymd")
    year = year if year > 99 else first_year + (year - first_year) % 100
    return f"{year}-{month:02}-{day:02}{text[found.end() :]}" if month <= 12 else ""
