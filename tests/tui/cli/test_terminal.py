"""The app on a pseudo-terminal: signals, a terminal that closes, and what terminals send."""

import os
import re
import select
import signal
import time

import psutil
import pytest

from linreg_core.workspace.saving.unsaved import UnsavedWork
from tests.benchmarks.keylag import Terminal
from tests.support import LINREG, Driver, cli
from tui.terminal.app import LinregApp


def wait_until(condition):
    deadline = time.monotonic() + 50
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def output_until(terminal, end):
    output = b""
    while end not in output:
        assert select.select([terminal._fd], [], [], 50)[0], output[-500:]
        output += os.read(terminal._fd, 1 << 16)
    return output


def pin_a_line(terminal):
    """Returns the app's process, which a shell started."""
    terminal.wait_for("SSE")
    terminal.press("e-17 + 4x\rp")
    terminal.wait_for("◆ A")
    return psutil.Process(terminal.pid).children()[-1]


def kept_pins():
    return [pin.line for piece in UnsavedWork.of_user().pieces() for pin in piece.work.pins]


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM])
def test_a_signal_keeps_the_work_and_restores_the_terminal(number):
    with Terminal(["sh", "-c", f"{LINREG} cars; echo status $?; stty -a; echo over; sleep 60"], 80, 24) as terminal:
        pin_a_line(terminal).send_signal(number)
        output = output_until(terminal, b"over\r\n")
    for restored in (b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[?1000l", b" icanon", b" echo ", b"To go on with this work"):
        assert restored in output
    assert f"status {128 + number}".encode() in output
    assert kept_pins() == [(-17, 4)]


def test_a_signal_while_the_data_is_read_restores_the_terminal(tmp_path):
    os.mkfifo(fifo := tmp_path / "fifo")
    with Terminal(["sh", "-c", f"{LINREG} {fifo}; echo status $?; stty -a; sleep 60"], 80, 24) as terminal:
        terminal.wait_for("esc cancels")
        psutil.Process(terminal.pid).children()[0].terminate()
        terminal.wait_for(r"status 143[\s\S]* icanon")


def test_work_on_a_pipe_outlives_a_kill():
    with Terminal(["sh", "-c", f"printf 'x,y\\n1,2\\n2,3\\n4,8\\n' | {LINREG} -; sleep 60"], 80, 24) as terminal:
        pin_a_line(terminal)
        wait_until(kept_pins)
    (piece,) = UnsavedWork.of_user().pieces()
    assert piece.path.stat().st_mode & 0o077 == 0
    assert re.search(r"3 rows[\s\S]*◆ A +4.0+ +−17.0+", cli("screen", piece.path).out)


def test_closing_the_terminal_ends_the_app_and_keeps_the_work():
    with Terminal([LINREG, "cars"], 80, 24) as terminal:
        terminal.wait_for("SSE")
        terminal.press("e-17 + 4x\rp")
        terminal.wait_for("◆ A")
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), terminal._fd)
        wait_until(lambda: psutil.Process(terminal.pid).status() == psutil.STATUS_ZOMBIE)
    assert kept_pins() == [(-17, 4)]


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


@pytest.mark.parametrize(("value", "has_colour"), [("", True), ("1", False)])
def test_no_color_counts_only_if_it_is_not_empty(value, has_colour, monkeypatch):
    monkeypatch.setenv("NO_COLOR", value)
    assert bool(LinregApp(Driver.open().scene).palette.colours) == has_colour
