"""Short ways to a dataset, a fit and a session. What needs the app is in tests/tui/support.py."""

import json
import sys
from pathlib import Path

import pytest

from linreg_core.data.options import ReadOptions
from linreg_core.data.source import Source
from linreg_core.model.fit import fit_model
from linreg_core.model.specification import Specification, WhatIf
from linreg_core.workspace.session import Session
from linreg_core.workspace.state import FitRequest

ROOT = Path(__file__).parent.parent
REFERENCE = ROOT / "tests" / "reference"
SHARED = ROOT.parent / "shared"
LINREG = str(Path(sys.executable).with_name("linreg"))
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the outside reference files are absent")


def shared_json(name):
    return json.loads((SHARED / name).read_text()) if SHARED.is_dir() else {}


def source_of(data, **options):
    """From a sample's name, a path, or the text of a table."""
    if isinstance(data, str) and "\n" in data:
        return Source(text=data, options=ReadOptions(**options))
    return Source.named(str(data), ReadOptions(**options))


def dataset_of(data, **options):
    return source_of(data, **options).open()


def session_of(data, formula="", where="", what_if=None, **options):
    request = FitRequest(source_of(data, **options), formula=formula, where=where, what_if=what_if or WhatIf())
    return Session.open(request)


def fit_of(data, formula=None, where="", **options):
    dataset = dataset_of(data, **options)
    return fit_model(dataset, Specification(formula=formula or "", where=where))


def table_text(**columns):
    return (
        "\n".join([",".join(columns), *(",".join(map(str, row)) for row in zip(*columns.values(), strict=True))]) + "\n"
    )
