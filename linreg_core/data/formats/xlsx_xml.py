"""What an xlsx file's XML tells that the spreadsheet library does not."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree
from zipfile import ZipFile

from linreg_core.errors import LinregError

MAX_CELLS = 50_000_000
_FILLED = re.compile(rb'<c [^>]*?\br="([A-Z]+)([0-9]+)"[^>]*(?<!/)>\s*<(?:v|is|f)\b')
_UNSAVED = re.compile(
    rb'<c (?![^>]*t="str")[^>]*?\br="([A-Z]+)([0-9]+)"[^>]*><f\b[^>]*?(?:/>|>([^<]*)</f>)(?:<v ?/>|<v>(0?)</v>)?</c>'
)


class Workbook:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        book = archive.read("xl/workbook.xml")
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        targets = {link.get("Id"): link.get("Target", "") for link in links}
        self._paths = {
            sheet.get("name"): "xl/" + targets.get(link, "").removeprefix("/").removeprefix("xl/")
            for sheet in ElementTree.fromstring(book).findall(".//{*}sheet")
            for key, link in sheet.attrib.items()
            if key.endswith("}id")
        }
        # Scripts cannot calculate, so they ask the next program to. Some save a 0 meanwhile.
        self._awaits_calculation = bool(re.search(rb'fullCalcOnLoad="(1|true)"', book))

    def check_size(self, title: str, name: str) -> None:
        """Refuses a sheet with too large a used range: calamine allocates it, and aborts the process if it cannot."""
        stated = re.search(rb'<dimension ref="\w+:([A-Z]+)([0-9]+)"', next(self._pieces(title), b""))
        if stated and _column(stated[1]) * int(stated[2]) <= MAX_CELLS:
            return
        columns = rows = 0
        for piece in self._pieces(title):  # the stated size may reach a cell that is only formatted
            cells = _FILLED.findall(piece)
            columns = max(columns, *map(_column, {letters for letters, _ in cells}), 0)
            rows = max(rows, int(cells[-1][1]) if cells else 0)
        if columns * rows > MAX_CELLS:
            raise LinregError(
                f"A sheet of {name} reaches row {rows:,} and column {columns:,}; the limit is {MAX_CELLS:,} cells.",
                "Delete the stray cells, or save the table as CSV.",
            )

    def uncalculated(self, title: str) -> Iterator[tuple[int, int, bytes]]:
        """The row and column, from 0, and the formula, of each cell whose value was never saved."""
        for piece in self._pieces(title):
            for letters, row, formula, zero in _UNSAVED.findall(piece) if b"<f" in piece else ():
                if not zero or self._awaits_calculation:
                    yield int(row) - 1, _column(letters) - 1, formula

    def _pieces(self, title: str) -> Iterator[bytes]:
        """The sheet's XML in pieces, none of which ends inside a cell."""
        rest = b""
        with self._archive.open(self._paths[title]) as sheet:
            while more := sheet.read(1 << 20):
                piece, end, rest = (rest + more).rpartition(b"</c>")
                rest = rest[-(1 << 20) :]
                yield piece + end


def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**at for at, letter in enumerate(reversed(letters)))
