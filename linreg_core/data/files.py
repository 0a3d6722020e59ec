"""Gets at the bytes of a table: a plain file, a compressed one, or a pipe."""

import os
import stat
import tempfile
from collections.abc import Iterable
from importlib import import_module
from pathlib import PurePath
from typing import IO

from linreg_core.errors import LinregError
from linreg_core.support.progress import report

MAX_BYTES = 16 << 30
MAX_UNPACKED_BYTES = 4 << 30  # these go to a temporary file
MAX_IN_MEMORY_BYTES = 1 << 30  # for formats that are parsed whole
MAX_PACKING_RATIO = 500  # tables shrink 3 to 50 times; only padding does much better

_COMPRESSIONS = {b"\x1f\x8b": "gzip", b"BZh91": "bz2", b"\xfd7zXZ": "lzma", b"\x28\xb5\x2f\xfd": "zstd"}
COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst", ".zip")


def size_of(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def read_at(file: IO[bytes], start: int, size: int) -> bytes:
    """Reads without moving the file's position, which threads and forked seats share."""
    return os.pread(file.fileno(), size, start)


def lines_before(file: IO[bytes], offset: int) -> int:
    """The number of lines before a byte offset. It scans the file, so it is only for error messages."""
    pieces = (read_at(file, at, min(1 << 22, offset - at)) for at in range(0, offset, 1 << 22))
    newline = b"\n" if b"\n" in read_at(file, 0, 1 << 20) else b"\r"
    is_mid_line = offset > 0 and read_at(file, offset - 1, 1) != newline
    return sum(piece.count(newline) for piece in pieces) + is_mid_line


def check_size(size: int, name: str, most: int) -> None:
    if size > most:
        raise LinregError(f"{name} holds over {most >> 20:,} MB, which is the limit for a file of its kind.")


def unpacked_limit(packed_size: int, most: int = MAX_UNPACKED_BYTES) -> int:
    return min(most, max(64 << 20, packed_size * MAX_PACKING_RATIO))


def spool(pieces: Iterable[bytes], name: str, most: int = MAX_UNPACKED_BYTES) -> IO[bytes]:
    """The pieces in a nameless temporary file, so that columns can be read from it later."""
    file = tempfile.TemporaryFile()  # noqa: SIM115 - it lives as long as the dataset
    for piece in pieces:
        file.write(piece)
        check_size(file.tell(), name, most)
    file.seek(0)
    return file


def spool_stream(stream: IO[bytes], name: str, packed: IO[bytes] | None = None) -> IO[bytes]:
    def pieces() -> Iterable[bytes]:
        while piece := stream.read(1 << 20):
            report(f"Reading {name}", packed.tell() / size_of(packed) if packed else 0.0)
            yield piece

    return spool(pieces(), name, unpacked_limit(size_of(packed)) if packed else MAX_UNPACKED_BYTES)


def unpack(file: IO[bytes], name: str) -> tuple[IO[bytes], str]:
    """A file that can be read at any offset, and the suffix of the table inside it."""
    if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        file = spool_stream(file, name)
    check_size(size_of(file), name, MAX_BYTES)
    path = PurePath(name.lower())
    start = read_at(file, 0, 8)
    if path.suffix == ".zip":
        return _unzip(file, name)
    suffix = PurePath(path.stem).suffix if path.suffix in COMPRESSED_SUFFIXES else path.suffix
    codec = next((codec for magic, codec in _COMPRESSIONS.items() if start.startswith(magic)), None)
    codec = codec or ("bz2" if start.startswith(b"BZh") and path.suffix == ".bz2" else None)
    if codec is None:
        return file, suffix
    opener = import_module("pyarrow").CompressedInputStream if codec == "zstd" else import_module(codec).open
    return spool_stream(opener(file, "zstd" if codec == "zstd" else "rb"), name, packed=file), suffix


def _unzip(file: IO[bytes], name: str) -> tuple[IO[bytes], str]:
    from zipfile import ZipFile

    archive = ZipFile(file)
    members = [m for m in archive.namelist() if not m.endswith("/") and not m.startswith(("__MACOSX", "."))]
    if len(members) != 1:
        raise LinregError(f"{name} holds {len(members)} files, not one.", "Unzip it and open the one you want.")
    check_size(archive.getinfo(members[0]).file_size, name, unpacked_limit(size_of(file)))
    return spool_stream(archive.open(members[0]), name, packed=file), PurePath(members[0].lower()).suffix
