"""Bytes to text."""

from linreg_core.errors import LinregError

# A table has too few words to tell more encodings apart. GB2312 stands for GB18030, which fits almost any bytes.
_CANDIDATES = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb2312", "cp1252"]
_SUPERSETS = {"ascii": "utf_8", "gb2312": "gb18030"}


def encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes  # which the samples, and the formats that are not text, do without

    # Signs such as € and ° are common in tables, but count as mess at the library's threshold for prose.
    found = [match.encoding for match in from_bytes(data, cp_isolation=_CANDIDATES, threshold=1.0)]
    if not found:
        raise LinregError(
            "The file is not text in UTF-8, UTF-16, Windows-1252 or GB2312, nor in a format that linreg reads.",
            "If it is text, name its encoding with --encoding, such as gb18030 or shift_jis.",
        )
    return "utf_8" if "utf_8" in found else _SUPERSETS.get(found[0], found[0])


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data)).removeprefix("\ufeff")
