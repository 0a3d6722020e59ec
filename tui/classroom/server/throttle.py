"""Slows the guessing of codes. It only ever delays, since a whole room may share the guesser's address."""

import time
from collections import deque

FAILURE_WINDOW_SECONDS = 120
FREE_FAILURES = 30  # from one address: a room's honest typing mistakes
MAX_ADDRESS_DELAY = 3.0
MAX_NAME_DELAY = 8.0


class Throttle:
    def __init__(self) -> None:
        self._failures: deque[tuple[float, str, str]] = deque(maxlen=5000)

    def fail(self, address: str, name: str) -> None:
        self._failures.append((time.monotonic(), address, name))

    def delay(self, address: str, name: str) -> float:
        """Seconds to wait before checking a code. A wait after a wrong one could be skipped by disconnecting."""
        while self._failures and self._failures[0][0] < time.monotonic() - FAILURE_WINDOW_SECONDS:
            self._failures.popleft()
        by_address = sum(failed == address for _, failed, _ in self._failures)
        by_name = sum(failed == name for _, _, failed in self._failures)
        for_name = min(0.25 * 2 ** min(by_name, 10), MAX_NAME_DELAY) if by_name else 0.0
        return max(for_name, min(0.05 * (by_address - FREE_FAILURES), MAX_ADDRESS_DELAY))
