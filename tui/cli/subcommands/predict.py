"""`linreg predict`."""

from argparse import Namespace

import numpy as np

from linreg_core.data.source import Source
from linreg_core.errors import LinregError
from linreg_core.inference.inverse import invert
from linreg_core.inference.prediction import Intervals, Predictions, options_for_points, predict
from linreg_core.inference.tables import check_level, why_undefined
from linreg_core.inference.transforms import original_intervals, response_transform
from linreg_core.lines.typed_points import typed_points
from linreg_core.model.fit import Fit
from linreg_core.reports.inversion import caveats, inversion_records, inversion_sentences
from linreg_core.reports.r_style import r_format
from linreg_core.reports.records import prediction_records, to_json
from linreg_core.reports.table import aligned
from linreg_core.reports.weights import unknown_weight_note
from linreg_core.support.text import plural
from linreg_core.workspace.typed_target import typed_target
from tui.cli.console import note, progress_bar
from tui.cli.fitting import fit_from
from tui.framework.read_options import read_options


def run(arguments: Namespace) -> None:
    check_level(arguments.level)
    if not (arguments.at or arguments.new or arguments.invert):
        raise LinregError("Say where to predict.", "Use --at wt=3, --new FILE, or --invert Y.")
    if arguments.invert and (arguments.new or len(arguments.at) > 1):
        raise LinregError("--invert takes one --at at most, and no --new.", "--at gives the other predictors' values.")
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
        results = [invert(fit, typed_target(fit, y, "".join(arguments.at)), level) for y in arguments.invert]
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
        print("\n\n".join(_text(fit, found, original) for found, original in pairs))
    for line in {line for found in results for line in unknown_weight_note(fit.frame, found.intervals)}:
        note(line)
    if outside := sum(int(found.extrapolates.sum()) for found in results):
        note(f"Extrapolating at {plural(outside, 'point')}: the data says little so far from its own rows.")
    if undefined := sum(int(np.isnan(found.intervals.fit).sum()) for found in results):
        note(f"Undefined at {plural(undefined, 'point')}: a value is missing, or outside a transform's domain.")


def _text(fit: Fit, found: Predictions, original: Intervals | None) -> str:
    lines = _lines(found, found.intervals, Intervals._fields)
    if original is not None:
        title = f"In the original units of {response_transform(fit.frame).name}:"
        lines += ["", title, *_lines(found, original, ("median", *Intervals._fields[1:]))]
    return "\n".join(lines)


def _lines(found: Predictions, intervals: Intervals, names: tuple[str, ...]) -> list[str]:
    count, values = len(found.extrapolates), np.concatenate(intervals)
    cells = r_format(values.tolist(), 7)
    for at in np.flatnonzero(np.isinf(values)):
        cells[at] = "Inf" if values[at] > 0 else "-Inf"
    columns = [
        *([name, *map(column.cell, range(count))] for name, column in found.at.items()),
        *([name, *cells[at * count : (at + 1) * count]] for at, name in enumerate(names)),
        ["", *("extrapolates" if flag else "" for flag in found.extrapolates.tolist())],
    ]
    return aligned(list(zip(*columns, strict=True)), left=(len(columns) - 1,), gap=2)
