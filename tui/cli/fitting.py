"""From the DATA and MODEL arguments to a fit, importing no more than that needs."""

import os
from argparse import Namespace
from dataclasses import replace
from typing import TypeVar

from linreg_core.data.dataset import Dataset
from linreg_core.data.source import Source
from linreg_core.errors import LinregError
from linreg_core.model.defaults import choose_formula, table_for
from linreg_core.model.fit import Fit, fit_model
from linreg_core.model.specification import Specification, StandardErrors
from linreg_core.reports.sentences import reading_notes, what_if_note
from linreg_core.reports.standard_errors import errors_note
from linreg_core.reports.weights import weights_note
from linreg_core.workspace.saving import SUFFIX
from tui.cli.console import note, progress_bar
from tui.framework.read_options import read_options

S = TypeVar("S", bound=Specification)
COLUMN_OPTIONS = "-x and -y"


def has_formula_for_data(arguments: Namespace) -> bool:
    data = arguments.data or ""
    return not arguments.model and "~" in data[1:] and not os.path.exists(data)


def check_model_arguments(arguments: Namespace) -> None:
    if arguments.model and (arguments.x or arguments.y):
        raise LinregError("Give a formula, or -x and -y, but not both.")
    if has_formula_for_data(arguments):
        raise LinregError("The data comes before the formula.", f'For example: linreg mtcars "{arguments.data}"')


def named_source(arguments: Namespace) -> Source:
    return Source.named(arguments.data or "mtcars", read_options(arguments))


def specified(arguments: Namespace, dataset: Dataset, base: S) -> S:
    """The specification with whatever the arguments change in it."""
    model, where = arguments.model, arguments.where or base.where
    if not model and (arguments.x or arguments.y or not base.formula):
        model = choose_formula(dataset, arguments.x, arguments.y, where)
    if arguments.se or arguments.cluster or arguments.lags is not None:
        base = replace(base, errors=StandardErrors.of(arguments.se, arguments.cluster, arguments.lags))
    if arguments.weights is not None:
        base = replace(base, weights=arguments.weights)
    return replace(base, formula=model or base.formula, where=where)


def is_saved_work(arguments: Namespace) -> bool:
    return str(arguments.data).endswith(SUFFIX)


def fit_from(arguments: Namespace) -> Fit:
    """Unlike the app, this reads no row labels, and accepts a model whose slope is undefined."""
    return fit_and_hypotheses(arguments)[0]


def fit_and_hypotheses(arguments: Namespace) -> tuple[Fit, tuple[str, ...]]:
    """The hypotheses are those of saved work."""
    hypotheses: tuple[str, ...] = ()
    with progress_bar():
        if is_saved_work(arguments):
            from tui.cli.sessions import session_from

            session, notes = session_from(arguments)
            fit, hypotheses = session.fit, session.work.hypotheses
            notes += what_if_note(fit.frame)
        else:
            check_model_arguments(arguments)
            dataset = table_for(named_source(arguments).open(), arguments.model, arguments.x, arguments.y)
            fit = fit_model(dataset, specified(arguments, dataset, Specification()))
            notes = notes_on(arguments, fit, COLUMN_OPTIONS)
    for each in notes:
        note(each)
    return fit, hypotheses


def notes_on(arguments: Namespace, fit: Fit, column_controls: str) -> list[str]:
    frame = fit.frame
    is_guess = not (
        arguments.model or (arguments.x and arguments.y) or frame.dataset.default_formula or is_saved_work(arguments)
    )
    notes = [*reading_notes(frame), *weights_note(frame), *errors_note(fit)]
    if is_guess and len(frame.dataset.variables) > 2:
        return [*notes, f"Fitting {frame.formula.text}; {column_controls} choose other columns."]
    return notes
