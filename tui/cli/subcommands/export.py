"""`linreg export`."""

from argparse import Namespace
from pathlib import Path

from linreg_core.errors import LinregError
from linreg_core.exports import EXPORTS, export
from linreg_core.support.storage import write_atomically
from tui.cli.console import note, progress_bar
from tui.cli.fitting import session_from


def run(arguments: Namespace) -> None:
    path = Path(arguments.to)
    kind = next((name for name, each in EXPORTS.items() if each.suffix.lower() == path.suffix.lower()), None)
    if kind is None:
        raise LinregError(f"--to must end in one of {', '.join(each.suffix for each in EXPORTS.values())}.")
    if path.exists() and not arguments.force:
        raise LinregError(f"{path} is already there.", "--force replaces it.")
    with progress_bar():
        session, notes = session_from(arguments)
        session.work.question.source.protect(path)
        write_atomically(path, export(kind, session))
    for each in [*notes, f"Wrote {path}."]:
        note(each)
