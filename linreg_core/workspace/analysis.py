"""Turns a FitRequest into an Analysis: opens the data, fits the model, and caches recent results."""

import os
import zlib
from dataclasses import dataclass, replace
from functools import cached_property
from typing import IO

import numpy as np

from linreg_core.data import arrow
from linreg_core.data.column import Categories, Column
from linreg_core.data.dataset import Dataset
from linreg_core.data.files import read_at, size_of
from linreg_core.data.source import MAX_PIPED_BYTES, Source
from linreg_core.errors import LinregError
from linreg_core.inference.tables import why_aliased
from linreg_core.language.formula import Formula
from linreg_core.model.defaults import choose_formula, table_for
from linreg_core.model.fit import Fit, fit_model
from linreg_core.model.frame import Frame
from linreg_core.plotdata.projection import MAX_GROUP_LINES, ScatterProjection, direct_projection
from linreg_core.solvers.moments import Moments
from linreg_core.support.arrays import Floats, Rows
from linreg_core.support.text import shorten
from linreg_core.workspace.row_labels import label_columns
from linreg_core.workspace.state import FitRequest

MAX_CELLS_SHOWN = 500
MAX_CACHED_ROWS = 2_000_000  # the most rows, in total, of the cached analyses other than the latest


@dataclass(frozen=True, eq=False)
class Analysis:
    request: FitRequest
    fit: Fit
    labels: tuple[Column, ...]  # that name the rows, if any do
    direct: ScatterProjection | None
    modified: int = 0  # the file's modification time when it was read, in nanoseconds

    @property
    def dataset(self) -> Dataset:
        return self.fit.frame.dataset

    def label(self, data_row: int) -> str:
        """The row's name, if it has one."""
        if data_row >= self.fit.frame.rows_read:
            return "added"
        return " ".join(column.cell(data_row) for column in self.labels).strip()

    def row_title(self, data_row: int, longest_label: int = 26) -> str:
        """Such as “row 17 (Chrysler Imperial)”."""
        label = shorten(self.label(data_row), longest_label)
        return f"row {data_row + 1:,}{f' ({label})' if label else ''}"

    def label_ranks(self) -> Floats:
        """A key by which the model's rows sort by label, in any letter case."""
        import pyarrow.compute as pc

        labels = self.request.what_if.apply(self.labels[0])
        keys = (
            labels.numbers
            if labels.kind != "text"
            else arrow.to_floats(pc.rank(pc.utf8_lower(labels.words), tiebreaker="first"))
        )
        return np.asarray(keys[self.fit.frame.data_rows(slice(None))])

    def groups(self, name: str) -> Categories:
        return groups_for_colour(self.fit.frame, name)

    def cells(self, data_row: int) -> dict[str, str]:
        """The row's cell in each of the table's first columns, with any what-if change."""
        columns = self.dataset.columns(self.dataset.names[:MAX_CELLS_SHOWN])
        columns |= {name: column for name, column in self.fit.frame.columns.items() if name in columns}
        return {name: column.cell(data_row) if data_row < len(column) else "" for name, column in columns.items()}

    @cached_property
    def moments(self) -> Moments:
        return Moments.of(self.fit)

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint_of(self.fit.frame)


def groups_for_colour(frame: Frame, name: str) -> Categories:
    groups = frame.column(name).categories
    if len(groups.levels) > MAX_GROUP_LINES:
        raise LinregError(
            f"{name} has {len(groups.levels):,} different values, and colours can tell {MAX_GROUP_LINES} apart."
        )
    return groups


def fingerprint_of(frame: Frame, rows: Rows = slice(None)) -> str:
    """A checksum of the values that the model uses, so the same table in another file format has the same one."""
    checksum = 0
    for values in [*frame.numbers.values(), *(factor.codes for factor in frame.factors.values())]:
        # float32 for transformed variables, since log() may differ in its last digit between machines.
        plain = all(node.kind == "name" for node in frame.nodes.values())
        with np.errstate(over="ignore"):
            checksum = zlib.crc32(values[rows].astype("<f8" if plain else "<f4").data, checksum)
    if frame.weights:
        checksum = zlib.crc32(np.log(frame.weights.values[rows]).astype("<f4").data, checksum)
    return f"{len(frame.y[rows])}:{checksum:08x}"


