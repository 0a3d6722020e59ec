"""Whether a goal is met, and what to say when it is not."""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from linreg_core.errors import LinregError
from linreg_core.inference.tables import model_table
from linreg_core.language.formula import Formula
from linreg_core.lessons.format import Goal, Reach, Step
from linreg_core.lessons.quantities import quantity
from linreg_core.lines.line import Line, best_line, score, y_spread
from linreg_core.lines.typed_line import parse_line, parse_number
from linreg_core.model.fit import Fit, fit_model
from linreg_core.solvers.descent import Run
from linreg_core.workspace.edits import is_logged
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


def _same_model(session: Session, text: str) -> bool:
    wanted, has = Formula.parse(text, session.analysis.dataset), session.fit.frame.formula
    a, b = ((f.response, f.intercept, {frozenset(term) for term in f.terms}) for f in (wanted, has))
    return a == b


def unmet(reach: Reach, session: Session, run: Run | None) -> str | None:
    """The first field of `reach` that does not hold yet. `run` is the descent under way, if any."""
    work, look, fit, direct = session.work, session.look, session.fit, session.analysis.direct
    logged = [is_logged(node) for node in direct.axes] if direct else [False, False]
    finished = run is not None and work.step >= run.steps and work.line == run.line(run.steps)
    tests: dict[str, Callable[[Any], bool]] = {
        "model": lambda text: _same_model(session, text),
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


def _is_close(goal: Goal, typed: float, answer: float) -> bool:
    return abs(typed - answer) <= (goal.within or goal.tolerance * abs(answer)) + 1e-9 * abs(answer) + 1e-300


def judge_number(step: Step, text: str, fit: Fit, line: Line) -> str | None:
    """None if the answer is right, else what to tell the learner."""
    goal, expression = step.goal, step.goal.number or ""
    answer, plain = quantity(expression, fit, line), text.strip().removesuffix("%").strip()
    if fraction := re.fullmatch(r"([-−]?[0-9]{1,9}) ?/ ?([1-9][0-9]{0,8})", plain):
        plain = f"{parse_number(fraction[1]) / int(fraction[2]):.15e}"
    grouped = re.fullmatch(r"[-−+]?[1-9][0-9]{0,2}([, ][0-9]{3})+(\.[0-9]+)?", plain)
    # 1,234 may be either number, and a per cent sign may or may not scale it: any reading is accepted.
    readings = [parse_number(re.sub("[, ]", "", plain))] if grouped else []
    if not grouped or (plain.count(",") == 1 and "." not in plain):
        readings.append(parse_number(plain))
    readings += [value / 100 for value in readings if text.strip().endswith("%")]
    if any(_is_close(goal, value, answer) for value in readings):
        return None
    for wrong, feedback in _slips(step, answer, fit, line):
        if any(_is_close(goal, value, wrong) for value in readings):
            return feedback
    if abs(readings[-1] - answer) <= 0.08 * abs(answer):
        return "Close, but not close enough. Is it the right figure, and with enough digits?"
    return "Not yet."


def _slips(step: Step, answer: float, fit: Fit, line: Line) -> Iterator[tuple[float, str]]:
    expression = step.goal.number or ""
    yield from ((quantity(slip.number, fit, line), slip.say) for slip in step.slip if slip.number)
    if "residual" in expression or re.match(r"\s*y\(.*-", expression):
        yield (
            -answer,
            "Check the sign: a residual is observed minus fitted, so a point below the line has a negative one.",
        )
    yield -answer, "The size is right. Check the sign."
    for factor in (100, 0.01):
        yield answer * factor, "That is off by a factor of 100: is it a share or a percentage?"
    confusions = {
        "slope": ("intercept", "That is the intercept. The slope is the number that multiplies x."),
        "intercept": ("slope", "That is the slope. The intercept is the line's height at x = 0."),
        "r_squared": ("abs(r)", "That is the correlation r. Square it."),
        "r": ("r_squared", "That is R², the square of the correlation."),
        "sse": ("rmse", "That is the RMSE. SSE is the sum of the squares, with no mean and no root."),
        "rmse": ("sse", "That is the SSE. Divide it by n and take the root."),
    }
    if expression.strip() == "r_squared":
        yield model_table(fit)["adj_r_squared"], "That is the adjusted R². Give the plain one."
    with suppress(LinregError):
        if confusion := confusions.get(expression.strip()):
            yield quantity(confusion[0], fit, line), confusion[1]
        if fit.is_simple and not fit.frame.factors:
            frame = fit.frame
            swapped = fit_model(
                frame.dataset, replace(frame.specification, formula=f"{fit.names[1]} ~ {frame.response}")
            )
            yield (quantity(expression, swapped, best_line(swapped)), "That is the answer with x and y swapped.")


def judge_choice(step: Step, choice: int) -> str | None:
    if choice == step.goal.correct:
        return None
    return next((slip.say for slip in step.slip if slip.choice == choice), "Not that one.")


def judge_sentence(text: str) -> str | None:
    if len(text) > MAX_SENTENCE:
        raise LinregError(f"That is over {MAX_SENTENCE:,} characters.", "A sentence or two will do.")
    # Chinese and Japanese put no spaces between words.
    words = len(re.findall(r"[\u3040-\u9fff]{1,2}|\w+", text))
    return None if words >= MIN_SENTENCE_WORDS else "Write a whole sentence."
