"""`linreg`: the app."""

import os
import sys
from argparse import Namespace
from codecs import getincrementaldecoder
from functools import partial

from textual.drivers import linux_driver

from linreg_core.errors import LinregError
from linreg_core.lessons.records import Records
from tui.app import LinregApp
from tui.cli.opening import scene_from
from tui.cli.terminal import progress_bar, take_keyboard
from tui.host import Host
from tui.scene import Scene


def run(arguments: Namespace) -> int:
    with progress_bar(reads_keys=getattr(arguments, "data", None) != "-"):
        scene = scene_from(arguments, Host(Records.of_user()))
    return show(scene)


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
