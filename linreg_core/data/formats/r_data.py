"""R's rds and rda. Each column is converted alone, so one that only R can read spoils no other."""

import warnings
from collections.abc import Mapping
from dataclasses import replace
from typing import IO, Any

import numpy as np
import pandas as pd
from rdata.conversion import SimpleConverter
from rdata.parser import RObject, RObjectType, parse_data

from linreg_core.data.ambiguity import Ambiguity, Reading
from linreg_core.data.cleaning.interpret import is_named
from linreg_core.data.column import Column
from linreg_core.data.dataset import Dataset
from linreg_core.data.options import ReadOptions
from linreg_core.data.parts import choose_part
from linreg_core.data.tables import from_pandas
from linreg_core.errors import LinregError
from linreg_core.support.text import clean

_VECTORS = (RObjectType.LGL, RObjectType.INT, RObjectType.REAL, RObjectType.STR)


def read(file: IO[bytes], name: str, options: ReadOptions) -> Dataset:
    try:
        with warnings.catch_warnings(action="ignore"):
            stored = parse_data(file.read()).object
    except (AssertionError, NotImplementedError, ValueError) as error:
        raise LinregError(
            f"{name} is damaged, or holds something that only R can read.",
            "In R, save the data frame alone with saveRDS().",
        ) from error
    objects = _pairs(stored) if stored.info.type is RObjectType.LIST else {"": stored}
    if not _is_frame(stored) and stored.info.type is RObjectType.VEC:
        objects = dict(zip(_attribute(stored, "names"), stored.value, strict=False))
    frames = {key: value for key, value in objects.items() if _is_frame(value)}
    if not frames:
        raise LinregError(f"{name} holds no data frame.")

    def open_frame(title: str) -> Dataset:
        others = f" {clean(title)} of {len(frames)} (--sheet chooses)" if len(frames) > 1 else ""
        dataset = _dataset(name, frames[title], replace(options, sheet=title or None), f"R data frame{others}")
        dataset.sheets, dataset.untidy = list(frames), len(frames) > 1
        return dataset

    dataset = open_frame(choose_part(list(frames), options.sheet or "1", name, "data frame"))
    dataset.other_sheets = lambda: map(open_frame, [] if options.sheet else list(frames)[1:])
    return dataset


def _dataset(name: str, stored: RObject, options: ReadOptions, how_read: str) -> Dataset:
    vectors = [
        (title, vector)
        for title, vector in zip(_attribute(stored, "names"), stored.value, strict=True)
        if vector.info.type in _VECTORS and np.prod(_attribute(vector, "dim")[1:]) == 1  # scale() leaves one column
    ]
    frame = pd.DataFrame(dict(enumerate(_values(vector) for _, vector in vectors)))
    frame.columns = pd.Index([title for title, _ in vectors])
    if len(labels := _attribute(stored, "row.names")) == len(frame) and labels.dtype.kind in "UO":
        frame.index = pd.Index(labels)
    dataset = from_pandas(name, frame, options, how_read)
    coded = {title for title, (_, each) in zip(dataset.names, vectors, strict=False) if _has_own_contrasts(each)}

    def asking(column: Column) -> Column:
        if column.name not in coded or is_named(column.name, options.factor):
            return column
        doubt = Ambiguity(
            f"R would code {column.name} by the contrasts stored with it, and linreg has only treatment contrasts: "
            "the fit is the same, but its coefficients are not.",
            Reading("factor", column.name, "compare each group with the first"),
        )
        return replace(column, problem=doubt)

    load = dataset.load
    dataset.load = lambda names: list(map(asking, load(names)))
    return dataset


def _values(vector: RObject) -> Any:
    values, classes = _plain(vector), set(_attribute(vector, "class"))
    if vector.info.type is RObjectType.STR:
        return pd.array([None if cell in _attribute(vector, "na_values") else cell for cell in values.tolist()], object)
    if vector.info.type is RObjectType.LGL:
        return pd.array(np.ma.asarray(values).tolist(), "boolean")
    if "integer64" in classes:  # whole numbers, in the bits of doubles
        whole = np.ascontiguousarray(np.ma.getdata(values), float).view(np.int64)
        return np.where(whole == np.iinfo(np.int64).min, np.nan, whole)
    numbers = np.ma.filled(values.astype(float), np.nan)
    if "factor" in classes:
        levels = ["NA" if level is None else level for level in _attribute(vector, "levels").tolist()]
        labels = np.array([None, *levels], object)[np.nan_to_num(numbers).astype(int)]
        return pd.Categorical(labels, list(dict.fromkeys(levels)))
    if classes & {"Date", "POSIXct"}:
        return np.round(numbers * (86_400e6 if "Date" in classes else 1e6)).astype("M8[us]")
    low, high = _attribute(vector, "na_range") if "na_range" in _pairs(vector.attributes) else (np.inf, -np.inf)
    is_declared_missing = np.isin(numbers, _attribute(vector, "na_values")) | ((low <= numbers) & (numbers <= high))
    return np.where(is_declared_missing, np.nan, numbers)


def _has_own_contrasts(vector: RObject) -> bool:
    if "contrasts" not in _pairs(vector.attributes):
        return False
    stored, count = _attribute(vector, "contrasts"), len(_attribute(vector, "levels"))
    return stored.tolist() not in (["contr.treatment"], np.eye(count)[:, 1:].ravel("F").tolist())


def _is_frame(stored: RObject) -> bool:
    return stored.info.type is RObjectType.VEC and "data.frame" in _attribute(stored, "class").tolist()


def _pairs(stored: RObject | None) -> Mapping[str, RObject]:
    """A pairlist, which is how R stores attributes and workspaces."""
    pairs = {}
    while stored is not None and stored.info.type is RObjectType.LIST and stored.tag is not None:
        pairs[str(_plain(stored.tag))], stored = stored.value
    return pairs


def _attribute(stored: RObject, name: str) -> Any:
    found = _pairs(stored.attributes).get(name)
    return np.zeros(0, object) if found is None else _plain(found)


def _plain(stored: RObject) -> Any:
    """Converts an R vector without its attributes, from which rdata would make an index or a class."""
    with warnings.catch_warnings(action="ignore"):
        return SimpleConverter({}, default_encoding="utf_8").convert(replace(stored, attributes=None))
