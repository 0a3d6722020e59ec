"""Atomic file writes: a failure never leaves a partial file."""

import os
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path

from linreg_core.errors import LinregError

PARTS = ".linreg-*.part"  # glob for the temporary files of unfinished writes


def check_folder(path: Path) -> None:
    if not os.path.isdir(path.parent):
        raise LinregError(f"There is no folder {path.parent}.")


def write_atomically(path: Path, pieces: Iterable[bytes], mode: int = 0o666) -> None:
    path = Path(os.path.realpath(path))
    if path.exists() and not path.is_file():
        raise LinregError(f"{path.name} is not a plain file.", "Choose another name.")
    check_folder(path)
    temporary = path.with_name(PARTS.replace("*", secrets.token_hex(6)))
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if path.exists():
                shutil.copymode(path, temporary)
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    except OSError as error:
        raise LinregError(f"Cannot write {path.name}: {(error.strerror or str(error)).lower()}.") from error
    finally:
        if os.path.lexists(temporary):
            temporary.unlink()


def write_privately(path: Path, data: bytes) -> None:
    """Writes one of linreg's own state files, readable only by its owner."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_atomically(path, [data], mode=0o600)


def check_new(path: Path, may_replace: bool, option: str = "--force") -> None:
    if path.exists() and not may_replace:
        raise LinregError(f"{path} is already there.", f"{option} replaces it.")
