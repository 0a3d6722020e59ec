"""Results in plain words."""

import math

from linreg_core.data.dataset import Dataset
from linreg_core.inference.prediction import Predictions
from linreg_core.inference.tables import CoefficientRow
from linreg_core.lines.line import Line
from linreg_core.model.fit import Fit
from linreg_core.model.frame import Frame
from linreg_core.support.numerals import decimals_for, fixed, number
from linreg_core.support.text import plural


def equation(fit: Fit, line: Line, digits: int = 7) -> str:
    text = ""
    for index, (value, name) in enumerate(zip(line[:20], fit.names, strict=False)):
        term = "" if index < fit.has_intercept else f"·{name.replace('`', '')}"
        text += (
            f" {'−' if value < 0 else '+'} {number(abs(value), digits)}" if index else number(value, digits)
        ) + term
    return f"{fit.frame.response.replace('`', '')} = {text}{' + …' if len(line) > 20 else ''}"


def level_name(level: float) -> str:
    return f"{100 * level:.6g}%"


def meaning(fit: Fit, index: int, row: CoefficientRow, level: float) -> str:
    """Interprets a coefficient and its confidence interval, as association and never as cause."""
    frame, regressor = fit.frame, fit.regressors[index]
    y, unit = frame.response.replace("`", ""), _unit(frame.dataset, frame.response)
    change = f"{number(abs(row['estimate']), 4)}{unit} {'lower' if row['estimate'] < 0 else 'higher'}"
    own = {
        name for label in regressor.numeric + tuple(v for v, _ in regressor.levels) for name in frame.nodes[label].names
    }
    shares_columns = any(
        ":".join(term) != regressor.term and own & {name for label in term for name in frame.nodes[label].names}
        for term in frame.formula.terms
    )
    others = ", with the other terms held fixed" if len(frame.formula.terms) > 1 else ""
    if index < fit.has_intercept:
        claim = f"The mean of {y} is {number(row['estimate'], 4)}{unit}."
    elif shares_columns or len(regressor.numeric) + len(regressor.levels) > 1:
        claim = (
            f"The coefficient of {regressor.name} is {number(row['estimate'], 4)}. It works together with other "
            "terms or columns, so it is not one slope for all rows: read it from the plot or from predictions."
        )
    elif regressor.levels:
        label, code = regressor.levels[0]
        levels = frame.factors[label].levels
        has_baseline = sum(other.term == label for other in fit.all_regressors) < len(levels)
        claim = (
            f"Where {label} is {levels[code]}, {y} is on average {change} than where it is {levels[0]}{others}."
            if has_baseline
            else f"Where {label} is {levels[code]}, the line's own intercept is {number(row['estimate'], 4)}{unit}."
        )
    else:
        claim = _slope_claim(frame, regressor.name, row["estimate"], change) + f"{others}."
    if not row["std_error"] > 0:
        return claim
    zero = (
        "includes zero, so the data do not settle its sign"
        if row["conf_low"] <= 0 <= row["conf_high"]
        else "excludes zero"
    )
    return (
        f"{claim} The data are consistent with a true value from {number(row['conf_low'], 4)} to "
        f"{number(row['conf_high'], 4)} ({level_name(level)} confidence), which {zero}."
    )


def _slope_claim(frame: Frame, x: str, slope: float, change: str) -> str:
    predictor, response = frame.nodes[x], frame.formula.response
    if predictor.kind == response.kind == "call" and predictor.value == response.value and "log" in response.value:
        share = 100 * math.expm1(min(slope, 1e4) * math.log(1.01))
        return (
            f"Where {predictor.children[0]} is 1% higher, {response.children[0]} is typically "
            f"{number(abs(share), 3)}% {'lower' if share < 0 else 'higher'} (slope {number(slope, 4)})"
        )
    unit = frame.dataset.unit_of(predictor.value) if predictor.kind == "name" else ""
    step = "one day later" if frame.is_date(predictor) else f"one unit{f' ({unit})' if unit else ''} higher"
    return f"Where {x} is {step}, {frame.response} is on average {change}".replace("`", "")


def _unit(dataset: Dataset, label: str) -> str:
    unit = dataset.unit_of(label.strip("`"))
    if not unit:
        return ""
    return f" × {unit}" if unit[0].isdigit() else f" {unit}"


def prediction(fit: Fit, predictions: Predictions, level: float) -> str:
    values = [float(each[0]) for each in predictions.intervals]
    decimals = decimals_for(values[-1] - values[-2], 4)
    centre, *ends = (fixed(value, decimals, 12) for value in values)
    at = ", ".join(f"{name} = {column.cell(0)}" for name, column in predictions.at.items())
    return (
        f"{f'At {at}, ' if at else ''}{fit.frame.response} = {centre}; "
        f"{level_name(level)} mean {ends[0]} to {ends[1]}, "
        f"new case {ends[2]} to {ends[3]}{'. This extrapolates' if predictions.extrapolates[0] else ''}."
    )


def reading_notes(frame: Frame) -> list[str]:
    """Notes on how the file was read, and on the rows filtered out or dropped."""
    dataset = frame.dataset
    cells = [column.note for column in frame.columns.values() if column.note]
    notes = (
        [f"Read {dataset.name}: {'; '.join(filter(None, [dataset.how_read, *cells]))}."]
        if dataset.untidy or cells
        else []
    )
    if frame.where:
        notes.append(f"{plural(frame.filtered_out, 'row')} filtered out.")
    if frame.dropped:
        notes.append(f"{frame.describe_dropped()}.")
    return notes
