"""`linreg`: the app."""

import os
import shlex
from argparse import Namespace
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from linreg_core.errors import LinregError
from linreg_core.lessons.records import Records
from linreg_core.support.text import clean
from linreg_core.workspace.saving import saved
from linreg_core.workspace.saving.autosave import Autosave
from linreg_core.workspace.saving.unsaved import UnsavedWork
from tui.cli.console import note, progress_bar, reopen_stdin_as_terminal
from tui.cli.importing import gc_disabled, importing_in_background
from tui.cli.opening import scene_from
from tui.workbench.state.host import Host

if TYPE_CHECKING:
    from tui.framework.scene import Scene

LARGE_FILE_BYTES = 4 << 20  # a smaller one is read while Textual is imported


def run(arguments: Namespace) -> int:
    is_piped = getattr(arguments, "data", None) in ("-", "/dev/stdin")
    is_plain = arguments.plain or (os.environ.get("TERM") == "dumb" and os.isatty(2))
    if is_plain and is_piped and not os.isatty(2):
        raise LinregError(
            "With --plain and no terminal, standard input carries the commands, so it cannot carry the data too.",
            "Put the data in a file.",
        )
    autosave, runner = Autosave(UnsavedWork.of_user()), "tui.cli.plain" if is_plain else "tui.cli.showing"
    modules, host = (
        (runner, "tui.workbench.scene", "tui.workbench.views.fit"),
        Host(Records.of_user(), autosave=autosave),
    )
    if not (is_plain or is_piped) and _is_large_file(getattr(arguments, "data", None) or ""):
        scene = _loading(arguments, host, modules)
    else:
        with importing_in_background(*modules), nullcontext() if is_plain else progress_bar(reads_keys=not is_piped):
            scene = scene_from(arguments, host)
    try:
        if is_plain and is_piped:
            reopen_stdin_as_terminal()
        status: int = import_module(runner).show(scene)
        return status
    finally:
        autosave.close()  # a fault may have kept the scene from doing so
        _say_where_work_is(autosave)


def _is_large_file(data: str) -> bool:
    return os.path.isfile(data) and os.path.getsize(data) > LARGE_FILE_BYTES


def _loading(arguments: Namespace, host: Host, modules: Sequence[str]) -> "Scene":
    """A scene that shows progress until the data is open."""
    with gc_disabled():
        for module in modules:
            import_module(module)
        from tui.workbench.loading import Loading

    name = clean(os.path.basename(arguments.data))
    return Loading(partial(scene_from, arguments, host), name, arguments.theme or "dark", arguments.ascii)


def _say_where_work_is(autosave: Autosave) -> None:
    if autosave.failure:
        note(str(autosave.failure))
    elif autosave.current:
        path, session = autosave.current
        command = f"linreg {shlex.quote(str(path))}"
        if saved.lacks_data(session):
            note(f"{saved.PIPE_IS_TOO_LONG} To go on with this work, pipe it in again: … | {command}")
        else:
            note(f"To go on with this work, press o in linreg, or run: {command}")
