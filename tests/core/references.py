"""The reference cases, and how near to them a result must be."""

import json

import pytest

from tests.support import REFERENCE


def cases(name):
    return json.loads((REFERENCE / name).read_text())


def close(expected, rel=1e-8):
    return pytest.approx(expected, rel=rel, abs=0, nan_ok=True)
