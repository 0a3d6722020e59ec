"""`linreg fit`."""

from argparse import Namespace

from linreg_core.inference.tables import check_level
from linreg_core.reports.records import fit_record, to_json
from linreg_core.reports.summary import Summary
from tui.cli.console import progress_bar
from tui.cli.fitting import fit_from


def run(arguments: Namespace) -> None:
    check_level(arguments.level)
    fit = fit_from(arguments)
    with progress_bar():
        summary = Summary.of(fit, arguments.level, arguments.test)
        output = to_json(fit_record(summary)) if arguments.json else summary.text(arguments.sequential)
    print(output)
