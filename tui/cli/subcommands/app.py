"""`linreg`: the app."""

import shlex
from argparse import Namespace

from linreg_core.lessons.records import Records
from linreg_core.workspace.saving import saved
from linreg_core.workspace.saving.autosave import Autosave
from linreg_core.workspace.saving.unsaved import UnsavedWork
from tui.cli.console import note, progress_bar
from tui.cli.importing import importing_in_background
from tui.cli.opening import scene_from
from tui.workbench.state.host import Host


def run(arguments: Namespace) -> int:
    reads_keys, autosave = getattr(arguments, "data", None) != "-", Autosave(UnsavedWork.of_user())
    with (
        importing_in_background("tui.cli.showing", "tui.workbench.scene", "tui.workbench.views.fit"),
        progress_bar(reads_keys),
    ):
        scene = scene_from(arguments, Host(Records.of_user(), autosave=autosave))
    from tui.cli.showing import show

    try:
        return show(scene)
    finally:
        autosave.close()  # a fault may have kept the scene from doing so
        _say_where_work_is(autosave)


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
