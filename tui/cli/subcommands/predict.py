"""`linreg predict`."""

from argparse import Namespace

import numpy as np

from linreg_core.data.source import Source
from linreg_core.errors import LinregError
from linreg_core.inference.inverse import invert
from linreg_core.inference.prediction import options_for_points, predict
from linreg_core.inference.tables import check_level, why_undefined
from linreg_core.inference.transforms import original_intervals
from linreg_core.lines.typed_points import typed_points
from linreg_core.model.fit import Fit
from linreg_core.reports.inversion import caveats, inversion_records, inversion_sentences
from linreg_core.reports.predictions import prediction_lines
from linreg_core.reports.records import prediction_records, to_json
from linreg_core.reports.weights import unknown_weight_note
from linreg_core.support.text import plural
from linreg_core.workspace.typed_target import typed_targets
from tui.cli.console import note, progress_bar
from tui.cli.fitting import fit_from
from tui.framework.read_options import read_options


def run(arguments: Namespace) -> None:
    check_level(arguments.level)
    if not (arguments.at or arguments.new or arguments.invert):
        raise LinregError("Say where to predict.", "Use --at wt=3, --new FILE, or --invert Y.")
    if arguments.invert and arguments.new:
        raise LinregError("--invert takes no --new.", "--at gives the other predictors' values.")
    fit = fit_from(arguments)
    if arguments.invert:
        _invert(fit, arguments)
    else:
        _predict(fit, arguments)
    for reason in why_undefined(fit):
        note(reason)


def _invert(fit: Fit, arguments: Namespace) -> None:
    level = arguments.level
    with progress_bar():
        results = [invert(fit, each, level) for each in typed_targets(fit, arguments.invert, arguments.at)]
    if not arguments.json:
        print("\n".join(line for found in results for line in inversion_sentences(fit, found, level)))
        return
    print(to_json([record for found in results for record in inversion_records(found)]))
    for found in results:
        for line in caveats(found, level) if found.estimates else inversion_sentences(fit, found, level):
            note(line)


def _predict(fit: Fit, arguments: Namespace) -> None:
    tables = [typed_points(fit, arguments.at)] if arguments.at else []
    if arguments.new:
        tables.append(Source.named(arguments.new, options_for_points(fit, read_options(arguments))).open())
    with progress_bar():
        results = [predict(fit, table, arguments.level) for table in tables]
    pairs = [(found, original_intervals(fit.frame, found.intervals)) for found in results]
    if arguments.json:
        print(to_json([record for found, original in pairs for record in prediction_records(found, original)]))
    else:
        print("\n\n".join("\n".join(prediction_lines(fit, found)) for found in results))
    for line in {line for found in results for line in unknown_weight_note(fit.frame, found.intervals)}:
        note(line)
    if outside := sum(int(found.extrapolates.sum()) for found in results):
        note(f"Extrapolating at {plural(outside, 'point')}: the data says little so far from its own rows.")
    if undefined := sum(int(np.isnan(found.intervals.fit).sum()) for found in results):
        note(f"Undefined at {plural(undefined, 'point')}: a value is missing, or outside a transform's domain.")
