"""How people write numbers, dates and missing values. `spell` is the only judge of what a cell is."""

import re
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

# Missing in any column of a text file. Words such as "none" are missing only among numbers: in text they are answers.
MISSING_TEXT = ("", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "<NA>", "?", ".", "***")
UNCALCULATED = "#UNCALCULATED!"  # stands for a spreadsheet's formula that has no saved value
_MISSING = re.compile(
    r"(?i)|n\.?[ad]\.?|n/[ad]|nan|nat|null|nil|none|missing|unknown|<na>|\\n|[-?.*_…:/]+"
    r"|#(n/a|nv|div/0!|value!|ref!|num!|name\?|null!|uncalculated!)"
)
MAX_LENGTH = 80

# One character for one, so that positions in a cell hold.
_PLAIN_CHARACTERS: dict[int, str | int] = {
    **{0xFF01 + at: chr(0x21 + at) for at in range(94)},  # full-width forms
    **dict.fromkeys(map(ord, "−‐‑‒–—―﹣"), "-"),
    **dict.fromkeys([*range(0x20), *range(0x7F, 0xA1), *range(0x2000, 0x2010), *range(0x2028, 0x2030)], " "),
    **dict.fromkeys([*range(0x2060, 0x206A), 0x3000, 0xFEFF], " "),
    **str.maketrans("’μ٠١٢٣٤٥٦٧٨٩٫", "'µ0123456789."),
}
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")

_CURRENCY = r"(?:US|R|A|C|NZ|HK)?[$€£¥₹₩₽₺₪₫฿￥]|USD|EUR|GBP|CHF|JPY|CNY|kr\.?|zł|Kč|Rs\.?|元|円"
UNIT = (
    r"%|‰|°[CF]?|[℃℉]|[kKmMcdµunGT]?(?:g|m|s|[lL]|V|Wh?|Hz|Pa|mol|i?B|J)[²³23]?|K[Gg]|[kKM]|[mµun]M|[kMG]b|bn|mn"
    r"|thousand|[mb]illion"
    r"|(?:lb|oz|ft|in|mi|h|hr|min|sec|yr|year|month|week|day|hour|minute|second)s?|mph|ppm|sq ft"
    r"|[A-Za-zµ]+/[A-Za-zµ]+[²³23]?"
)
_NUMBER = re.compile(
    rf" *['=]?\"?(?P<before>[-+( ]*)(?P<currency>{_CURRENCY})?(?P<between>[-+( ]*)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,']| (?=[0-9]))*(?:[eEdD][-+]?[0-9]+)?)"
    r"(?P<after>-|\))?(?P<space> *)(?P<unit>(?:[^\W0-9_]|[%‰°℃℉])(?:[^\W0-9_]|/|(?<=m)[23]|(?<=sq) ){0,11}\.?)??"
    rf" *(?P<last_currency>{_CURRENCY})?(?P<close>\))?[*†‡#]*\"? *"  # the marks point to footnotes
)
_POWER = r"(?:[eEdD][-+]?[0-9]+)?"
_WITH_POINT = re.compile(
    rf"(?:[0-9]+\.?[0-9]*|\.[0-9]+){_POWER}"
    r"|[1-9][0-9]{0,2}(?:(?:,[0-9]{2})*(?:,[0-9]{3})+|(?:[ '][0-9]{3})+)(?:\.[0-9]*)?"
)
_WITH_COMMA = re.compile(
    rf"(?:[0-9]+(?:,[0-9]+)?|,[0-9]+){_POWER}|[1-9][0-9]{{0,2}}(?:(?:\.[0-9]{{3}})+|(?:[ '][0-9]{{3}})+)(?:,[0-9]+)?"
)

