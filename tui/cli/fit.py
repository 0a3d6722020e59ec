"""`linreg fit`."""

from argparse import Namespace

from linreg_core.model.inference import check_level
from linreg_core.reports.records import fit_record, to_json
from linreg_core.reports.summary import Summary
from tui.cli.question import fit_from
from tui.cli.terminal import progress_bar


def run(arguments: Namespace) -> None:
    check_level(arguments.level)
    fit = fit_from(arguments)
    with progress_bar():
        summary = Summary.of(fit, arguments.level)
    print(to_json(fit_record(summary)) if arguments.json else summary.text())
