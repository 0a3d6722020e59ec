"""`linreg predict`."""

from argparse import Namespace

import numpy as np

from linreg_core.data.source import Source
from linreg_core.errors import LinregError
from linreg_core.inference.prediction import Intervals, Predictions, options_for_points, predict
from linreg_core.inference.tables import check_level, why_undefined
from linreg_core.lines.typed_points import typed_points
from linreg_core.reports.r_style import r_format
from linreg_core.reports.records import prediction_records, to_json
from linreg_core.reports.table import aligned
from linreg_core.support.text import plural
from tui.cli.console import note, progress_bar
from tui.cli.fitting import fit_from
from tui.framework.read_options import read_options


def run(arguments: Namespace) -> None:
    check_level(arguments.level)
    if not (arguments.at or arguments.new):
        raise LinregError("Say where to predict.", "Use --at wt=3, or --new FILE.")
    fit = fit_from(arguments)
    tables = [typed_points(fit, arguments.at)] if arguments.at else []
    if arguments.new:
        tables.append(Source.named(arguments.new, options_for_points(fit, read_options(arguments))).open())
    with progress_bar():
        results = [predict(fit, table, arguments.level) for table in tables]
    if arguments.json:
        print(to_json([record for found in results for record in prediction_records(found)]))
    else:
        print("\n\n".join("\n".join(_lines(found)) for found in results))
    if outside := sum(int(found.extrapolates.sum()) for found in results):
        note(f"Extrapolating at {plural(outside, 'point')}: the data says little so far from its own rows.")
    if undefined := sum(int(np.isnan(found.intervals.fit).sum()) for found in results):
        note(f"Undefined at {plural(undefined, 'point')}: a value is missing, or outside a transform's domain.")
    for reason in why_undefined(fit):
        note(reason)


def _lines(found: Predictions) -> list[str]:
    count = len(found.extrapolates)
    cells = r_format(np.concatenate(found.intervals).tolist(), 7)
    columns = [
        *([name, *map(column.cell, range(count))] for name, column in found.at.items()),
        *([name, *cells[at * count : (at + 1) * count]] for at, name in enumerate(Intervals._fields)),
        ["", *("extrapolates" if flag else "" for flag in found.extrapolates.tolist())],
    ]
    return aligned(list(zip(*columns, strict=True)), left=(len(columns) - 1,), gap=2)
