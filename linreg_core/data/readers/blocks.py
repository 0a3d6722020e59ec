"""Parses the body of a delimited file in blocks: Arrow for tidy ones, with repairs for those that are not."""

import csv
import io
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
from linreg_core.data.layout import Row, is_comment
from linreg_core.data.readers.dialect import DELIMITERS, MAX_LINE_BYTES, split_rows
from linreg_core.data.readers.encoding import decode
from linreg_core.data.spelling import MISSING_TEXT
from linreg_core.errors import LinregError
from linreg_core.parallel import in_order
from linreg_core.progress import report
from linreg_core.text import shorten

BLOCK_BYTES = 4 << 20


def read_at(file: IO[bytes], start: int, size: int) -> bytes:
    """A read that keeps no position, since threads and forked seats share the file."""
    return os.pread(file.fileno(), size, start)


@dataclass(frozen=True)
class Body:
    """The rows of data in a UTF-8 file."""

    file: IO[bytes]
    name: str
    start: int
    end: int
    fields: list[str]
    text_fields: frozenset[str]  # those whose first cells are not plain numbers
    delimiter: str
    decimal: str | None
    modified: int  # the file's time when its layout was found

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
        offset = self.start
        while offset < self.end:
            report(f"Reading {self.name}", offset / self.end)
            size = min(BLOCK_BYTES, self.end - offset)
            block = read_at(self.file, offset, size)
            if len(block) < size or os.fstat(self.file.fileno()).st_mtime_ns != self.modified:
                raise LinregError(f"{self.name} changed while it was open.", "Open it again.")
            if offset + size < self.end:
                block = block[: self._last_row_end(block)]
            yield offset, block
            offset += len(block)

    def _last_row_end(self, block: bytes) -> int:
        newline = b"\n" if b"\n" in block else b"\r"
        last = cut = block.rfind(newline)
        if last < 0:
            raise LinregError(f"{self.name} has a line of over {MAX_LINE_BYTES >> 20} MB, which is the limit.")
        quotes = _count_quotes(block) - block.count(b'"', cut)
        for _ in range(1000):  # an odd count means a line break inside a cell, or just a stray inch mark
            if quotes % 2 == 0 or (before := block.rfind(newline, 0, cut)) < 0:
                break
            quotes, cut = quotes - block.count(b'"', before, cut), before
        return (last if quotes % 2 else cut) + 1

    def _parse(self, offset: int, block: bytes, names: list[str]) -> Any:
        source = block
        if self.delimiter == " ":
            block = _single_spaced(block)
        balanced = _count_quotes(block) % 2 == 0
        if balanced and not self.text_fields.issuperset(names):
            with suppress(pa.ArrowInvalid):
                table = self._arrow(block, names, self.text_fields)
                if not _has_empty_row(table) and not self._has_padded_quotes(block):
                    return table
        block = self._without_blank_rows(block)
        if balanced and not self._has_padded_quotes(block):
            for text_fields in (self.text_fields, frozenset(names)):
                with suppress(pa.ArrowInvalid):
                    return self._arrow(block, names, text_fields)
        return self._arrow(self._repaired(offset, source), names, frozenset(names))

    def _arrow(self, block: bytes, names: list[str], text_fields: frozenset[str]) -> Any:
        types = {name: pa.string() if name in text_fields else pa.float64() for name in names}
        return pyarrow.csv.read_csv(
            pa.BufferReader(block or b"\n"),
            pyarrow.csv.ReadOptions(column_names=self.fields, use_threads=False, block_size=1 << 20),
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

    def _repaired(self, offset: int, block: bytes) -> bytes:
        """The block with every row at the table's width."""
        # The extra line shows whether a quotation mark was left open: then it is swallowed.
        lines = [*io.StringIO(decode(block), newline=""), "\n", "\n"]
        tidy = io.StringIO()
        writer = csv.writer(tidy, delimiter=self.delimiter)
        line = 0
        for row, end in split_rows(lines, self.delimiter):
            if end == len(lines) and row:
                problem = f"Line {self._line_at(offset) + line} of {self.name} opens a quotation mark"
                raise LinregError(f"{problem} that is never closed.", "The file may have been cut short.")
            if any(map(str.strip, row)) and not (is_comment(row) and len(row) != len(self.fields)):
                writer.writerow(self._at_width(row) or self._refuse(row, self._line_at(offset) + line))
            line = end
        return tidy.getvalue().encode()

    def _at_width(self, row: Row) -> Row | None:
        extra = len(row) - len(self.fields)
        if self.delimiter != " ":
            fits = extra <= 0 or not any(map(str.strip, row[-extra:]))
            return (row + [""] * -extra)[: len(self.fields)] if fits else None
        # Between spaces nothing marks an empty cell, and a name of two words makes two cells.
        texts = [at for at, name in enumerate(self.fields) if name in self.text_fields]
        if extra > 0 and len(texts) == 1:
            at = texts[0]
            return [*row[:at], " ".join(row[at : at + extra + 1]), *row[at + extra + 1 :]]
        return None if extra else row

    def _refuse(self, row: Row, line: int) -> Row:
        mark = DELIMITERS.get(self.delimiter, "delimiter")
        raise LinregError(
            f"Line {line} of {self.name} has {len(row)} cells where the table has {len(self.fields)}: "
            f"“{shorten(self.delimiter.join(row))}”.",
            "Write NA in empty cells, and put quotation marks around cells that hold a space."
            if self.delimiter == " "
            else f"A cell that holds a {mark}, such as a decimal comma, needs quotation marks; or see --delimiter.",
        )

    def _line_at(self, offset: int) -> int:
        starts = range(0, offset, BLOCK_BYTES)
        return 1 + sum(read_at(self.file, at, min(BLOCK_BYTES, offset - at)).count(b"\n") for at in starts)


def _count_quotes(block: bytes) -> int:
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord('"'))) if b'"' in block else 0


def _single_spaced(block: bytes) -> bytes:
    block = block.replace(b"\t", b" ").replace(b"\r", b"\n")
    while b"  " in block:
        block = block.replace(b"    ", b" ").replace(b"  ", b" ")
    return block.replace(b"\n ", b"\n").replace(b" \n", b"\n").strip(b" ")


def _has_empty_row(table: Any) -> bool:
    if not all(column.null_count for column in table.columns):
        return False
    nulls = [np.concatenate([arrow.is_null(chunk) for chunk in column.chunks]) for column in table.columns]
    return bool(np.all(nulls, axis=0).any())
