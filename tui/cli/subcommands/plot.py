"""`linreg plot`."""

import os
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from linreg_core.data.dataset import Dataset
from linreg_core.data.row_numbers import only_numeric_column, with_row_numbers
from linreg_core.data.source import Source
from linreg_core.errors import LinregError
from linreg_core.figures.options import SUFFIXES
from linreg_core.inference.tables import check_level
from linreg_core.language.parser import parse
from linreg_core.language.syntax import quote
from linreg_core.model.defaults import group_means_formula
from linreg_core.reports.sentences import what_if_note
from linreg_core.support.storage import check_folder, write_atomically
from linreg_core.workspace.analysis import AnalysisCache
from linreg_core.workspace.session import Session
from tui.cli.console import note, progress_bar
from tui.cli.destination import destination
from tui.cli.fitting import has_formula_for_data, is_saved_work
from tui.cli.importing import importing_in_background
from tui.cli.sessions import opened_session

_FOR_FIGURES = ("checks", "title", "inches", "force")
_FOR_CHARTS = ("size", "ascii", "theme")


def run(arguments: Namespace) -> None:
    for name in _FOR_FIGURES if arguments.to is None else _FOR_CHARTS:
        if getattr(arguments, name) not in (None, False):
            raise LinregError(
                f"--{name} needs --to." if arguments.to is None else f"--{name} is for the terminal, and not for --to.",
                "--inches 6x4 sizes a figure." if arguments.to and name == "size" else "",
            )
    path = None if arguments.to is None else destination(arguments, SUFFIXES)
    if path:
        check_folder(path)
    _find_data(arguments)
    with progress_bar():
        with importing_in_background("linreg_core.figures.files" if path else "tui.cli.chart"):
            session, notes = _session(arguments)
        if path:
            notes += _write_figure(arguments, session, path)
        else:
            from tui.cli.chart import chart

            text = chart(arguments, session)
    for each in notes:
        note(each)
    if not path:
        print(text)


def _find_data(arguments: Namespace) -> None:
    """With no DATA it is standard input, and a lone formula is the model."""
    if has_formula_for_data(arguments):
        arguments.data, arguments.model = None, arguments.data
    if not arguments.data and os.isatty(0):
        raise LinregError(
            "There is no data to plot.",
            "Name a file or a sample (linreg plot mtcars), or pipe it (seq 10 | linreg plot).",
        )
    arguments.data = arguments.data or "-"


class _NumberedRows(AnalysisCache):
    """Adds a column of row numbers where the model names `row`, or there is only one numeric column to plot."""

    def __init__(self, arguments: Namespace) -> None:
        super().__init__()
        self._arguments = arguments
        self._numbered: dict[Dataset, Dataset] = {}

    def dataset(self, source: Source) -> Dataset:
        dataset = super().dataset(source)
        if dataset not in self._numbered:
            self._numbered[dataset] = self._with_row_numbers(dataset)
        return self._numbered[dataset]

    def _with_row_numbers(self, dataset: Dataset) -> Dataset:
        arguments = self._arguments
        named = [name for name in (arguments.y, arguments.x) if name]
        with suppress(LinregError):  # a mistake in it is reported when it is fitted
            named += parse(arguments.model).names if arguments.model else []
        if "row" in named and "row" not in map(str.casefold, dataset.names):
            return with_row_numbers(dataset, named[0] if named[0] in dataset.names else dataset.names[0])
        if arguments.model or arguments.x or group_means_formula(dataset) or not (y := only_numeric_column(dataset)):
            return dataset
        numbered = with_row_numbers(dataset, y)
        return replace(numbered, default_formula=f"{quote(y)} ~ {quote(numbered.names[-1])}")


def _session(arguments: Namespace) -> tuple[Session, list[str]]:
    analyses = AnalysisCache() if is_saved_work(arguments) else _NumberedRows(arguments)
    session, warning, notes = opened_session(arguments, analyses)
    if arguments.level is not None:
        check_level(arguments.level)
        session.show(level=arguments.level)
    if arguments.colour_by:
        session.show(colour_by=session.analysis.dataset.resolve_name_or_position(arguments.colour_by))
        session.analysis.groups(session.look.colour_by)  # which refuses too many
    return session, [*filter(None, [warning]), *notes, *what_if_note(session.fit.frame)]


def _write_figure(arguments: Namespace, session: Session, path: Path) -> list[str]:
    from linreg_core.exports.figure import options_of
    from linreg_core.figures.files import draw, encode, font_notes

    session.work.question.source.protect(path)
    asked = {name: getattr(arguments, name) for name in ("checks", "bands", "term", "title", "inches")}
    options = replace(options_of(session), **{name: value for name, value in asked.items() if value is not None})
    figure = draw(session.fit, options)
    write_atomically(path, [encode(figure, path.suffix)])
    return [*font_notes(figure, path.suffix), f"Wrote {path}."]
