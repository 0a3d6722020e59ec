"""Each use of a library's private parts. A test here fails if its patch goes, or if the library renames the part."""

import os
import re
import subprocess
import sys

from tests.benchmarks.keylag import Terminal
from tests.support import LINREG
from tests.tui.terminal.output import output_until
from tui.testing import screen

FAULTY_APP = """
from tui.cli import main
from tui.workbench.scene import Workbench

def on_key(self, key):
    cell = "confidential".upper()
    return len(cell) / 0

Workbench.on_key = on_key
main(["cars"])
"""


def modules_after(code):
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules, file=sys.stderr)"]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stderr.split())


def test_plotext_is_loaded_without_its_manual():
    manual = {name for name in modules_after("import plotext") if name.startswith("plotext._doc.sections.")}
    loaded = modules_after("from tui.cli import main; assert main(['screen', 'cars']) == 0")
    assert manual
    assert "plotext" in loaded
    assert not manual & loaded


def test_a_byte_that_is_not_utf_8_is_passed_over():
    with Terminal([LINREG, "cars"], 80, 24) as terminal:
        terminal.wait_for("SSE")
        os.write(terminal._fd, b"\xe9s")
        terminal.wait_for(r"yours +3.932")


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


def test_a_key_sends_only_what_it_changed():
    title = b"50 rows"
    with Terminal([LINREG, "cars"], 80, 24) as terminal:
        assert title in output_until(terminal, b"SSE")
        terminal.press("\x1b[A")  # so that the repaints of the launch are over
        output_until(terminal, b"worse")
        terminal.press("p")
        assert title not in output_until(terminal, "◆".encode())


def test_the_text_of_the_screen_has_a_dialog_and_what_is_behind_it():
    header, *rest = screen("mtcars", keys="x", size=(140, 45)).splitlines()
    assert "mtcars · mpg ~ wt" in header
    assert "qsec" in "".join(rest)
    assert "qsec" not in screen("mtcars", size=(140, 45))


def test_a_crash_report_has_the_traceback_and_no_local_value():
    with Terminal(["sh", "-c", '"$@"; echo "the end"; sleep 60', "sh", sys.executable, "-c", FAULTY_APP]) as terminal:
        terminal.wait_for("SSE")
        terminal.press("s")
        report = output_until(terminal, b"the end\r\n")
    assert b"CONFIDENTIAL" not in report
    assert all(part in report for part in (b"linreg has a fault", b"on_key", b"ZeroDivisionError"))
