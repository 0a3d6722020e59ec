"""The core is tested without the app."""

import ast

from tests.support import ROOT

TESTS = ROOT / "tests"


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_cores_tests_import_nothing_of_the_app():
    paths = [TESTS / "conftest.py", TESTS / "support.py", *(TESTS / "core").rglob("*.py")]
    imports = [(path.name, name) for path in paths for name in imported_by(path)]
    assert ("support.py", "linreg_core.model.fit.fit_model") in imports
    assert [(file, name) for file, name in imports if "tui" in name.split(".")] == []
