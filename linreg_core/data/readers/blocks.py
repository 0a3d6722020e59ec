"""Parses the body of a delimited file with Arrow, in blocks and on several cores."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from linreg_core.data import arrow
from linreg_core.data.arrow import Arrow
from linreg_core.data.dataset import check_row_count
from linreg_core.data.files import read_at
from linreg_core.data.readers.dialect import MAX_LINE_BYTES
from linreg_core.data.readers.extent import Extent
from linreg_core.data.readers.repairs import Repairer
from linreg_core.data.spelling import MISSING_TEXT
from linreg_core.errors import LinregError
from linreg_core.parallel import in_order
from linreg_core.progress import report

BLOCK_BYTES = 4 << 20
_SPACE, _NEWLINE = b" \n"


@dataclass(frozen=True)
class Body:
    """The rows of data in a UTF-8 file."""

    file: IO[bytes]
    name: str
    extent: Extent
    text_fields: frozenset[str]  # those whose first cells are not plain numbers
    decimal: str | None
    modified: int  # the file's time when its layout was found

    @property
    def delimiter(self) -> str:
        return self.extent.delimiter

    def read(self, names: list[str], first_block_only: bool = False) -> list[list[Arrow]]:
        """For each name, its chunks: floats where a block held plain numbers, else strings."""
        blocks = islice(self._blocks(), 1 if first_block_only else None)
        tables = in_order(lambda block: self._parse(block[0], block[1], names), blocks)
        chunks: list[list[Arrow]] = [[] for _ in names]
        count = 0
        for table in tables:
            count += table.num_rows
            check_row_count(count)
            for column, name in zip(chunks, names, strict=True):
                column.extend(table[name].chunks)
        return chunks

    def _blocks(self) -> Iterator[tuple[int, bytes]]:
        offset, end = self.extent.start, self.extent.tail.end
        while offset < end:
            report(f"Reading {self.name}", offset / end)
            size = min(BLOCK_BYTES, end - offset)
            block = read_at(self.file, offset, size)
            if len(block) < size or os.fstat(self.file.fileno()).st_mtime_ns != self.modified:
                raise LinregError(f"{self.name} changed while it was open.", "Open it again.")
            if offset + size < end:
                block = block[: self._last_row_end(block)]
            yield offset, block
            offset += len(block)

    def _last_row_end(self, block: bytes) -> int:
        newline = b"\n" if b"\n" in block else b"\r"
        last = cut = block.rfind(newline)
        if last < 0:
            raise LinregError(f"{self.name} has a line of over {MAX_LINE_BYTES >> 20} MB, which is the limit.")
        quotes = _count(block, b'"') - block.count(b'"', cut)
        for _ in range(1000):  # an odd count means a line break inside a cell, or just a stray inch mark
            if quotes % 2 == 0 or (before := block.rfind(newline, 0, cut)) < 0:
                break
            quotes, cut = quotes - block.count(b'"', before, cut), before
        return (last if quotes % 2 else cut) + 1

    def _parse(self, offset: int, source: bytes, names: list[str]) -> Any:
        block = _single_spaced(source) if self.delimiter == " " else source
        quotes = _count(block, b'"')
        table = self._as_table(offset, source, block, names, is_plain=quotes % 2 == 0)
        if quotes and table.num_rows < _count(block, b"\n"):
            self.extent.doubts.check_joined_rows(source)
        return table

    def _as_table(self, offset: int, source: bytes, block: bytes, names: list[str], is_plain: bool) -> Any:
        """By the quickest way that works."""
        is_plain = is_plain and not self._has_padded_quotes(block)
        if is_plain and not self.text_fields.issuperset(names):
            with suppress(pa.ArrowInvalid):
                if not _has_empty_row(table := self._arrow(block, names, self.text_fields)):
                    return table
        self.extent.doubts.check_gaps(source)
        if is_plain:
            block = self._without_blank_rows(block)
            for text_fields in (self.text_fields, frozenset(names)):
                with suppress(pa.ArrowInvalid):
                    return self._arrow(block, names, text_fields)
        repairer = Repairer(self.name, self.extent.layout.names, self.text_fields, self.delimiter)
        return self._arrow(repairer.repaired(source, lambda: self._line_at(offset)), names, frozenset(names))

    def _arrow(self, block: bytes, names: list[str], text_fields: frozenset[str]) -> Any:
        types = {name: pa.string() if name in text_fields else pa.float64() for name in names}
        return pyarrow.csv.read_csv(
            pa.BufferReader(block or b"\n"),
            pyarrow.csv.ReadOptions(column_names=self.extent.layout.names, use_threads=False, block_size=1 << 20),
            pyarrow.csv.ParseOptions(delimiter=self.delimiter, newlines_in_values=b'"' in block),
            pyarrow.csv.ConvertOptions(
                column_types=types,
                include_columns=names,
                null_values=MISSING_TEXT,
                strings_can_be_null=True,
                decimal_point=self.decimal or ".",
            ),
        )

    def _has_padded_quotes(self, block: bytes) -> bool:
        """Arrow takes a quotation mark after a space for text."""
        return b'"' in block and self.delimiter != " " and f'{self.delimiter} "'.encode() in block

    def _without_blank_rows(self, block: bytes) -> bytes:
        blank = rb'[\r\n](?:[ \t%s]|"")+(?=[\r\n]|\Z)' % re.escape(self.delimiter.encode())
        return re.sub(blank, b"", b"\n" + block)

    def _line_at(self, offset: int) -> int:
        starts = range(0, offset, BLOCK_BYTES)
        return 1 + sum(read_at(self.file, at, min(BLOCK_BYTES, offset - at)).count(b"\n") for at in starts)


def _count(block: bytes, byte: bytes) -> int:
    """Quicker than bytes.count, and without the interpreter's lock."""
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord(byte))) if byte in block else 0


def _single_spaced(block: bytes) -> bytes:
    """With one space between cells, and none at either end of a line."""
    codes = np.frombuffer(block.replace(b"\t", b" ").replace(b"\r", b"\n"), np.uint8)
    # A space stays only if a cell comes straight after it, and then only if it does not open its line.
    kept = codes != _SPACE
    kept[:-1] |= kept[1:] & (codes[1:] != _NEWLINE)
    codes = codes[kept]
    opens_line = codes == _SPACE
    opens_line[1:] &= codes[:-1] == _NEWLINE
    return bytes(codes[~opens_line] if opens_line.any() else codes)


def _has_empty_row(table: Any) -> bool:
    if not all(column.null_count for column in table.columns):
        return False
    return bool(np.all([arrow.nulls_in(column) for column in table.columns], axis=0).any())
