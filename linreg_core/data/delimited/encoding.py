"""Bytes to text."""

import math
import re

from linreg_core.errors import LinregError

# A table has too few words to tell more encodings apart. GB2312 stands for GB18030, which fits almost any bytes.
_NARROW, _WIDE = ["utf_8", "gb2312", "cp1252"], ["utf_16", "utf_16_le", "utf_16_be"]


def encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes  # imported late: samples and binary formats do not need it

    # The library's "mess" threshold is for prose. A column of € or é would exceed it, and rule out its own encoding.
    candidates = _WIDE + _NARROW if re.search(rb"[0-9]\0", data) else _NARROW  # a digit, as UTF-16 writes it
    matches = from_bytes(data, cp_isolation=candidates, threshold=math.inf)
    found = [match.encoding for match in matches]
    if not found:
        raise LinregError(
            "The file is not text in UTF-8, UTF-16, Windows-1252 or GB2312, nor in a format that linreg reads.",
            "If it is text, name its encoding with --encoding, such as gb18030 or shift_jis.",
        )
    best = "utf_8" if "utf_8" in found and found[0] not in _WIDE else found[0]
    return "gb18030" if best == "gb2312" else best


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data)).removeprefix("\ufeff")
