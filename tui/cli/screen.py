"""`linreg screen`."""

import sys
from argparse import Namespace

from tui.cli.opening import scene_from
from tui.host import Host
from tui.testing import capture


def run(arguments: Namespace) -> None:
    scene = scene_from(arguments, Host())
    sys.stdout.write(capture(scene, arguments.keys, arguments.size, "svg" if arguments.svg else "text"))
