"""`linreg --version`."""

from argparse import Namespace
from importlib.metadata import version


def run(_: Namespace) -> None:
    print(f"linreg {version('linreg-tui')}")
