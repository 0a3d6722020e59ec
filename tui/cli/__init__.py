"""The command line. Parsing imports nothing heavy: each subcommand's module is loaded only to run it."""

import io
import os
import sys
from importlib import import_module

from linreg_core.errors import LinregError
from linreg_core.support.progress import Cancelled
from tui.cli.arguments import parse
from tui.cli.console import complain
from tui.cli.importing import without_collection
from tui.terminal.patches import skip_plotext_manual


def main(words: list[str] | None = None) -> int:
    """The edge at which errors become messages and exit codes."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # whatever the locale
    # The matrices are narrow, so BLAS's threads would only spin against the ones that read the file.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.setswitchinterval(0.0005)  # so that a key, or a thread that reads, does not wait long for its turn
    try:
        arguments = parse(sys.argv[1:] if words is None else words)
        skip_plotext_manual()
        with without_collection():
            module = import_module(f"tui.cli.subcommands.{arguments.command}")
        status: int = module.run(arguments) or 0
        sys.stdout.flush()
    except LinregError as error:
        complain(error)
        return 1
    except (KeyboardInterrupt, Cancelled):
        complain(LinregError("Cancelled."))
        return 130
    except MemoryError:
        complain(LinregError("There is not enough memory for that."))
        return 1
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would flush, and fail, again
        if isinstance(error, BrokenPipeError):
            return 141
        complain(LinregError(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}."))
        return 1
    return status
