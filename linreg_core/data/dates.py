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


def timestamps_to_days(moments: Arrow) -> Floats:
    micros = moments.cast(pa.timestamp("us", getattr(moments.type, "tz", None)), safe=False).cast(pa.int64())
    return arrow.to_floats(micros) / MICROSECONDS_A_DAY


def parse_dates(name: str, cells: Arrow, order: str | None) -> tuple[Floats, str]:
    """Days for cells that all look like dates (NaN for 31 February), and the order they were read in."""
    for zone in (None, "UTC"):
        with suppress(pa.ArrowInvalid):
            return timestamps_to_days(cells.cast(pa.timestamp("us", zone))), ""
    encoded = cells.dictionary_encode()
    texts = [_for_pandas(text) for text in encoded.dictionary.to_pylist()]
    pairs = [(int(m[1]), int(m[2]), m[0]) for text in texts if (m := re.match(DAY_AND_MONTH, text))]
    order = (order or _order(name, pairs)) if pairs else None
    days = np.concatenate([_parse(texts[rows], order) for rows in blocks(len(texts), "Reading dates")])
    said = {"dmy": "day first", "mdy": "month first", None: ""}[order]
    return days[arrow.to_numpy(encoded.indices, np.int32, 0)], said


def _for_pandas(text: str) -> str:
    if re.fullmatch(CLOCK, text, re.IGNORECASE):
        return f"1970-01-01 {text}"
    return text.replace("年", "-").replace("月", "-").replace("日", "")


def _order(name: str, pairs: list[tuple[int, int, str]]) -> str:
    day_first = next((text for first, second, text in pairs if 31 >= first > 12 >= second), None)
    month_first = next((text for first, second, text in pairs if 31 >= second > 12 >= first), None)
    hint = "Say which with --dates dmy or --dates mdy."
    if day_first and month_first:
        raise LinregError(f"{name} mixes day-first dates ({day_first}) and month-first ones ({month_first}).", hint)
    unclear = next((text for first, second, text in pairs if first != second), None)
    if unclear and not (day_first or month_first):
        raise LinregError(f"The dates in {name}, such as {unclear}, could be day-first or month-first.", hint)
    return "dmy" if day_first else "mdy"


def _parse(texts: list[str], order: str | None) -> Floats:
    import pandas as pd
    from pandas.tseries.api import guess_datetime_format

    # Year-first is the one order that pandas never swaps to make an impossible date fit.
    cells = pd.Series([_year_first(text, order) for text in texts] if order else texts)
    with warnings.catch_warnings(action="ignore"):
        usual = guess_datetime_format(cells[0]) or "mixed"
        moments = pd.to_datetime(cells, format=usual, errors="coerce", utc=True).dt.as_unit("us")
        rest = cells[moments.isna()]
        moments = moments.fillna(pd.to_datetime(rest, format="mixed", errors="coerce", utc=True))
    return timestamps_to_days(pa.Array.from_pandas(moments))


def _year_first(text: str, order: str) -> str:
    if not (found := re.match(DAY_AND_MONTH, text)):
        return text
    day, month = (found[1], found[2]) if order == "dmy" else (found[2], found[1])
    year = found[0][found.end(2) + 1 :]
    if len(year) == 2:
        year = ("19" if year >= "69" else "20") + year  # the POSIX rule, which R follows
    return f"{year}-{month:0>2}-{day:0>2}{text[found.end() :]}" if int(month) <= 12 else ""
