"""The data, model and rows that a step starts from: what all earlier set-ups and goals leave."""

from dataclasses import dataclass, field, replace

from msgspec import structs

from linreg_core.inference.comparison import written_out
from linreg_core.lessons.format import Change, Reach, Row, Setup
from linreg_core.lessons.reading import LessonFile
from linreg_core.lessons.values.calls import index_of
from linreg_core.lessons.values.quantities import quantity, row_number_error
from linreg_core.model.specification import StandardErrors, WhatIf
from linreg_core.workspace import edits
from linreg_core.workspace.analysis import Analysis, AnalysisCache
from linreg_core.workspace.state import FitRequest


@dataclass(frozen=True, eq=False)
class Stage:
    analysis: Analysis
    reach: Reach  # the step's goal, with its rows as numbers
    known: dict[str, float | str] = field(default_factory=dict)  # values, by their expression

    @classmethod
    def of(cls, file: LessonFile, seed: int, position: int, analyses: AnalysisCache) -> "Stage":
        analysis = analysis_at(file, seed, position, analyses)
        reach = file.lesson.step[position].goal.reach or Reach()
        if reach.aside:
            rows: list[Row] = [row + 1 for row in _set_aside(reach.aside, analysis.request, analyses)]
            reach = structs.replace(reach, aside=rows)
        return cls(analysis, reach)


def analysis_at(file: LessonFile, seed: int, position: int, analyses: AnalysisCache) -> Analysis:
    request = FitRequest(file.source(seed, position), formula=file.lesson.data_at(position).model)
    for change in file.lesson.changes_on_data(position):
        request = _changed(request, change, analyses)
    return analyses.analyse(request)


def _changed(request: FitRequest, change: Change, analyses: AnalysisCache) -> FitRequest:
    if change.model is not None:
        request = replace(request, formula=change.model)
    if change.terms_in or change.terms_out:
        before = analyses.analyse(request)
        request = replace(request, formula=written_out(before.dataset, before.fit.frame.formula, [change.update])[-1])
    if change.weights is not None:
        request = replace(request, weights=change.weights)
    if change.sets_errors:
        request = replace(request, errors=StandardErrors.of(change.se, change.cluster, change.lags))
    if isinstance(change, Setup) and change.where is not None:
        request = replace(request, where=change.where)
    if change.aside is not None:
        request = replace(request, what_if=WhatIf(_set_aside(change.aside, request, analyses)))
    if isinstance(change, Reach) and change.log and (direct := (before := analyses.analyse(request)).direct):
        x, y = direct.axes
        request = edits.with_axes(before, edits.logged(x, change.log != "y"), edits.logged(y, change.log != "x"))
    return request


def _set_aside(rows: list[Row], request: FitRequest, analyses: AnalysisCache) -> tuple[int, ...]:
    """A row is found on the model with no row set aside."""
    whole = replace(request, what_if=WhatIf())
    # A number past the end does nothing, as in a version 1 lesson. `lesson check` reports it.
    is_given = not request.source.subsample
    found = {row - 1 if is_given and isinstance(row, int) else data_row(row, whole, analyses) for row in rows}
    return tuple(sorted(found))


def data_row(row: Row, request: FitRequest, analyses: AnalysisCache) -> int:
    if isinstance(row, str) and not row.strip().isdecimal():
        fit = analyses.analyse(request).fit
        return index_of(quantity(row, fit), fit.frame.total, "row")
    if request.source.subsample:
        raise row_number_error(row)
    return index_of(float(row), analyses.count_rows(request), "row")
