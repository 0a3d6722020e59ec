"""`linreg`: the app."""

import shlex
from argparse import Namespace
from typing import TYPE_CHECKING

from platformdirs import user_state_path

from linreg_core.errors import LinregError
from linreg_core.lessons.records import Records
from linreg_core.model.frame import WhatIf
from linreg_core.storage import write_privately
from linreg_core.workspace import saved
from tui.cli.importing import imported_meanwhile
from tui.cli.opening import scene_from
from tui.cli.terminal import note, progress_bar
from tui.host import Host

if TYPE_CHECKING:
    from tui.workbench import Workbench


def run(arguments: Namespace) -> int:
    reads_keys = getattr(arguments, "data", None) != "-"
    with imported_meanwhile("tui.cli.showing", "tui.workbench", "tui.views.fit"), progress_bar(reads_keys):
        scene = scene_from(arguments, Host(Records.of_user()))
    from tui.cli.showing import show

    try:
        return show(scene)
    finally:
        _keep_unsaved(scene)


def _keep_unsaved(workbench: "Workbench") -> None:
    """Pins and what-if changes outlive a slip of the finger on q, which asks nothing of work that was never saved."""
    session = workbench.own_session if workbench.course else workbench.session
    if session and not workbench.saved_work and (session.work.pins or session.work.question.what_if != WhatIf()):
        path = user_state_path("linreg") / f"last{saved.SUFFIX}"
        try:
            write_privately(path, saved.encode(session, path.parent))
        except (LinregError, OSError) as error:
            note(f"The pins and what-if changes could not be kept. {getattr(error, 'message', error)}")
        else:
            note(f"To go on with this work: linreg {shlex.quote(str(path))}")
