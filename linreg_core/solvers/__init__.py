"""Four independent methods for the least-squares line. Each module has `solve(problem) -> Answer`."""

from linreg_core.solvers import correlation, gradient_descent, normal_equations, qr
from linreg_core.solvers.answer import Answer, Problem

METHODS = {
    "correlation": correlation.solve,
    "normal_equations": normal_equations.solve,
    "gradient_descent": gradient_descent.solve,
    "qr": qr.solve,
}


def solve_all(problem: Problem) -> dict[str, Answer]:
    return {name: solve(problem) for name, solve in METHODS.items()}