class AnalysisCache:
    """Caches open datasets and recent analyses, so that undo and returning to a model are instant."""

    def __init__(self) -> None:
        self._datasets: dict[Source, Dataset] = {}
        self._modified: dict[Source, int] = {}
        self._analyses: dict[FitRequest, Analysis] = {}
        self._pipes: dict[str, IO[bytes]] = {}  # each pipe's spooled contents, by its path

    def dataset(self, source: Source) -> Dataset:
        if source not in self._datasets:
            if source.is_pipe and source.path not in self._pipes:
                self._pipes[source.path] = source.spooled()
            if os.path.isfile(source.path):
                self._modified[source] = os.stat(source.path).st_mtime_ns
            self._datasets[source] = source.open(self._pipe(source))
        return self._datasets[source]

    def source_for(self, source: Source, formula: str | None, x: str | None, y: str | None) -> Source:
        """The source, with another sheet selected if the model's columns are not on its current one."""
        if (table := table_for(self.dataset(source), formula, x, y)) is self.dataset(source):
            return source
        named = replace(source, options=replace(source.options, sheet=table.options.sheet))
        self._datasets[named], self._modified[named] = table, self._modified.get(source, 0)
        return named

    def _pipe(self, source: Source) -> IO[bytes] | None:
        return None if source.piped or os.path.isfile(source.path) else self._pipes.get(source.path)

    def reopenable(self, source: Source) -> Source:
        """The source as another run can open it: any pipe becomes standard input, with its data if that is small."""
        if (pipe := self._pipe(source)) is None:
            return source
        size = size_of(pipe)
        return replace(source, path="-", piped=read_at(pipe, 0, size) if size <= MAX_PIPED_BYTES else b"")

    def count_rows(self, request: FitRequest) -> int:
        """The number of rows in the data as read. It loads only columns that the analysis will need."""
        dataset = self.dataset(request.source)
        names = Formula.parse(request.formula or choose_formula(dataset), dataset).columns
        return len(dataset.columns([*names, *label_columns(dataset)])[names[0]])

    def forget(self, source: Source) -> None:
        """Evicts a file from the cache, so that it is read again when next opened."""
        if os.path.isfile(source.path):
            self._datasets.pop(source, None)
            self._analyses = {key: analysis for key, analysis in self._analyses.items() if key.source != source}

    def known(self, request: FitRequest) -> Analysis | None:
        return self._analyses.get(request)

    def analyse(self, request: FitRequest) -> Analysis:
        if known := self.known(request):
            return known
        dataset = self.dataset(request.source)
        naming = label_columns(dataset)
        fit = fit_model(dataset, request, also=naming)
        request = replace(request, formula=fit.frame.specification.formula, errors=fit.frame.specification.errors)
        if fit.aliased and not fit.slope_count:
            raise LinregError(why_aliased(fit, fit.aliased[0].name))
        labels = tuple(dataset.columns(naming).values())
        _ = fit.frame.never_negative  # it may take a pass over the rows, so it is not left to a key press
        analysis = Analysis(request, fit, labels, direct_projection(fit), self._modified.get(request.source, 0))
        older = list(self._analyses.items())[-7:]
        self._analyses = {key: a for key, a in older if a.fit.n * len(older) <= MAX_CACHED_ROWS} | {request: analysis}
        # A file can be read again if undo leads back to it; a pipe cannot.
        in_use = {each.source for each in self._analyses}
        self._datasets = {s: d for s, d in list(self._datasets.items()) if s in in_use or not os.path.isfile(s.path)}
        return analysis
