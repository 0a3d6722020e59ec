"""`linreg completion`."""

from argparse import Namespace

import shtab

from tui.cli.arguments import whole_parser


def run(arguments: Namespace) -> None:
    print(shtab.complete(whole_parser(), arguments.shell))
