"""Opening data, saying how it was read, and taking the results away."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path

from linreg_core.data.source import Source
from linreg_core.errors import LinregError
from linreg_core.exports import EXPORTS, export
from linreg_core.reports.rows import left_out
from linreg_core.reports.sentences import reading_notes
from linreg_core.storage import write_atomically
from linreg_core.text import clean, plural
from linreg_core.workspace import saved
from linreg_core.workspace.session import Session
from linreg_core.workspace.state import Question
from tui.commands.registry import command
from tui.context import Context
from tui.dialogs.dialog import Dialog, Option, before_replacing, picker
from tui.dialogs.opening import open_dialog
from tui.drawing.canvas import Span
from tui.drawing.palette import Ink, Palette
from tui.drawing.svg import to_svg
from tui.read_options import parse_read_options

MAX_LISTED = 300
MAX_PASTED = 8 << 20


def _require_free(context: Context) -> None:
    context.require_open("data")
    if context.course or context.host.is_class:
        raise LinregError(
            "This data belongs to the lesson." if context.course else "The class works on one dataset.",
            "T leaves a lesson." * context.host.has_files,
        )


def _require_files(context: Context) -> None:
    if not context.host.has_files:
        raise LinregError("Files are closed in a classroom.", "Your work is saved as you go.")


def open_source(context: Context, source: Source) -> None:
    _require_free(context)
    if len(source.text) > MAX_PASTED:
        raise LinregError(f"That is over {MAX_PASTED >> 20} MB of pasted text.", "Save it as a file and open that.")
    context.session.library.forget(source)

    def offer_sheets() -> None:
        sheets = context.session.analysis.dataset.sheets
        if len(sheets) > 1 and not source.options.sheet:
            options = [Option(sheet, clean(sheet)) for sheet in sheets]
            context.dialog = picker(
                "Which sheet?",
                options,
                lambda sheet: open_source(context, replace(source, options=replace(source.options, sheet=sheet))),
            )

    context.ask(Question(source), then=offer_sheets)


def _open_saved(context: Context, path: str) -> None:
    def adopt(loaded: tuple[Session, str]) -> None:
        session, warning = loaded
        context.session.edit(session.work, analysis=session.analysis)
        context.session.workspace, context.saved_work = session.workspace, session.work
        context.say(warning or f"Opened {Path(path).name}.", Ink.BAD if warning else Ink.TEXT)

    context.run_job(
        "question", lambda: saved.load(Path(path).expanduser(), context.session.library), adopt, is_heavy=True
    )


@command("o", "Open a file or sample", "Files", footer="o open", footer_in="fit", rank=7)
def open_data(context: Context) -> None:
    _require_free(context)
    context.dialog = open_dialog(
        context, lambda source: open_source(context, source), lambda path: _open_saved(context, path)
    )


@command("O", "Read the file another way", "Files")
def reread(context: Context) -> None:
    _require_free(context)
    source = context.work.question.source
    if not (source.text or os.path.isfile(source.path)):
        raise LinregError("Only a file, or pasted cells, can be read again.")
    about = (
        "With the command line's options: --sheet 2, --dates dmy, --decimal comma, --delimiter tab, "
        "--skip 3, --no-header, --footer 0, --missing=-999, --numeric COL, --encoding NAME."
    )
    context.dialog = Dialog(
        "Read again", lambda text: open_source(context, replace(source, options=parse_read_options(text))), about
    )


@command("i", "About the data, dropped rows", "Files")
def about_data(context: Context) -> None:
    frame, analysis = context.fit.frame, context.session.analysis
    dataset = frame.dataset
    notes = [f"Read as {dataset.how_read}."] * (bool(dataset.how_read) and not dataset.untidy) + reading_notes(frame)
    facts = [
        dataset.origin and f"{dataset.origin}.",
        f"{plural(frame.n, 'row')} used; {plural(len(dataset.names), 'column')}.",
        *notes,
    ]
    page: list[list[Span]] = [[(fact, Ink.TEXT)] for fact in facts if fact]
    rows = sorted(islice(left_out(frame), MAX_LISTED))
    page += [[], [("Rows left out", Ink.TITLE)]] * bool(rows)
    for row, reason in rows:
        page.append(
            [
                (f"{row:>8,}  ", Ink.KEY),
                (f"{analysis.label(row - 1)}: " * bool(analysis.labels), Ink.DIM),
                (reason, Ink.TEXT),
            ]
        )
    if len(rows) == MAX_LISTED:
        page.append([("linreg rows --dropped lists them all.", Ink.DIM)])
    context.dialog = Dialog(dataset.name, text=None, page=page)


def _ask_where(
    context: Context, title: str, suffix: str, content: Callable[[Path], Callable[[], Iterable[bytes]]]
) -> None:
    """`content` takes what it needs from the workspace, and returns the slow part."""
    source = context.work.question.source

    def write(path: Path) -> None:
        if context.jobs.pending("export"):
            raise LinregError("Another file is still being written.", "Wait for it, or cancel it with esc.")
        pieces = content(path)
        is_heavy = context.is_large or suffix not in (saved.SUFFIX, ".csv", ".svg")  # the others import libraries
        work = context.work

        def written(_: None) -> None:
            context.saved_work = work if suffix == saved.SUFFIX else context.saved_work
            context.say(f"Wrote {path}.")

        context.run_job("export", lambda: write_atomically(path, pieces()), written, is_heavy)

    def accept(text: str) -> None:
        if not text.strip():
            raise LinregError("Type a name for the file.")
        path = Path(os.path.expanduser(text.strip()))
        path = path if path.suffix.lower() == suffix.lower() else Path(f"{path}{suffix}")
        if not os.path.isdir(path.parent):
            raise LinregError(f"There is no folder {path.parent}.")
        source.protect(path)
        if not os.path.exists(path):
            write(path)
        else:
            context.dialog = before_replacing(path.name, lambda: write(path))

    stem = source.name.partition(".")[0].replace(" ", "-") or "linreg"
    context.dialog = Dialog(title, accept, text=f"{stem}{'-fit' * (suffix != saved.SUFFIX)}{suffix}")


@command("S ctrl+s", "Save the work", "Files")
def save(context: Context) -> None:
    def content(path: Path) -> Callable[[], Iterable[bytes]]:
        session = context.session.frozen()
        return lambda: [saved.encode(session, path.parent)]

    _require_files(context)
    _ask_where(context, "Save the work", saved.SUFFIX, content)


@command("E", "Export: table, report, script", "Files", lock="snap", footer="E export", footer_in="summary", rank=6)
def export_results(context: Context) -> None:
    def content(kind: str) -> Callable[[], Iterable[bytes]]:
        if kind == "svg":
            picture = to_svg(context.render(context.size), Palette(context.theme))
            return lambda: [picture.encode()]
        session = context.session.frozen()
        return lambda: export(kind, session)

    def choose(kind: str) -> None:
        title, suffix = kinds[kind]
        _ask_where(context, f"Export {title[0].lower()}{title[1:]}", suffix, lambda _: content(kind))

    _require_files(context)
    kinds = {name: (each.title, each.suffix) for name, each in EXPORTS.items()} | {"svg": ("The screen as SVG", ".svg")}
    context.dialog = picker("Export", [Option(name, *each) for name, each in kinds.items()], choose)
