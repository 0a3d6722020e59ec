"""Progress reports and cancellation for long computations, through a context variable instead of a callback."""

from collections.abc import Callable, Iterator
from contextvars import ContextVar

BLOCK_ROWS = 1 << 15  # a few columns of this length stay in the processor's cache


class Cancelled(Exception):
    """Raised by a listener to stop the work that reports to it."""


listener: ContextVar[Callable[[str, float], None] | None] = ContextVar("listener", default=None)


def report(task: str, share: float) -> None:
    if listen := listener.get():
        listen(task, share)


def blocks(count: int, task: str, size: int = BLOCK_ROWS) -> Iterator[slice]:
    """Slices that cover `count` rows, reporting progress before each."""
    for start in range(0, count, size):
        report(task, start / count)
        yield slice(start, min(start + size, count))
