"""Runs a scene on this terminal."""

import os
from codecs import getincrementaldecoder
from functools import partial

from textual.drivers import linux_driver

from linreg_core.errors import LinregError
from tui.app import LinregApp
from tui.cli.terminal import take_keyboard
from tui.scene import Scene


def show(scene: Scene) -> int:
    if not os.isatty(2):  # where Textual draws
        raise LinregError("The app needs a terminal.", "Without one, try linreg fit or linreg screen.")
    take_keyboard()
    # Textual decodes keys strictly, so one é from a Latin-1 terminal would end the app and lose the work.
    vars(linux_driver)["getincrementaldecoder"] = lambda name: partial(getincrementaldecoder(name), "ignore")
    app = LinregApp(scene)
    app.run()
    return app.return_code or 0