_MONTH_NAMES = (  # in Western European languages; any start of three letters or more will do
    "january januar jänner janvier enero gennaio janeiro januari",
    "february februar février fevrier febrero febbraio fevereiro februari",
    "march marts märz maerz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may maj mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août aout agosto augustus augusti",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december desember dezember décembre decembre diciembre dicembre dezembro",
)
MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, start=1)
    for name in names.split()
    for length in range(3, len(name) + 1)
    if name[:length] != "jui"  # juin or juillet
}
_MONTH = r"[a-zäçéû]{3,10}\.?"  # checked against MONTHS
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th|er|\.)?"
_YEAR = r"(?:[0-9]{4}|[0-9]{2})"
WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? "
CLOCK = r"[0-9]{1,4}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?(?: ?[ap]m)?"
WHOLE_DAYS = r"[0-9]+ days?"  # of a duration, as Python writes it
ZONE = r"(?: ?(?:z|utc|gmt))?(?: ?[-+][0-9]{2}:?(?:[0-9]{2})?)?"
CALENDAR_DAY = (
    r"[0-9]{4}[-/.年][0-9]{1,2}[-/.月][0-9]{1,2}日?"
    rf"|[0-9]{{1,2}}[-/.][0-9]{{1,2}}[-/.]{_YEAR}"
    rf"|{_MONTH}[- ]{_DAY},?[- ]{_YEAR}|{_DAY}(?:[-/ ]| de )?{_MONTH},?(?:[-/ ]| de )?{_YEAR}"
    rf"|[0-9]{{4}}[-/ ]{_MONTH}[-/ ][0-9]{{1,2}}"
)
_PERIOD = (
    rf"[0-9]{{4}}(?:[-/m][0-9]{{2}}|年[0-9]{{1,2}}月|[- ]?q[0-9]|-?w[0-9]{{2}}|[- ]{_MONTH})"
    rf"|[0-9]{{1,2}}/[0-9]{{4}}|[0-9]{{2}}-[0-9]{{4}}"
    rf"|(?:{_MONTH}|q[0-9]),?(?:[-/ ]| de )?[0-9]{{4}}|{_MONTH}[- ]?'?[0-9]{{2}}|[0-9]{{1,2}}-{_MONTH}"
)
_DATE = re.compile(
    rf"(?i)(?:{WHOLE_DAYS},? )?{CLOCK}|(?:{WEEKDAY})?((?:{CALENDAR_DAY})|{_PERIOD})(?:,?[ t:]+{CLOCK}{ZONE})?"
)


class Cell(Enum):
    MISSING = "missing"
    VALUE = "value"  # a number, an amount of money, a percentage or a date
    MEASURE = "measure"  # a number with some other unit, which in a header is a name
    WORD = "word"


class Spelling(NamedTuple):
    kind: Cell
    is_date: bool = False
    digits: str = ""  # without sign or unit
    start: int = 0  # of the digits in the cell
    sign: int = 1
    marks: str = ""  # each decimal mark under which the digits are a number
    currency: str = ""
    unit: str = ""
    is_set_off: bool = False  # by a space from its unit

    @property
    def is_unclear(self) -> bool:
        """1,234 is two different numbers."""
        return len(self.marks) == 2 and ("." in self.digits or "," in self.digits)


def plain(cell: str) -> str:
    """The cell with ASCII digits, dashes and spaces, and of the same length."""
    if cell.isascii() and cell.isprintable():
        return cell
    return _COLOUR_CODE.sub(lambda code: " " * len(code[0]), cell).translate(_PLAIN_CHARACTERS)


@lru_cache(maxsize=1 << 14)
def spell(cell: str) -> Spelling:
    """Beyond a leading zero and the power in m2, it does not matter which digits a cell has: see `cells.py`."""
    padded = plain(cell)
    text = padded.strip()
    if len(text) > MAX_LENGTH:
        return Spelling(Cell.WORD)
    if _MISSING.fullmatch(text):
        return Spelling(Cell.MISSING)
    start = len(padded) - len(padded.lstrip())
    if infinite := re.fullmatch(r"(?i)([-+]?)inf(?:inity)?", text):
        return Spelling(Cell.VALUE, False, "inf", start + infinite.end(1), -1 if infinite[1] == "-" else 1, ".,")
    date = _DATE.fullmatch(text)
    if date and all(word.lower() in MONTHS for word in re.findall(r"[^\W0-9]{3,}", date[1] or "")):
        return Spelling(Cell.VALUE, is_date=True)
    return _number(text, start) or Spelling(Cell.WORD)


def _number(text: str, start: int) -> Spelling | None:
    if not (found := _NUMBER.fullmatch(text)):
        return None
    marks = "".join(mark for mark, form in ((".", _WITH_POINT), (",", _WITH_COMMA)) if form.fullmatch(found["digits"]))
    signs = "".join(found[part] or "" for part in ("before", "between", "after", "close")).replace(" ", "")
    sign = {"": 1, "+": 1, "-": -1, "()": -1}.get(signs)  # brackets are an accountant's minus
    if not marks or sign is None or re.fullmatch("[0-9]+[dD][0-9]+", found["digits"]):  # 3D1 is no Fortran
        return None
    unit, currency = (found["unit"] or "").rstrip("."), found["currency"] or found["last_currency"] or ""
    kind = Cell.VALUE if unit in ("", "%", "°", "°C", "°F") else Cell.MEASURE
    is_set_off = bool(found["space"])
    if unit and not (is_set_off or re.fullmatch(UNIT, unit) or re.search("[.,]", found["digits"])):
        return None  # a label, such as 3rd, 4WD or 12a
    return Spelling(
        kind, False, found["digits"], start + found.start("digits"), sign, marks, currency, unit, is_set_off
    )


def classify(cell: str) -> Cell:
    return Cell.VALUE if cell.isascii() and cell.replace(".", "", 1).isdigit() else spell(cell).kind
