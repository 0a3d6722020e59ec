"""Sentences on the kind of standard error in use, and on whether the residuals call for another."""

import math
from typing import NamedTuple

from linreg_core.inference.assumptions import Assumptions, is_serially_correlated
from linreg_core.model.fit import Fit
from linreg_core.model.specification import ErrorKind, StandardErrors
from linreg_core.support.numerals import number, p_equals
from linreg_core.support.text import plural


class Finding(NamedTuple):
    text: str
    remedy: ErrorKind | None = None  # if the errors in use do not allow for what was found


def name_errors(fit: Fit) -> str:
    errors = fit.frame.specification.errors
    if errors.kind == "cluster":
        return f"standard errors clustered by {errors.cluster} ({plural(fit.frame.cluster_count, 'cluster')})"
    if errors.kind == "hac":
        return f"Newey–West standard errors ({plural(fit.lags, 'lag')})"
    return "classical standard errors" if errors.is_classical else f"robust standard errors ({errors.kind.upper()})"


def errors_badge(errors: StandardErrors) -> str:
    """The kind in one word, or nothing for classical errors."""
    return {"classical": "", "cluster": "clustered", "hac": "HAC"}.get(errors.kind, errors.kind.upper())


def errors_note(fit: Fit) -> list[str]:
    """Nothing for classical errors, which are the default."""
    return [] if fit.frame.specification.errors.is_classical else [f"Using {name_errors(fit)}."]


def findings(fit: Fit, found: Assumptions) -> list[Finding]:
    kind, chance = fit.frame.specification.errors.kind, found.breusch_pagan["p_value"]
    lines, after = [], " after weighting" if fit.frame.weights else ""
    still = "still " if fit.frame.weights else ""
    if not math.isnan(chance):
        test = f"Breusch–Pagan {p_equals(chance)}"
        if chance >= 0.05:
            lines.append(Finding(f"{test}: no sign of uneven spread{after}."))
        elif kind == "classical":
            lines.append(Finding(f"{test}: the spread is {still}uneven.", "hc3"))
        else:
            lines.append(Finding(f"{test}: uneven spread, which these errors allow for."))
    if not math.isnan(found.durbin_watson):
        test = f"Durbin–Watson {number(found.durbin_watson, 3)}"
        pattern = f"nearby rows' errors {'are alike' if found.durbin_watson < 2 else 'alternate'}"
        if not is_serially_correlated(found.durbin_watson, fit.n):
            lines.append(Finding(f"{test}: no sign that nearby rows' errors are related."))
        else:
            lines.append(Finding(f"{test}: {pattern}.", None if kind in ("hac", "cluster") else "hac"))
    return lines
