"""Opening data, and saying how it was read."""

from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from linreg_core.data.ambiguity import Reading
from linreg_core.data.options import ReadOptions
from linreg_core.data.source import Source
from linreg_core.errors import LinregError
from linreg_core.reports.rows import left_out
from linreg_core.reports.sentences import reading_notes
from linreg_core.text import clean, plural
from linreg_core.workspace import saved
from linreg_core.workspace.session import Session
from linreg_core.workspace.state import Question
from tui.commands.registry import command
from tui.context import Context
from tui.dialogs.dialog import Dialog, Option, picker
from tui.dialogs.opening import open_dialog
from tui.drawing.canvas import Span
from tui.drawing.palette import Ink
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


def _keep_earlier_work(context: Context) -> None:
    if context.host.autosave:
        context.host.autosave.start_afresh()


def open_source(context: Context, source: Source) -> None:
    _require_free(context)
    if len(source.text) > MAX_PASTED:
        raise LinregError(f"That is over {MAX_PASTED >> 20} MB of pasted text.", "Save it as a file and open that.")
    context.session.library.forget(source)

    def opened() -> None:
        _keep_earlier_work(context)
        sheets = context.session.analysis.dataset.sheets
        if len(sheets) > 1 and not source.options.sheet:
            options = [Option(sheet, clean(sheet)) for sheet in sheets]
            context.dialog = picker(
                "Which sheet?",
                options,
                lambda sheet: open_source(context, replace(source, options=replace(source.options, sheet=sheet))),
            )

    context.ask(Question(source), then=opened)


def _open_saved(context: Context, path: str, options: ReadOptions) -> None:
    def adopt(loaded: tuple[Session, str]) -> None:
        session, warning = loaded
        context.session.edit(session.work, analysis=session.analysis)
        context.session.workspace = session.workspace
        _keep_earlier_work(context)
        context.say(f"Opened {Path(path).name}.")
        context.mark_reopened(warning)

    def choose(reading: Reading) -> None:
        _open_saved(context, path, reading.added_to(options))

    load = partial(saved.load, Path(path).expanduser(), context.session.library, options)
    context.run_job("question", load, adopt, is_heavy=True, choose=choose)


@command("o", "Open data, or unsaved work", "Files", footer="o open", footer_in="fit", rank=7)
def open_data(context: Context) -> None:
    _require_free(context)
    context.dialog = open_dialog(context, partial(open_source, context), partial(_open_saved, context))


@command("O", "Read the file another way", "Files")
def reread(context: Context) -> None:
    _require_free(context)
    source = context.work.question.source
    if not (source.text or source.path):
        raise LinregError("Only a file, piped data or pasted cells can be read again.")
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
    if context.reopening_warning and context.reopening_warning[0] is dataset:
        page += [[], [(clean(context.reopening_warning[1]), Ink.BAD)]]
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
