"""Bytes to text."""

from charset_normalizer import from_bytes

from linreg_core.errors import LinregError

# Left to choose among every encoding, the library mistakes Western text for Central European.
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "gb18030"]


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    match = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0, preemptive_behaviour=False).best()
    if match is None:
        raise LinregError(
            "The file is not text in UTF-8, UTF-16, Windows-1252 or GB18030, nor in a format that linreg reads.",
            "If it is text, name its encoding with --encoding.",
        )
    return str(match), match.encoding
