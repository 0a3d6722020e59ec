"""The command line. Parsing imports nothing heavy: each subcommand's module is loaded only to run it."""

import atexit
import io
import os
import sys
from importlib import import_module
from threading import Event

from linreg_core.errors import LinregError
from linreg_core.support.progress import Cancelled
from tui.cli.arguments import parse
from tui.cli.console import print_error
from tui.cli.importing import gc_disabled
from tui.terminal.patches import skip_plotext_manual

_LEAVING_NOTHING_OPEN = ("compare", "describe", "export", "fit", "plot", "predict", "rows", "solve")
_NEEDING_DISTRIBUTIONS = ("compare", "export", "fit", "predict")


def _quick_exit() -> Event:
    """Once set, the process ends without unloading NumPy, Arrow and SciPy, which is a tenth of a short command.

    Exit handlers run in reverse, so those of libraries imported later still run.
    """
    is_done = Event()

    def leave() -> None:
        if is_done.is_set():
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(0)

    atexit.register(leave)
    return is_done


def _import_distributions_apart() -> None:
    """SciPy's import takes as long as all the rest of a small fit."""
    from linreg_core.inference import distributions
    from tui.cli.child_module import ChildModule

    if (os.cpu_count() or 1) > 1:
        distributions.use(ChildModule(distributions.LIBRARY))


def main(words: list[str] | None = None) -> int:
    """Runs a subcommand, and turns its errors into messages and exit codes."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # whatever the locale
    # The matrices are narrow, so BLAS's threads would only compete with the ones that read the file.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.setswitchinterval(0.0005)  # so that a key, or a thread that reads, does not wait long for the GIL
    try:
        arguments = parse(sys.argv[1:] if words is None else words)
        succeed_quickly = _quick_exit() if words is None and arguments.command in _LEAVING_NOTHING_OPEN else None
        skip_plotext_manual()
        with gc_disabled():
            if words is None and arguments.command in _NEEDING_DISTRIBUTIONS:
                _import_distributions_apart()
            module = import_module(f"tui.cli.subcommands.{arguments.command}")
        status: int = module.run(arguments) or 0
        sys.stdout.flush()
        if succeed_quickly and not status:
            succeed_quickly.set()
    except LinregError as error:
        print_error(error)
        return 1
    except (KeyboardInterrupt, Cancelled):
        print_error(LinregError("Cancelled."))
        return 130
    except MemoryError:
        print_error(LinregError("There is not enough memory for that."))
        return 1
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would flush, and fail, again
        if isinstance(error, BrokenPipeError):
            return 141
        print_error(LinregError(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}."))
        return 1
    return status
