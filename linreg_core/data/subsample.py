"""A random part of a table, so that each learner has rows of their own."""

from dataclasses import dataclass, replace

import numpy as np

from linreg_core.data.cleaning.totals import case_rows
from linreg_core.data.column import Column
from linreg_core.data.dataset import Dataset
from linreg_core.errors import LinregError
from linreg_core.support.arrays import Ints


@dataclass(frozen=True)
class Subsample:
    n: int
    seed: int
    keep: tuple[int, ...] = ()  # the numbers of rows that every subsample has, counting from 1

    def of(self, whole: Dataset) -> Dataset:
        rows = self._rows(whole)

        def part(column: Column) -> Column:
            at = None if column.problem_rows is None else np.flatnonzero(np.isin(rows, column.problem_rows))
            return replace(column.on_rows(rows), problem=column.problem, problem_rows=at)

        return Dataset(
            whole.name,
            whole.names,
            lambda names: list(map(part, whole.columns(names).values())),
            how_read=whole.how_read,
            options=replace(whole.options, keep_subtotals=True, drop_subtotals=False),  # none is drawn
            row_names=whole.row_names,
            units=whole.units,
            aliases=whole.aliases,
            origin=f"Your own {self.n} rows, drawn at random. {whole.origin}".strip(),
            default_formula=whole.default_formula,
            kept_rows={number: int(np.searchsorted(rows, number - 1)) + 1 for number in self.keep},
        )

    def _rows(self, whole: Dataset) -> Ints:
        is_case = case_rows(whole)
        if absent := [number for number in self.keep if not (0 < number <= len(is_case) and is_case[number - 1])]:
            raise LinregError(f"{whole.name} has no row {absent[0]} to keep.")
        kept = np.unique(np.array(self.keep, np.int64)) - 1
        if not len(kept) < self.n < (count := np.count_nonzero(is_case)):
            raise LinregError(f"{whole.name} has {count:,} rows, and a subsample must have fewer.")
        is_case[kept] = False
        # RandomState's stream is frozen, so a stored seed gives the same rows under any later NumPy.
        drawn = np.random.RandomState(self.seed % 2**32).permutation(np.flatnonzero(is_case))
        return np.sort(np.concatenate([kept, drawn[: self.n - len(kept)]]))
