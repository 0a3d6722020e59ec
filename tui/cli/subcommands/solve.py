"""`linreg solve`."""

from argparse import Namespace

from linreg_core.inference.tables import why_aliased
from linreg_core.lines.typed_line import parse_line
from linreg_core.reports.methods import method_record, methods_text
from linreg_core.reports.records import to_json
from linreg_core.reports.weights import weights_field
from linreg_core.solvers import solve_all
from linreg_core.solvers.answer import Problem
from linreg_core.solvers.descent import Settings
from linreg_core.solvers.moments import Moments
from tui.cli.console import note, progress_bar
from tui.cli.fitting import fit_from


def run(arguments: Namespace) -> None:
    fit = fit_from(arguments)
    for column in fit.aliased:
        note(why_aliased(fit, column.name))
    start = parse_line(fit, arguments.start) if arguments.start else None
    settings = Settings(start, arguments.rate, arguments.steps, arguments.standardise)
    with progress_bar():
        answers = solve_all(Problem(fit, Moments.of(fit), settings))
    if arguments.json:
        methods = {name: method_record(fit, answer) for name, answer in answers.items()}
        print(to_json({"formula": fit.frame.formula.text, **weights_field(fit.frame), "n": fit.n, "methods": methods}))
    else:
        print(methods_text(fit, answers))
