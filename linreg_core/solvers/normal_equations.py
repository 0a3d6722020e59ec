"""Solves the normal equations as b = (XᵀX)⁻¹·Xᵀy. The explicit inverse is deliberate: it shows the loss of digits."""

import numpy as np

from linreg_core.lines.line import correct_digits
from linreg_core.solvers.answer import TRUSTED_DIGITS, Answer, Problem
from linreg_core.solvers.moments import augmented_blocks
from linreg_core.solvers.typeset import matrix, side_by_side
from linreg_core.support.numerals import number

TITLE = "Normal equations"


def solve(problem: Problem) -> Answer:
    fit = problem.fit
    xt = "XᵀW" if fit.frame.weights else "Xᵀ"
    with np.errstate(all="ignore"):
        weighted = (fit.frame.weighted(block, rows) for rows, block in augmented_blocks(fit))
        products = np.sum([block @ block.T for block in weighted], axis=0)
        gram, moment = products[:-1, :-1], products[:-1, -1]
        if not (np.isfinite(products[:-1]).all() and np.diag(gram).min() > 1e-300):
            return Answer(TITLE, None, [], "XᵀX squares the data, which takes it beyond the range of floating point.")
        working = side_by_side(
            *("X =", matrix(fit.design(slice(2)).T, 4, more_rows=fit.n > 2)),
            *(f" {xt}X =", matrix(gram), f" {xt}y =", matrix(moment)),
        )
        try:
            inverse = np.linalg.inv(gram)
        except np.linalg.LinAlgError:
            return Answer(
                TITLE, None, working, "Rounded to 16 digits XᵀX has no inverse: X's columns are nearly alike."
            )
        coefficients = inverse @ moment
        roots = np.sqrt(np.diag(gram))
        condition = float(np.linalg.cond(gram / roots / roots[:, None]))
    working += [
        f"b = ({xt}X)⁻¹·{xt}y",
        *side_by_side("  =", matrix(inverse, 5), matrix(moment), "=", matrix(coefficients, 7)),
    ]
    if not np.isfinite(coefficients).all():
        return Answer(TITLE, None, working, "The inverse of XᵀX is beyond the range of floating point.")
    line, note = tuple(coefficients.tolist()), ""
    if correct_digits(fit, line) < TRUSTED_DIGITS:
        size = number(condition, 2) if np.isfinite(condition) else "over 1e16"
        note = (
            f"XᵀX has the square of X's condition number, here {size}: each power of ten costs a digit."
            if condition > 1e3
            else "A coefficient is the small difference of large sums, so their rounding shows in it."
        )
    return Answer(TITLE, line, working, note, {"condition": condition})
