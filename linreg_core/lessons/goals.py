"""Whether a goal is met."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from linreg_core.errors import LinregError
from linreg_core.language.formula import Formula
from linreg_core.language.parser import parse
from linreg_core.lessons.format import Goal, Reach
from linreg_core.lines.line import Line, best_line, score, y_spread
from linreg_core.lines.typed_line import parse_line
from linreg_core.model.fit import Fit
from linreg_core.solvers.descent import Run
from linreg_core.workspace.edits import is_logged
from linreg_core.workspace.kept_models import same_model, term_set
from linreg_core.workspace.session import Session

MIN_SENTENCE_WORDS = 3
MAX_SENTENCE = 1000


def share_above_least(fit: Fit, line: Line) -> float:
    """SSE / least SSE − 1. Where the fit is perfect, the excess as a share of the flat line's SSE."""
    ratio = score(fit, line).excess / (fit.residual_length or fit.total_length or 1.0)
    return ratio * ratio


def _same_line(fit: Fit, a: Line, b: Line) -> bool:
    scales = (y_spread(fit) / fit.spreads).tolist()
    return all(math.isclose(x, y, abs_tol=1e-6 * scale) for x, y, scale in zip(a, b, scales, strict=True))


def formula_of(session: Session, text: str) -> Formula:
    return Formula.parse(text, session.analysis.dataset)


def is_kept(session: Session, text: str) -> bool:
    return any(same_model(formula_of(session, text), formula_of(session, kept)) for kept in session.work.kept_models)


def _has_term(session: Session, term: str) -> bool:
    formula = session.fit.frame.formula
    return term_set(formula_of(session, f"{formula.response} ~ {term}")) <= term_set(formula)


def _same_weights(a: str, b: str) -> bool:
    return parse(a.strip() or "1") == parse(b.strip() or "1")


def unmet(reach: Reach, session: Session, run: Run | None) -> str | None:
    """The first field of `reach` that does not hold yet. `run` is the descent under way, if any."""
    work, look, fit, direct = session.work, session.look, session.fit, session.analysis.direct
    logged = [is_logged(node) for node in direct.axes] if direct else [False, False]
    errors = work.question.errors
    finished = run is not None and work.step >= run.steps and work.line == run.line(run.steps)
    tests: dict[str, Callable[[Any], bool]] = {
        "model": lambda text: same_model(formula_of(session, text), fit.frame.formula),
        "terms_in": lambda terms: all(_has_term(session, term) for term in terms),
        "terms_out": lambda terms: not any(_has_term(session, term) for term in terms),
        "weights": lambda text: _same_weights(text, work.question.weights),
        "se": lambda kind: errors.kind == kind.lower(),
        "cluster": lambda name: errors.cluster == session.analysis.dataset.resolve(name),
        "lags": lambda lags: errors.lags == lags,
        "kept": lambda formulas: all(is_kept(session, text) for text in formulas),
        "log": lambda axes: logged == [axes != "y", axes != "x"],
        "aside": lambda rows: set(work.question.what_if.aside) == {row - 1 for row in rows},
        "colour_by": lambda name: look.colour_by == session.analysis.dataset.resolve(name),
        "line": lambda text: _same_line(fit, work.line, parse_line(fit, text)),
        "pinned": lambda text: any(_same_line(fit, pin.line, parse_line(fit, text)) for pin in work.pins),
        "pins": lambda count: len(work.pins) >= count,
        "snapped": lambda wanted: (work.revealed and work.line == best_line(fit)) == wanted,
        "residuals": lambda style: look.residuals == style,
        "pivot": lambda pivot: look.about_mean == (pivot == "mean"),
        "bands": lambda wanted: look.bands == wanted,
        "descent": lambda outcome: finished and run is not None and run.outcome == outcome,
        "sampling": lambda method: look.sampling == method,
        "draws": lambda count: look.draws >= count,
        "view": lambda view: look.view == view,
    }
    for name, holds in tests.items():
        with suppress(LinregError):  # a line typed for the step's model means nothing under another
            if getattr(reach, name) is None or holds(getattr(reach, name)):
                continue
        return name
    return None


def is_about_the_line(goal: Goal) -> bool:
    """Whether moving the line undoes it."""
    return bool(goal.sse_within or (goal.reach and not goal.reach.descent and (goal.reach.line or goal.reach.snapped)))


def is_sentence(text: str) -> bool:
    # Chinese and Japanese put no spaces between words.
    return len(re.findall(r"[\u3040-\u9fff]{1,2}|\w+", text[:MAX_SENTENCE])) >= MIN_SENTENCE_WORDS
