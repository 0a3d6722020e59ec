"""`linreg export`."""

from argparse import Namespace

from linreg_core.exports import EXPORTS, export
from linreg_core.support.storage import write_atomically
from tui.cli.console import note, progress_bar
from tui.cli.destination import destination
from tui.cli.fitting import session_from


def run(arguments: Namespace) -> None:
    path = destination(arguments, [each.suffix for each in EXPORTS.values()])
    kind = next(name for name, each in EXPORTS.items() if each.suffix.lower() == path.suffix.lower())
    with progress_bar():
        session, notes = session_from(arguments)
        session.work.question.source.protect(path)
        write_atomically(path, export(kind, session))
    for each in [*notes, f"Wrote {path}."]:
        note(each)
