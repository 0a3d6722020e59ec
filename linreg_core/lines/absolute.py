"""Mean absolute error and the least absolute deviations (LAD) line, for comparison with least squares."""

import numpy as np

from linreg_core.lines.line import Line, best_line, residuals
from linreg_core.model.fit import Fit
from linreg_core.support.arrays import Floats
from linreg_core.support.progress import blocks

MAX_ROUNDS = 500


def mean_absolute_error(fit: Fit, line: Line) -> float:
    """Σw·|e| / Σw. Unlike SSE it has no sufficient statistics, so it takes a pass over the rows."""
    frame = fit.frame
    return sum(
        float(frame.times_weights(np.abs(residuals(fit, line, rows)) / frame.total_weight, rows).sum())
        for rows in blocks(fit.n, "Adding errors")
    )


def least_absolute_line(fit: Fit) -> Line:
    """By iteratively reweighted least squares, until the error stops falling in its ninth digit."""
    if fit.is_exact:
        return best_line(fit)
    typical = fit.residual_length / np.sqrt(fit.n)

    def block(rows: slice) -> tuple[Floats, Floats]:
        return fit.q_rows(rows), fit.weighted_residuals(rows) / typical

    kept = block(slice(None)) if fit.n * fit.rank <= 1e6 else None
    shift: Floats = np.zeros(fit.rank)
    least = np.inf
    for done in range(MAX_ROUNDS):
        gram, moment, error = np.zeros((fit.rank, fit.rank)), np.zeros(fit.rank), 0.0
        for rows in blocks(fit.n, f"Least absolute error, round {done + 1}"):
            q, e = (kept[0][:, rows], kept[1][rows]) if kept else block(rows)
            sizes = np.abs(e - shift @ q)
            weighted = fit.frame.weighted(q / np.maximum(sizes, 1e-9), rows)
            gram, moment, error = (
                gram + weighted @ q.T,
                moment + weighted @ e,
                error + fit.frame.weighted(sizes, rows).sum(),
            )
        if least - error < 1e-9 * error:
            break
        shift, least = np.linalg.lstsq(gram, moment, rcond=1e-15)[0], error
    return tuple((fit.coefficients + fit.whitener @ shift * typical).tolist())
