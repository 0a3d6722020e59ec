"""The models that are kept as columns of the side-by-side table."""

from dataclasses import replace

from linreg_core.errors import LinregError
from linreg_core.language.formula import Formula, Term
from linreg_core.model.frame import Frame
from linreg_core.workspace.state import Work

MAX_KEPT = 12


def position_of(work: Work, frame: Frame) -> int | None:
    """Where the frame's model is among the kept ones."""
    for at, text in enumerate(work.kept_models):
        try:
            if same_model(Formula.parse(text, frame.dataset), frame.formula):
                return at
        except LinregError:  # the file has lost one of its columns
            continue
    return None


def term_set(formula: Formula) -> set[Term]:
    return set(map(Term, formula.terms))


def same_model(a: Formula, b: Formula) -> bool:
    """In whatever order their terms are written."""
    return (str(a.response), a.intercept, term_set(a)) == (str(b.response), b.intercept, term_set(b))


def table_formulas(work: Work, frame: Frame) -> list[str]:
    """The kept models, then the current one unless it is among them."""
    current = [frame.formula.source] if position_of(work, frame) is None else []
    return [*work.kept_models, *current]


def kept(work: Work, frame: Frame) -> Work:
    if (at := position_of(work, frame)) is not None:
        raise LinregError(f"This model is already kept as ({at + 1}).")
    if len(work.kept_models) >= MAX_KEPT:
        raise LinregError(f"The limit is {MAX_KEPT} kept models.", "P removes one.")
    return replace(work, kept_models=(*work.kept_models, frame.formula.source))


def without(work: Work, formula: str) -> Work:
    return replace(work, kept_models=tuple(each for each in work.kept_models if each != formula))
