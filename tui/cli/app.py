"""`linreg`: the app."""

import os
import shlex
import sys
from argparse import Namespace
from codecs import getincrementaldecoder
from contextlib import suppress
from functools import partial

from platformdirs import user_state_path
from textual.drivers import linux_driver

from linreg_core.errors import LinregError
from linreg_core.lessons.records import Records
from linreg_core.model.frame import WhatIf
from linreg_core.storage import write_privately
from linreg_core.workspace import saved
from tui.app import LinregApp
from tui.cli.opening import scene_from
from tui.cli.terminal import note, progress_bar, take_keyboard
from tui.host import Host
from tui.scene import Scene
from tui.workbench import Workbench


def run(arguments: Namespace) -> int:
    with progress_bar(reads_keys=getattr(arguments, "data", None) != "-"):
        scene = scene_from(arguments, Host(Records.of_user()))
    try:
        return show(scene)
    finally:
        _keep_unsaved(scene)


def _keep_unsaved(workbench: Workbench) -> None:
    """Pins and what-if changes outlive a slip of the finger on q, which asks nothing of work that was never saved."""
    session = workbench.own_session if workbench.course else workbench.session
    if session and not workbench.saved_work and (session.work.pins or session.work.question.what_if != WhatIf()):
        with suppress(LinregError, OSError):  # the data came down a pipe, or there is nowhere to write
            path = user_state_path("linreg") / f"last{saved.SUFFIX}"
            write_privately(path, saved.encode(session, path.parent))
            note(f"To go on with this work: linreg {shlex.quote(str(path))}")


def show(scene: Scene) -> int:
    if not os.isatty(2):  # where Textual draws
        raise LinregError("The app needs a terminal.", "Without one, try linreg fit or linreg screen.")
    take_keyboard()
    sys.setswitchinterval(0.0005)  # so that a key does not wait long for a job to yield
    # Textual decodes keys strictly, so one é from a Latin-1 terminal would end the app and lose the work.
    vars(linux_driver)["getincrementaldecoder"] = lambda name: partial(getincrementaldecoder(name), "ignore")
    app = LinregApp(scene)
    app.run()
    return app.return_code or 0
