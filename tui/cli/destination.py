"""The file that --to names."""

from argparse import Namespace
from collections.abc import Collection
from pathlib import Path

from linreg_core.errors import LinregError


def destination(arguments: Namespace, suffixes: Collection[str]) -> Path:
    """It must have one of these endings, in any letter case, and be new unless --force is given."""
    path = Path(arguments.to)
    if path.suffix.lower() not in map(str.lower, suffixes):
        raise LinregError(f"--to must end in one of {', '.join(suffixes)}.")
    if path.exists() and not arguments.force:
        raise LinregError(f"{path} is already there.", "--force replaces it.")
    return path
