"""Limits what a student's terminal may send to their seat, without ever cutting off the end of a paste.

Textual takes everything after the start of a bracketed paste as pasted text, until it sees the end.
"""

import codecs
import re
import time

BYTES_A_SECOND = 4000  # a held key is 100, and a moving mouse 800
BURST_BYTES = 16_000
LONGEST_PASTE = 4000  # characters; an answer has at most 1,000
SKIPPED_BYTE_COST = 1 / 250  # so the rest of a long paste goes by at 1 MB a second
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
# A terminal's own report of its size would bypass the limit on window size.
_WINDOW_REPORT = re.compile(r"\x1b\[\?2048[;0-9]*\$y|\x1b\[48;[0-9;:]*t")
_ESCAPE = re.compile(r"\x1b(\[[0-9;]*[A-Za-z~])?")


class Keyboard:
    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")("ignore")  # one invalid byte would end the app
        self._allowance, self._allowance_at = float(BURST_BYTES), time.monotonic()
        self._tail = ""  # the end of the last packet, since a marker may be split between packets
        self._paste: str | None = None  # held until it ends
        self._seat_is_pasting = False

    @property
    def is_pasting(self) -> bool:
        return self._paste is not None

    @property
    def is_flooding(self) -> bool:
        return self._allowance < 1

    def feed(self, data: bytes, has_room: bool = True) -> str:
        """The text to pass on. Keys and whole pastes over the rate limit are dropped, as is all without `has_room`."""
        now = time.monotonic()
        earned = (now - self._allowance_at) * BYTES_A_SECOND
        self._allowance, self._allowance_at = min(self._allowance + earned, BURST_BYTES if has_room else 0), now
        text, passed = self._decoder.decode(data), []
        while text:
            marker, seen = PASTE_END if self.is_pasting else PASTE_START, self._tail + text
            before, found, after = seen.partition(marker)
            part = (before + found)[len(self._tail) :]
            self._tail, text = "" if found else seen[1 - len(marker) :], after
            if self._paste is None:
                passed.append(self._keys(part, starts_paste=bool(found)))
            else:
                self._allowance = max(self._allowance - len(part.encode()) * SKIPPED_BYTE_COST, 0)
                self._paste = (self._paste + part)[: LONGEST_PASTE + len(PASTE_END)]
                if found:
                    passed.append(self.end_paste())
        return "".join(passed)

    def _keys(self, text: str, starts_paste: bool) -> str:
        kept = text.encode()[: int(self._allowance)].decode(errors="ignore")
        self._spend(text)
        if starts_paste:
            self._paste, self._seat_is_pasting = "", kept == text
        return _WINDOW_REPORT.sub("", kept)

    def end_paste(self) -> str:
        """The buffered paste with its end marker. Also called on a timeout, if that marker never came."""
        text = _ESCAPE.sub("", self._paste or "")[:LONGEST_PASTE]
        is_awaited, self._paste, self._seat_is_pasting = self._seat_is_pasting, None, False
        if not is_awaited:
            return ""
        self._spend(text)
        # On a busy machine Textual may read a marker in two parts 0.1 s apart, and miss it. It ignores a spare one.
        return text + PASTE_END + PASTE_END

    def _spend(self, text: str) -> None:
        self._allowance = max(self._allowance - len(text.encode()), 0)
