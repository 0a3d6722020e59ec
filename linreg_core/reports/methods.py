"""The four solvers' results, as records and as a comparison table."""

import math
from typing import Any

from linreg_core.inference.tables import square
from linreg_core.lines.line import correct_digits, score
from linreg_core.model.fit import Fit
from linreg_core.reports.table import aligned
from linreg_core.reports.weights import weighted_by
from linreg_core.solvers.answer import REFERENCE, Answer
from linreg_core.support.numerals import UNDEFINED, decimals_for, fixed, number, squared
from linreg_core.support.text import shorten


def method_record(fit: Fit, answer: Answer) -> dict[str, Any]:
    line = answer.line or (math.nan,) * fit.rank
    return {
        "intercept": line[0] if fit.has_intercept else math.nan,
        "slope": line[fit.has_intercept] if fit.slope_count else math.nan,
        "sse": square(score(fit, line).length),
        "digits": correct_digits(fit, line) if answer.line else math.nan,
        "coefficients": dict(zip(fit.names, line, strict=True)),
        **answer.details,
        "note": answer.note or None,
    }


def comparison(fit: Fit, answers: dict[str, Answer], shown: list[int]) -> list[str]:
    """A header, then a line for each method, with the coefficients in `shown`."""
    names = ["intercept", "slope"] if fit.is_simple else [shorten(name, 14) for name in fit.names]
    rows = [["method", *(names[index] for index in shown), "SSE", "digits", ""]]
    for answer in answers.values():
        if answer.line is None:
            rows.append([answer.title, *[UNDEFINED] * (len(shown) + 2), answer.state or "does not apply"])
            continue
        digits = "" if answer.state == REFERENCE else str(min(math.floor(correct_digits(fit, answer.line)), 15))
        state = answer.state or ("loses digits" if answer.note else "")
        sse = fixed(
            squared(score(fit, answer.line).length), decimals_for(fit.residual_length * fit.residual_length, 7), 11
        )
        rows.append([answer.title, *(number(answer.line[index], 7) for index in shown), sse, digits, state])
    return aligned(rows, left=(0, len(shown) + 3), gap=2)


def methods_text(fit: Fit, answers: dict[str, Answer]) -> str:
    sections = [[f"{fit.frame.formula.text} on {fit.frame.dataset.name}, {fit.n:,} rows{weighted_by(fit.frame)}"]]
    for position, answer in enumerate(answers.values(), start=1):
        sections.append(
            [f"{position}. {answer.title}", *(f"   {line}" for line in [*answer.working, answer.note] if line)]
        )
    sections.append(comparison(fit, answers, list(range(fit.rank))))
    return "\n\n".join("\n".join(lines) for lines in sections)
