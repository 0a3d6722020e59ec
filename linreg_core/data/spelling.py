"""How people write numbers, dates and missing values.

Each pattern means the same to Python's `re`, which reads the top of a file, and to Arrow, which reads the rest.
"""

import re
from enum import Enum
from functools import lru_cache
from unicodedata import normalize

from linreg_core.text import clean

# Missing in any column. Words such as "none" are missing only among numbers: in text they are answers.
MISSING_TEXT = ("", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "<NA>", "?", ".", "***")
MISSING = (
    r"(?i)^(|n\.?[ad]\.?|n/[ad]|nan|nat|null|nil|none|missing|unknown|<na>|\\n|[-–—?.*_…:/]+"
    r"|#(n/a|nv|div/0!|value!|ref!|num!|name\?|null!))$"
)

_CURRENCY = r"(?:US|R|A|C|NZ|HK)?[$€£¥₹₩₽₺₪₫฿￥]|USD|EUR|GBP|CHF|JPY|CNY|kr\.?|zł|Kč|元"
DECORATION = rf"\s*(?:{_CURRENCY}|%|°[CF]?)\s*|^['=]|\""
BRACKETED = r"^\(([0-9.,' ]+)\)$"  # an accountant's minus

_POWER = r"(?:[eE][-+]?[0-9]+)?"
POINT_NUMBER = (
    rf"^[-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+){_POWER}|(?i:inf|infinity)"
    r"|[1-9][0-9]{0,2}(?:(?:,[0-9]{2})*(?:,[0-9]{3})+|(?:[ '’][0-9]{3})+)(?:\.[0-9]*)?)$"
)
COMMA_NUMBER = (
    rf"^[-+]?(?:(?:[0-9]+(?:,[0-9]+)?|,[0-9]+){_POWER}"
    r"|[1-9][0-9]{0,2}(?:(?:\.[0-9]{3})+|(?:[ '’][0-9]{3})+)(?:,[0-9]+)?)$"
)
EITHER_NUMBER = r"^[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}$"  # 1,234 is two different numbers

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
CLOCK = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?(?: ?[ap]m)?"
DAY_AND_MONTH = r"([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([0-9]{4}|[0-9]{2})"
DATE = (
    r"(?i)^(?:(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    rf"(?:[0-9]{{4}}[-/.年][0-9]{{1,2}}[-/.月][0-9]{{1,2}}日?|[0-9]{{4}}[-/](?:0[1-9]|1[0-2])|{DAY_AND_MONTH}"
    rf"|{_MONTH}[- ](?:[0-9]{{1,2}}(?:st|nd|rd|th)?,?[- ])?[0-9]{{4}}|[0-9]{{1,2}}[- ]?{_MONTH},?[- ]?[0-9]{{2,4}})"
    rf"(?:,?[ t]{CLOCK} ?(?:z|utc|gmt|[-+][0-9]{{2}}:?(?:[0-9]{{2}})?)?)?|{CLOCK})$"
)


class Cell(Enum):
    MISSING = "missing"
    VALUE = "value"  # a number or a date
    WORD = "word"


def _bare(cell: str) -> str:
    return re.sub(
        BRACKETED, r"-\1", re.sub(DECORATION, "", normalize("NFKC", clean(cell)).replace("−", "-").replace("–", "-"))
    )


@lru_cache(maxsize=1 << 14)
def classify(cell: str) -> Cell:
    if cell.replace(".", "", 1).lstrip("-").isdigit():
        return Cell.VALUE
    if len(cell) > 64:
        return Cell.WORD if cell.strip() else Cell.MISSING
    if re.match(MISSING, cell.strip()):
        return Cell.MISSING
    if not any(map(str.isdigit, cell)):
        return Cell.VALUE if cell.strip().lstrip("+-").lower() in ("inf", "infinity") else Cell.WORD
    bare = _bare(cell)
    is_value = re.match(POINT_NUMBER, bare) or re.match(COMMA_NUMBER, bare) or re.match(DATE, cell.strip())
    return Cell.VALUE if is_value else Cell.WORD


def decimal_mark(cell: str) -> str | None:
    """The decimal mark that this cell proves, if it proves one."""
    if len(cell) > 64 or ("." not in cell and "," not in cell):
        return None
    bare = _bare(cell)
    point, comma = bool(re.match(POINT_NUMBER, bare)), bool(re.match(COMMA_NUMBER, bare))
    return None if point == comma else "." if point else ","
