"""The file that --to names."""

from argparse import Namespace
from collections.abc import Collection
from pathlib import Path

from linreg_core.errors import LinregError
from linreg_core.support.storage import check_new


def destination(arguments: Namespace, suffixes: Collection[str]) -> Path:
    """It must have one of these endings, in any letter case, and be new unless --force is given."""
    path = Path(arguments.to)
    if path.suffix.lower() not in map(str.lower, suffixes):
        raise LinregError(f"--to must end in one of {', '.join(suffixes)}.")
    check_new(path, arguments.force)
    return path
