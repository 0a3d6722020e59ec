"""Excel (xlsx, xlsb, xls) and OpenDocument sheets."""

import re
import zipfile
from dataclasses import replace
from typing import IO

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from linreg_core.data.dataset import Dataset
from linreg_core.data.files import MAX_IN_MEMORY_BYTES, check_size, size_of, unpacked_limit
from linreg_core.data.options import ReadOptions
from linreg_core.data.readers.delimited import read_rows
from linreg_core.data.readers.parts import choose_part
from linreg_core.errors import LinregError
from linreg_core.text import clean

MAX_CELLS = 50_000_000
_UNCOMPUTED = re.compile(rb'(?<!t="str")><f>[^<]*</f>(<v ?/>|<v></v>)?</c>')  # a formula as scripts write it


def read(file: IO[bytes], name: str, options: ReadOptions) -> Dataset:
    starts = _sheet_starts(zipfile.ZipFile(file), name, size_of(file)) if zipfile.is_zipfile(file) else []
    for start in starts:
        _check_cells(start, name)
    file.seek(0)
    book = CalamineWorkbook.from_filelike(file)
    sheets = book.sheet_names
    visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    candidates = [choose_part(sheets, options.sheet, name, "sheet")] if options.sheet else visible or sheets
    for title in candidates:
        rows = book.get_sheet_by_name(title).to_python(skip_empty_area=False)
        # A cover sheet of words is passed over, as long as there is another to try.
        numbers = sum(isinstance(cell, int | float) for row in rows[:200] for cell in row)
        if numbers >= 4 or title == candidates[-1]:
            break
    others = f" of {len(sheets)} (--sheet chooses)" if len(sheets) > 1 else ""
    if any(map(_UNCOMPUTED.search, starts)):
        others += ", with formulas that count as missing until a spreadsheet program saves their values"
    dataset = read_rows(rows, name, options, f"sheet {clean(title)}{others}")
    dataset.sheets, dataset.options = sheets, replace(options, sheet=title)
    return dataset


def _sheet_starts(archive: zipfile.ZipFile, name: str, size: int) -> list[bytes]:
    """The first of each sheet's XML."""
    check_size(sum(member.file_size for member in archive.infolist()), name, unpacked_limit(size, MAX_IN_MEMORY_BYTES))
    sheets = (each for each in archive.namelist() if each.startswith("xl/worksheets/") and each.endswith(".xml"))
    return [archive.open(sheet).read(1 << 14) for sheet in sheets]


def _check_cells(start: bytes, name: str) -> None:
    """The library allocates a sheet's whole rectangle, and aborts the process if it cannot."""
    if corner := re.search(rb'<dimension ref="\w+:([A-Z]+)([0-9]+)"', start):
        columns = sum((c - 64) * 26**i for i, c in enumerate(reversed(corner[1])))
        if columns * int(corner[2]) > MAX_CELLS:
            raise LinregError(
                f"A sheet of {name} reaches cell {(corner[1] + corner[2]).decode()}; the limit is {MAX_CELLS:,} cells.",
                "Delete the stray cells, or save the table as CSV.",
            )
