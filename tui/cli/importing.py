"""Faster imports, which are most of the time that a command takes on small data."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from threading import Thread

_importers: list[Thread] = []


@contextmanager
def gc_disabled() -> Iterator[None]:
    """Turns the garbage collector off, for work such as imports that makes many objects and no garbage."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


@contextmanager
def importing_in_background(*names: str) -> Iterator[None]:
    """Imports modules on a thread, since reading a file releases the GIL for much of the time."""
    importer = Thread(target=lambda: list(map(import_module, names)))
    with gc_disabled():
        importer.start()
        _importers.append(importer)
        try:
            yield
        finally:
            finish_importing()


def finish_importing() -> None:
    """Call it before importing the app: two threads that enter a package by different modules can deadlock."""
    for importer in _importers:
        importer.join()
