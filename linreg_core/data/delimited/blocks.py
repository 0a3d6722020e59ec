"""Parses the body of a delimited file with Arrow, in blocks and on several cores."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from linreg_core.data import arrow
from linreg_core.data.cleaning.cells import Part
from linreg_core.data.dataset import MAX_ROWS, check_row_count
from linreg_core.data.delimited.dialect import MAX_LINE_BYTES
from linreg_core.data.delimited.extent import Extent
from linreg_core.data.delimited.gathering import Gatherer
from linreg_core.data.delimited.repairs import Commented, Repairer
from linreg_core.data.files import read_at
from linreg_core.errors import LinregError
from linreg_core.support.parallel import parallel_map
from linreg_core.support.progress import report

BLOCK_BYTES = 4 << 20
PEEKED_BYTES = 512


@dataclass(frozen=True)
class Body:
    """The rows of data in a UTF-8 file."""

    file: IO[bytes]
    name: str
    extent: Extent
    text_fields: frozenset[str]  # those whose first cells are not plain numbers
    decimal: str | None
    comments: bool | None
    modified: int  # the file's time when its layout was found
    commented: list[Commented] = field(default_factory=list)  # known once the whole file has been read

    def read(self, names: list[str], missing: Sequence[str], first_block_only: bool = False) -> list[list[Part]]:
        """For each name, its parts: floats where a block held plain numbers, else strings."""
        blocks = islice(self._blocks(), 1 if first_block_only else None)
        columns: list[Gatherer] = []
        count, commented = 0, list[Commented]()
        for table, found in parallel_map(lambda block: self._parse(*block, names, missing), blocks):
            commented += [each._replace(row=each.row + count) for each in found]
            count += table.num_rows
            check_row_count(count)
            columns = columns or [Gatherer(count if first_block_only else self._most_rows(count)) for _ in names]
            for column, name in zip(columns, names, strict=True):
                for chunk in table[name].chunks:
                    column.add(chunk)
        if not first_block_only:
            self.commented[:] = commented
        return [column.parts for column in columns] or [[] for _ in names]

    def _most_rows(self, in_first_block: int) -> int:
        """A generous estimate of the number of rows."""
        block_count = (self.extent.tail.end - self.extent.start) / BLOCK_BYTES
        return min(int(1.25 * block_count * in_first_block), MAX_ROWS) if block_count > 1 else in_first_block

    def _blocks(self) -> Iterator[tuple[int, bytes]]:
        offset, end = self.extent.start, self.extent.tail.end
        while offset < end:
            report(f"Reading {self.name}", offset / end)
            size = min(BLOCK_BYTES, end - offset)
            if offset + size < end:  # most likely where the last row ends, which spares the block a copy
                last_bytes = read_at(self.file, offset + size - PEEKED_BYTES, PEEKED_BYTES)
                size -= len(last_bytes.rpartition(b"\n")[2]) % PEEKED_BYTES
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

    def _parse(
        self, offset: int, source: bytes, names: list[str], missing: Sequence[str]
    ) -> tuple[Any, list[Commented]]:
        """Parses one block: as numbers if Arrow can, else as text, else after repairs."""
        if self.extent.quotes_text_alone and b'"NA"' in source:
            source, missing = self._without_bare_na(source), [word for word in missing if word != "NA"]
        quotes = _count(source, b'"')
        has_comments = self.comments is not False and (_starts_a_line(source, b"#") or _starts_a_line(source, b"//"))
        block = None if quotes % 2 or has_comments else self.extent.dialect.for_arrow(source)
        table, commented = None, list[Commented]()
        if block is not None and not self.text_fields.issuperset(names):
            with suppress(pa.ArrowInvalid):
                table = self._arrow(block, names, missing, self.text_fields)
        if table is None or _has_empty_row(table):
            self.extent.checks.check_gaps(offset, source)
            table = None if block is None else self._without_blank_rows(block, names, missing)
        if table is None:
            block, commented = Repairer(self.file, self.name, self.extent, self.comments).repaired(offset, source)
            table = self._arrow(block, names, missing, frozenset(names))
        if quotes and table.num_rows < _count(source, b"\n"):
            self.extent.checks.check_joined_rows(source)
        return table, commented

    def _arrow(self, block: bytes, names: list[str], missing: Sequence[str], text_fields: frozenset[str]) -> Any:
        types = {name: pa.string() if name in text_fields else pa.float64() for name in names}
        return pyarrow.csv.read_csv(
            pa.BufferReader(block or b"\n"),
            pyarrow.csv.ReadOptions(column_names=self.extent.layout.names, use_threads=False, block_size=1 << 20),
            pyarrow.csv.ParseOptions(delimiter=self.extent.dialect.delimiter, newlines_in_values=b'"' in block),
            pyarrow.csv.ConvertOptions(
                column_types=types,
                include_columns=names,
                null_values=missing,
                strings_can_be_null=True,
                decimal_point=self.decimal or ".",
            ),
        )

    def _without_blank_rows(self, block: bytes, names: list[str], missing: Sequence[str]) -> Any:
        """In a table of one column, "" is a missing value."""
        empty_cell = b'|""' if len(self.extent.layout.names) > 1 else b""
        blank = rb"[\r\n](?:[ \t%s]%s)+(?=[\r\n]|\Z)" % (re.escape(self.extent.dialect.delimiter.encode()), empty_cell)
        block = re.sub(blank, b"", b"\n" + block)
        for text_fields in (self.text_fields, frozenset(names)):
            with suppress(pa.ArrowInvalid):
                return self._arrow(block, names, missing, text_fields)
        return None

    def _without_bare_na(self, block: bytes) -> bytes:
        """Arrow would take NA and "NA" alike, so the missing one is spelt another way, of the same length."""
        ends = rb"\r\n%s" % re.escape(self.extent.dialect.delimiter.encode())
        return re.sub(rb"(?<![^%s])NA(?![^%s])" % (ends, ends), b'""', block)


def _starts_a_line(block: bytes, mark: bytes) -> bool:
    return mark[:1] in block and (block.startswith(mark) or b"\n" + mark in block or b"\r" + mark in block)


def _count(block: bytes, byte: bytes) -> int:
    """Counts a byte with NumPy, which is quicker than bytes.count and releases the GIL."""
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord(byte))) if byte in block else 0


def _has_empty_row(table: Any) -> bool:
    if not all(column.null_count for column in table.columns):
        return False
    return bool(np.all([arrow.nulls_in(column) for column in table.columns], axis=0).any())
