"""Solves R·b = Qᵀy, where X = Q·R. This is the model's own fit, and the reference for the other methods."""

from linreg_core.lines.line import best_line
from linreg_core.solvers.answer import REFERENCE, Answer, Problem
from linreg_core.solvers.typeset import matrix, side_by_side


def solve(problem: Problem) -> Answer:
    fit = problem.fit
    effects = fit.working_triangle @ fit.working(fit.coefficients)
    working = [
        *(["Each row of X and y is first multiplied by √w."] if fit.frame.weights else []),
        "X = Q·R, with Q's columns orthonormal and R triangular.",
        "Solve R·b = Qᵀy from the bottom up; XᵀX is never formed.",
        *side_by_side(matrix(fit.triangle), "b =", matrix(effects), " so b =", matrix(fit.coefficients, 7)),
        "This is the fit behind every interval and test.",
    ]
    return Answer("QR", best_line(fit), working, state=REFERENCE)
