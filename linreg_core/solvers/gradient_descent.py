"""Minimises J = SSE/2n by gradient descent, and describes the run."""

from collections.abc import Sequence

from linreg_core.errors import LinregError
from linreg_core.solvers.answer import Answer, Problem
from linreg_core.solvers.descent import Run, descend
from linreg_core.support.numerals import number
from linreg_core.support.text import plural

TITLE = "Gradient descent"


def solve(problem: Problem) -> Answer:
    try:
        run = descend(problem.moments, problem.descent)
    except LinregError as error:
        return Answer(TITLE, None, [], str(error), {"converged": False, "steps": 0})
    shown = sorted({step for step in (0, 1, 2, run.steps) if step <= run.steps})
    count, sums = ("Σw", "XᵀWe") if problem.fit.frame.weights else ("n", "Xᵀe")
    working = [
        f"J = SSE/2{count}   b ← b − rate·∇J   ∇J = −{sums}/{count}",
        describe_rate(run),
        f"∇J at the start = {_listed(run.first_gradient.tolist(), 5)}",
        *(f"step {step:<{len(f'{run.steps:,}')},}  b = {_listed(run.line(step), 7)}" for step in shown),
    ]
    details: dict[str, object] = {
        "converged": run.outcome == "converged",
        "diverged": run.outcome == "diverged",
        "steps": run.steps,
        "rate": run.rate,
        "largest_stable_rate": run.largest_rate,
        "standardised": run.standardised,
    }
    line = None if run.outcome == "diverged" else run.line(run.steps)
    if run.outcome == "converged":
        working[-1] += ", converged"
        return Answer(TITLE, line, working, details=details)
    return Answer(TITLE, line, working, describe_outcome(run), details, run.outcome)


def describe_rate(run: Run) -> str:
    x = "standardised" if run.standardised else "raw"
    return f"rate {number(run.rate, 4)} on {x} x; largest stable rate {number(run.largest_rate, 3)}"


def describe_outcome(run: Run) -> str:
    steps = plural(run.steps, "step")
    if run.outcome == "diverged":
        limit = number(run.largest_rate, 3)
        return (
            f"Diverged, and stopped after {steps}: at a rate above {limit} each step overshoots by more than the last."
        )
    if run.outcome == "converged":
        return f"Converged in {steps}."
    remedy = "The valley is long and narrow: take more steps" + ("." if run.standardised else ", or standardise x.")
    return f"Not converged after {steps}. {remedy if run.steps > 100 else 'Take more steps.'}"


def _listed(values: Sequence[float], digits: int) -> str:
    return f"({', '.join(number(value, digits) for value in values[:4])}{', …' if len(values) > 4 else ''})"
