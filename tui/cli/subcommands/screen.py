"""`linreg screen`."""

import sys
from argparse import Namespace

from tui.cli.opening import scene_from
from tui.terminal.headless import capture
from tui.workbench.state.host import Host


def run(arguments: Namespace) -> None:
    scene = scene_from(arguments, Host())
    sys.stdout.write(capture(scene, arguments.keys, arguments.size, "svg" if arguments.svg else "text"))
