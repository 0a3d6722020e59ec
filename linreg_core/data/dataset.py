"""A table whose columns are read only when they are asked for."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from threading import Lock

from linreg_core.data.column import Column
from linreg_core.data.options import ReadOptions
from linreg_core.data.population import Population
from linreg_core.errors import LinregError, suggest
from linreg_core.text import clean, shorten

MAX_ROWS = 50_000_000
MAX_COLUMNS = 20_000
PREVIEW_ROWS = 20_000

Loader = Callable[[list[str]], list[Column]]


@dataclass(eq=False)
class Dataset:
    name: str
    names: list[str]
    load: Loader
    load_top: Loader | None = None  # the first rows only; None where the table is small enough to read whole
    how_read: str = ""
    options: ReadOptions = field(default_factory=ReadOptions)  # those given, and those that the file decided
    untidy: bool = False  # whether reading it took a choice that the user should hear of
    row_names: str | None = None
    units: Mapping[str, str] = field(default_factory=dict)
    aliases: Mapping[str, str] = field(default_factory=dict)  # names from other header rows
    sheets: Sequence[str] = ()  # the tables that the same file holds
    total_labels: Sequence[str] | None = None  # the columns that may mark totals; None where none are looked for
    origin: str = ""
    default_formula: str = ""
    population: Population | None = None  # where the truth behind the data is known
    _columns: dict[str, Column] = field(default_factory=dict)
    _tops: dict[str, Column] = field(default_factory=dict)
    _lock: Lock = field(default_factory=Lock)

    def resolve(self, typed: str) -> str:
        """The column that a typed name means, forgiving letter case and a unit in brackets."""
        name = clean(typed)
        if name in self.names:
            return name
        known = {**self.aliases, **{column: column for column in self.names}}
        for simplify in (str.casefold, _letters, _without_unit):
            wanted = simplify(name)
            found = {column for alias, column in known.items() if wanted and simplify(alias) == wanted}
            if len(found) == 1:
                return found.pop()
        hint = suggest(name, self.names, "columns")
        hint += " No header was found; --skip N says how many lines are above it." * ("no header" in self.how_read)
        hint += " It was read as GB18030; if the names look wrong, see --encoding." * ("GB18030" in self.how_read)
        hint += " --sheet chooses another of the file's tables." * (len(self.sheets) > 1)
        raise LinregError(f"{self.name} has no column “{shorten(name)}”.", hint)

    def resolve_name_or_position(self, typed: str) -> str:
        if typed in self.names or not re.fullmatch("[0-9]{1,9}", typed):
            return self.resolve(typed)
        if not 1 <= int(typed) <= len(self.names):
            raise LinregError(f"{self.name} has no column {typed}.", f"They run from 1 to {len(self.names)}.")
        return self.names[int(typed) - 1]

    def columns(self, names: Iterable[str]) -> dict[str, Column]:
        with self._lock:
            columns = _cached(self._columns, list(names), self.load)
            if len({len(column) for column in self._columns.values()}) > 1:
                raise LinregError(f"{self.name} changed while it was open.", "Open it again.")
        return columns

    def top(self, names: Iterable[str]) -> dict[str, Column]:
        """The first rows of these columns, which is quick whatever the size of the file."""
        return _cached(self._tops, list(names), self.load_top) if self.load_top else self.columns(names)

    @property
    def variables(self) -> list[str]:
        """Every column but the row names."""
        return [name for name in self.names if name != self.row_names]

    def titled(self, name: str) -> str:
        return f"{name} ({self.units[name]})" if self.units.get(name) else name


def _cached(cache: dict[str, Column], names: list[str], load: Loader) -> dict[str, Column]:
    if absent := [name for name in dict.fromkeys(names) if name not in cache]:
        cache.update(zip(absent, load(absent), strict=True))
    return {name: cache[name] for name in names}


def _letters(name: str) -> str:
    return re.sub(r"[\s._*]+", "", name.casefold())


def _without_unit(name: str) -> str:
    return _letters(re.sub(r"[(\[][^()\[\]]*[)\]]$", "", name))


def unique_names(cells: Sequence[object]) -> list[str]:
    """Clean names, with V3 for a third column that has none, and x.1 for a second x, as in R."""
    if len(cells) > MAX_COLUMNS:
        raise LinregError(f"The table has {len(cells):,} columns, and the limit is {MAX_COLUMNS:,}.")
    wanted = [clean(str(cell)[:1000]).replace("`", "'") or f"V{at + 1}" for at, cell in enumerate(cells)]
    taken, copies, names = set(wanted), dict.fromkeys(wanted, -1), []
    for name in wanted:
        copies[name] += 1
        while copies[name] and f"{name}.{copies[name]}" in taken:
            copies[name] += 1
        names.append(f"{name}.{copies[name]}" if copies[name] else name)
    return names


def check_row_count(count: int) -> None:
    if count > MAX_ROWS:
        raise LinregError(f"The table has over {MAX_ROWS:,} rows, which is the limit.")


def from_columns(name: str, columns: Mapping[str, Column]) -> Dataset:
    return Dataset(name, list(columns), lambda names: [columns[each] for each in names])


def from_population(population: Population) -> Dataset:
    dataset = from_columns("your sample", population.draw())
    dataset.origin = "Drawn at random from a population with normal errors"
    dataset.default_formula = f"`{population.y}` ~ `{population.x}`"
    dataset.population = population
    return dataset
