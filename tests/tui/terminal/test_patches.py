"""Each use of a library's private parts. A test here fails if its patch goes, or if the library renames the part."""

import re

from tests.benchmarks.keylag import Terminal
from tests.support import LINREG
from tests.tui.terminal.output import output_until


def test_the_kitty_protocol_is_not_asked_for_and_does_no_harm():
    shift, caps_lock, shift_backspace, shift_enter = "\x1b[57441;2u", "\x1b[57358;65u", "\x1b[127;2u", "\x1b[13;2u"
    with Terminal([LINREG, "cars"], 80, 24) as terminal:
        assert set(re.findall(rb"\x1b\[[>=]([0-9]*)u", output_until(terminal, b"SSE"))) <= {b"0"}
        terminal.press(f"e-17 {shift}\x1b[61;2;43u 4x9{shift_backspace}{shift_enter}\x1b[112;;112u")
        terminal.wait_for(r"◆ A +4.0+ +−17.0+")
        terminal.press(f"p{shift}{caps_lock}\x1b[57442;5u")
        terminal.wait_for("already pinned")
        terminal.drain(first=0.3, quiet=0.3)
        assert "already pinned" in terminal.text
