"""The library's road, and the reference: X = Q·R, then R·b = Qᵀy."""

from linreg_core.lines.line import best_line
from linreg_core.solvers.answer import REFERENCE, Answer, Problem
from linreg_core.solvers.typeset import beside, matrix


def solve(problem: Problem) -> Answer:
    fit = problem.fit
    effects = fit.working_triangle @ fit.working(fit.coefficients)
    working = [
        "X = Q·R, with Q's columns orthonormal and R triangular.",
        "Solve R·b = Qᵀy from the bottom up; XᵀX is never formed.",
        *beside(matrix(fit.triangle), "b =", matrix(effects), " so b =", matrix(fit.coefficients, 7)),
        "This is the fit behind every interval and test.",
    ]
    return Answer("QR", best_line(fit), working, state=REFERENCE)
