"""Importing is most of the time that a command takes on small data."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from threading import Thread


@contextmanager
def without_collection() -> Iterator[None]:
    """Imports make many objects and no garbage."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


@contextmanager
def imported_meanwhile(*names: str) -> Iterator[None]:
    """Reading a file leaves the interpreter free for much of the time."""
    importer = Thread(target=lambda: list(map(import_module, names)))
    with without_collection():
        importer.start()
        try:
            yield
        finally:
            importer.join()
