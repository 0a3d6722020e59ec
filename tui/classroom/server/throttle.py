"""Slows the guessing of codes. It only ever delays, since a whole room may share the guesser's address."""

import time
from collections import deque

MEMORY_SECONDS = 120
FREE_FAILURES = 30  # from one address: a room's honest typing mistakes
LONGEST_FOR_ADDRESS = 3.0
LONGEST_FOR_NAME = 8.0


class Throttle:
    def __init__(self) -> None:
        self._failures: deque[tuple[float, str, str]] = deque(maxlen=5000)

    def fail(self, address: str, name: str) -> None:
        self._failures.append((time.monotonic(), address, name))

    def delay(self, address: str, name: str) -> float:
        """To wait before a code is even looked at: a wait only after a wrong one could be skipped by hanging up."""
        while self._failures and self._failures[0][0] < time.monotonic() - MEMORY_SECONDS:
            self._failures.popleft()
        by_address = sum(failed == address for _, failed, _ in self._failures)
        by_name = sum(failed == name for _, _, failed in self._failures)
        for_name = min(0.25 * 2 ** min(by_name, 10), LONGEST_FOR_NAME) if by_name else 0.0
        return max(for_name, min(0.05 * (by_address - FREE_FAILURES), LONGEST_FOR_ADDRESS))
