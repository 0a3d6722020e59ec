"""A module that is imported in a child process, and called there."""

import os
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from threading import Lock
from typing import IO, Any


class ChildModule:
    """Stands for a module of functions while another core imports it, which a thread cannot do under the GIL.

    Make it before any thread is started. The child ends when this process does, however that ends.
    """

    def __init__(self, name: str) -> None:
        self._name, self._lock = name, Lock()
        (their_calls, self._calls), (self._results, their_results) = _pipe(), _pipe()
        if not os.fork():
            try:
                self._calls.close()
                os.closerange(0, 3)  # or a pipeline would wait for the child too
                _serve(name, their_calls, their_results)
            finally:
                os._exit(0)
        their_calls.close()
        their_results.close()

    def __getattr__(self, function: str) -> Callable[..., Any]:
        return partial(self._call, function)

    def _call(self, function: str, *arguments: object) -> Any:
        with self._lock, suppress(OSError, EOFError, pickle.UnpicklingError):
            _send((function, arguments), self._calls)
            return pickle.load(self._results)
        # The child has ended. If an error ended it, this raises that error where it can be seen.
        return getattr(import_module(self._name), function)(*arguments)


def _pipe() -> tuple[IO[bytes], IO[bytes]]:
    reader, writer = os.pipe()
    return open(reader, "rb"), open(writer, "wb")


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _serve(name: str, calls: IO[bytes], results: IO[bytes]) -> None:
    module = import_module(name)
    while True:
        function, arguments = pickle.load(calls)
        _send(getattr(module, function)(*arguments), results)
