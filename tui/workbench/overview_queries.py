"""What the Overview view and its commands derive from the analysis."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

from linreg_core.overview.survey import Entry, Standing, Survey
from linreg_core.overview.trial import classical_fit
from tui.workbench.display import Display, is_large

T = TypeVar("T")
PATIENCE_SECONDS = 0.04  # that a key waits on small data, so that the next key finds the list in its new order
RELIST_SECONDS = 5e-5  # for each column, between two sortings of an unfinished list, so that few keys wait for one


@dataclass(frozen=True, eq=False)
class Listing:
    """The columns as they stand in this frame."""

    survey: Survey
    entries: list[Entry]
    places: dict[str, int]
    best: int  # where the cursor starts


def is_choosing_y(display: Display) -> bool:
    return display.look.overview.placeholder == display.work.question.formula


def page(display: Display) -> Literal["pairs", "choosing", "ranking"]:
    return "pairs" if display.look.overview.shows_pairs else "choosing" if is_choosing_y(display) else "ranking"


def is_small(display: Display) -> bool:
    return not (is_large(display.fit) or display.analysis.dataset.load_top)


def in_job(display: Display, slot: str, key: object, compute: Callable[[], T]) -> T | None:
    """However small the model, the other columns may be many, and not yet read."""
    patience = PATIENCE_SECONDS if is_small(display) else 0.0
    return display.cache.derive(slot, key, compute, is_heavy=True, patience=patience)


def _survey(display: Display) -> Survey | None:
    fit, formula, is_choosing = display.fit, display.fit.frame.formula, is_choosing_y(display)
    model = None if is_choosing else fit
    if model and display.look.overview.ignores_model and formula.terms:
        model = in_job(display, "mean only", (), lambda: classical_fit(fit, f"{formula.response} ~ 1"))
        if model is None:
            return None
    slot = "survey of the model" if model is fit else "survey without it"
    survey = display.cache.keep(
        slot, model, lambda: Survey(fit.frame.dataset, fit.frame.specification, formula.columns, model)
    )
    if not display.cache.is_cancelled("survey", survey):  # what it has so far is still worth showing
        in_job(display, "survey", survey, survey.run)
    return survey


def listing(display: Display) -> Listing | None:
    if (survey := _survey(display)) is None:
        return None
    period = None if survey.is_complete else time.monotonic() // (RELIST_SECONDS * len(survey.dataset.names))
    done = display.cache.keep("columns done", (survey, period), lambda: survey.done)
    return display.cache.keep("listing", (survey, done), lambda: _listed(survey, survey.entries()))


def numeric_listing(display: Display) -> Listing | None:
    """The columns that have correlations."""
    if (whole := listing(display)) is None:
        return None
    entries = (each for each in whole.entries if each.is_numeric)
    return display.cache.keep("numeric listing", whole, lambda: _listed(whole.survey, list(entries)))


def _listed(survey: Survey, entries: list[Entry]) -> Listing:
    """The cursor starts on the best column to add, or without a model on the first that could be y."""
    others = (
        at
        for at, each in enumerate(entries)
        if (each.standing > Standing.IN_MODEL if survey.model else each.is_numeric)
    )
    return Listing(survey, entries, {each.name: at for at, each in enumerate(entries)}, next(others, 0))


def shown_listing(display: Display) -> Listing | None:
    return numeric_listing(display) if display.look.overview.shows_pairs else listing(display)


def cursor(display: Display, listed: Listing) -> int:
    return listed.places.get(display.look.overview.column, listed.best)


def partner(display: Display, listed: Listing) -> int:
    return listed.places.get(display.look.overview.partner, 0)
