"""Small files that invite a wrong reading, each with its right answer from R or exact arithmetic."""

import json

import pytest

from tests.support import REFERENCE, cli

FOLDER = REFERENCE / "reading"
CASES = json.loads((FOLDER / "cases.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_the_right_fit_or_a_stop_that_names_the_cause(case):
    result = cli("fit", FOLDER / case["file"], *case["args"], "--json")
    if result.status or "n" not in case:
        assert (result.status, result.out) == (1, "")
        assert case.get("or_stop_naming", "no stop is right") in result.err.replace(case["file"], "")
        return
    found = result.json
    assert (found["n"], found["dropped"]) == (case["n"], case.get("dropped", found["dropped"]))
    if "sse" in case:
        assert found["sse"] == pytest.approx(case["sse"], rel=1e-6)
    else:
        assert [row["estimate"] for row in found["coefficients"]] == pytest.approx(case["estimates"], rel=1e-7)
