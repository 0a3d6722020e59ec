"""Notes, errors and progress on standard error."""

import os
import select
import signal
import sys
import termios
import tty
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Event, Thread

from linreg_core.errors import LinregError
from linreg_core.support import progress
from linreg_core.support.text import clean

PROGRESS_DELAY_SECONDS = 0.3


def note(text: str) -> None:
    print(clean(text), file=sys.stderr)


def print_error(error: LinregError) -> None:
    print(f"linreg: {error.describe(100)}", file=sys.stderr)


@contextmanager
def on_termination(handle: Callable[[int], object]) -> Iterator[None]:
    """Has SIGHUP or SIGTERM call `handle`, with the exit status that a shell would report."""
    with ExitStack() as undo:
        for number in (signal.SIGHUP, signal.SIGTERM):
            undo.callback(signal.signal, number, signal.signal(number, lambda caught, _: handle(128 + caught)))
        yield


@contextmanager
def progress_bar(reads_keys: bool = False) -> Iterator[None]:
    """Shown on a terminal once work proves slow. Ctrl-C cancels it; with `reads_keys`, esc and q do too."""
    latest, is_over = ("Reading", 0.0), Event()
    reads_keys = reads_keys and os.isatty(0)

    def listen(task: str, share: float) -> None:
        nonlocal latest
        latest = task, share
        if reads_keys and select.select([0], [], [], 0)[0] and os.read(0, 1024) in (b"\x1b", b"q"):
            raise progress.Cancelled

    def draw() -> None:
        """On a thread of its own, since a library may work for seconds without reporting."""
        if is_over.wait(PROGRESS_DELAY_SECONDS):
            return
        while not is_over.is_set():
            task, share = latest
            bar = f"[{'#' * round(share * 20):20}] {share:4.0%}  {'esc' if reads_keys else 'Ctrl-C'} cancels"
            print(f"\r{clean(task)[:34]} {bar}\x1b[K", end="", file=sys.stderr, flush=True)
            is_over.wait(0.1)
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    with ExitStack() as undo:
        if reads_keys:
            undo.enter_context(on_termination(sys.exit))  # so that the terminal's mode is put back
            undo.callback(termios.tcsetattr, 0, termios.TCSANOW, termios.tcgetattr(0))
            tty.setcbreak(0, termios.TCSANOW)
        if sys.stderr.isatty():
            undo.callback(progress.listener.reset, progress.listener.set(listen))
            (drawer := Thread(target=draw, daemon=True)).start()
            undo.callback(drawer.join)
            undo.callback(is_over.set)
        yield


def reopen_stdin_as_terminal() -> None:
    """After data came down a pipe, standard input must become the terminal again."""
    if not os.isatty(0):
        try:
            os.dup2(os.open(os.ttyname(2) if os.isatty(2) else "/dev/tty", os.O_RDWR), 0)
        except OSError:
            raise LinregError("The app needs a terminal.", "Without one, try linreg fit or linreg screen.") from None
