"""A fit in one sentence. It needs no distribution, and so no SciPy."""

from linreg_core.model.fit import Fit
from linreg_core.reports.original_units import plain
from linreg_core.reports.sentences import slope_in_words
from linreg_core.support.numerals import number


def _r_squared(fit: Fit, scale: int = 1) -> str:
    """Empty where there is none. It has enough digits not to round up to 1."""
    if not (fit.slope_count and fit.total_length):
        return ""
    share = fit.r_squared
    return number(share * scale, next((digits for digits in range(3, 12) if round(share, digits) < 1), 3))


def size_and_fit(fit: Fit, about_rows: str = "") -> str:
    """Such as "n = 32, R² = 0.753"."""
    return f"n = {fit.n:,}{about_rows}{f', R² = {share}' if (share := _r_squared(fit)) else ''}"


def headline(fit: Fit, index: int) -> str:
    """What one slope means, if it has a meaning of its own; else what the model explains."""
    y = plain(fit.frame.formula.response)
    if claim := slope_in_words(fit, index):
        return f"{claim} ({size_and_fit(fit)})."
    if percentage := _r_squared(fit, 100):
        about = "variation" if fit.has_intercept else "variation about zero"
        return f"The model accounts for {percentage}% of the {about} in {y} (n = {fit.n:,})."
    return f"The {'weighted ' if fit.frame.weights else ''}mean of {y} is {number(fit.mean_y, 4)} (n = {fit.n:,})."
