"""The terms that can be put into a model or taken out of it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from linreg_core.errors import LinregError
from linreg_core.language.formula import Formula
from linreg_core.language.syntax import quote
from linreg_core.language.update import formula_text
from linreg_core.model.frame import Frame

MAX_UNUSED = 100


class Candidate(NamedTuple):
    term: tuple[str, ...]  # the labels of its variables
    is_in: bool

    @property
    def label(self) -> str:
        return ":".join(self.term)


def unused_columns(frame: Frame) -> list[str]:
    used = {*frame.formula.response.names, *frame.formula.predictor_columns}
    return [name for name in frame.dataset.variables if name not in used]


def checklist(frame: Frame, taken_out: Sequence[str] = ()) -> list[Candidate]:
    """The model's terms, those `taken_out` and the unused columns, in the file's order so that none moves."""
    formula, dataset = frame.formula, frame.dataset
    position = {name: at for at, name in enumerate(dataset.names)}
    formulas = [formula]
    for text in taken_out:
        with suppress(LinregError):  # it may since have become the response
            formulas.append(Formula.parse(f"{formula.response} ~ {text}", dataset))
    place = {quote(name): position[name] for name in unused_columns(frame)[:MAX_UNUSED]}
    terms = {frozenset([label]) for label in place} | {frozenset(term) for each in formulas for term in each.terms}
    place |= {label: position[node.names[0]] for each in formulas for label, node in each.variables.items()}
    ordered = [tuple(sorted(term, key=lambda label: (place[label], label))) for term in terms]
    ordered.sort(key=lambda term: (len(term), [place[label] for label in term], term))
    inside = set(map(frozenset, formula.terms))
    return [Candidate(term, frozenset(term) in inside) for term in ordered]


def toggled(formula: Formula, term: tuple[str, ...]) -> str:
    """The formula without the term if it has it, and otherwise with it."""
    others = [each for each in formula.terms if set(each) != set(term)]
    terms = others if len(others) < len(formula.terms) else [*others, term]
    if not (terms or formula.intercept):
        raise LinregError("Without it there is nothing to fit.")
    return formula_text(formula.response, terms, formula.intercept)
