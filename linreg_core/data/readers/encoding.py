"""Bytes to text."""

from linreg_core.errors import LinregError

# A table has too few words to tell more encodings apart: given them all, a lone é is taken for Thai.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gb18030"]


def encoding_of(data: bytes, most: int) -> str:
    """Judged by the first `most` bytes."""
    from chardet import detect  # which the samples, and the formats that are not text, do without

    found = detect(data, max_bytes=most, include_encodings=ENCODINGS, no_match_encoding=None, compat_names=False)
    if found["encoding"] is None:
        raise LinregError(
            "The file is not text in UTF-8, UTF-16, Windows-1252 or GB18030, nor in a format that linreg reads.",
            "If it is text, name its encoding with --encoding.",
        )
    return found["encoding"]


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data, len(data)))
