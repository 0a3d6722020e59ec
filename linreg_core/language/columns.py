"""Resolves the names in an expression to a dataset's columns."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from linreg_core.data.dataset import Dataset
from linreg_core.errors import LinregError
from linreg_core.language.arithmetic import CONSTANTS
from linreg_core.language.parser import with_source_text
from linreg_core.language.syntax import Node, SourceError, quote


def resolve_names(tree: Node, dataset: Dataset, keep: tuple[str, ...] = ()) -> Node:
    """The tree with each name spelt as the dataset spells it."""

    def resolve(node: Node) -> Node:
        if node.value in CONSTANTS and node.value not in dataset.names:
            with suppress(LinregError):
                if node.value == "pi":  # a column called PI comes first
                    return replace(node, value=dataset.resolve(node.value))
            return replace(node, kind="constant")
        try:
            return node if node.value in keep else replace(node, value=dataset.resolve(node.value, quote))
        except LinregError as error:
            raise SourceError.at(node, error.message, error.hint) from None

    return tree.with_names(resolve)


@contextmanager
def hinting_at_backticks(source: str, dataset: Dataset) -> Iterator[None]:
    """On any error, hints at backticks if the source has an unquoted name such as Area (ha), the likely cause."""
    try:
        with with_source_text(source):
            yield
    except SourceError as error:
        bare = re.sub(r"`[^`]*`|\"[^\"]*\"", "", source)
        for name in dataset.names:
            if quote(name) != name and any(map(str.isalpha, name)) and name in bare:
                error.hint = f"Put backticks around a name with spaces or signs: {quote(name)}."
        raise
