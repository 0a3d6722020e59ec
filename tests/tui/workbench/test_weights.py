"""Weights in the app and on the command line. The figures are R's."""

import json

import pytest

from tests.support import REFERENCE, SHARED, needs_shared, shared_json
from tests.tui.support import Driver, cli

EXPECT = json.loads((REFERENCE / "weighted_cases.json").read_text())[0]["expect"]
ESTIMATES = pytest.approx(EXPECT["coefficients"]["estimate"], rel=1e-7)
SHARED_CASES = [case for case in shared_json("reference/model_cases.json") if "--weights" in case["args"]]


def assert_matches(found, expected):
    if isinstance(expected, dict):
        for name in expected:
            assert_matches(found[name], expected[name])
    elif isinstance(expected, list):
        for pair in zip(found, expected, strict=True):
            assert_matches(*pair)
    else:
        assert found == pytest.approx(expected, rel=1e-7, abs=1e-300)


@needs_shared
@pytest.mark.parametrize("case", SHARED_CASES, ids=lambda case: " ".join(case["args"]))
def test_shared_cases(case):
    found = cli(case["command"], SHARED / "reference" / case["file"], *case["args"], "--json").json
    assert_matches(found, case["expect"])


def test_weights_chosen_in_the_app_move_the_optimum_and_are_saved(tmp_path):
    driver = Driver.open("simulated").press("F weights enter '1/x^2' enter s")
    assert list(driver.line) == ESTIMATES
    assert "weighted by 1/x^2" in driver.text and "●•· weight" in driver.text
    driver.press(f"S '{tmp_path / 'a.linreg'}' enter")
    found = cli("fit", tmp_path / "a.linreg", "--json").json
    assert [row["estimate"] for row in found["coefficients"]] == ESTIMATES
    assert found["weights"] == "1/x^2"
    assert cli("fit", tmp_path / "a.linreg", "--weights", "", "--json").json["weights"] is None


def test_a_lessons_step_can_set_the_weights(lesson):
    driver = Driver.open("--lesson", lesson("", 'setup = { weights = "1/wt" }'), size=(140, 45))
    assert "weighted by" not in driver.text
    assert "weighted by 1/wt" in driver.press("enter").text


@pytest.mark.parametrize("where", [["--at", "wt=3"], ["--invert", "20"]])
def test_a_new_case_needs_its_weight(where):
    result = cli("predict", "mtcars", "mpg ~ wt", "--weights", "carb", *where)
    assert "Give carb with the point" in result.out + result.err
