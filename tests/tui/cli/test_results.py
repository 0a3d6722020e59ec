"""What fit, predict, rows and solve print."""

from pathlib import Path

import pytest

from linreg_core.reports.summary import Summary
from tests.core.references import cases, close
from tests.support import fit_of, table_text
from tests.tui.support import cli


@pytest.mark.parametrize("case", cases("r_cases.json"), ids=lambda case: case["formula"])
def test_the_command_line_gives_every_value_that_r_gives(case):
    words = Path(case["file"]).stem, case["formula"]
    found, expected = cli("fit", *words, "--json").json, dict(case["fit"])
    assert found["coefficients"] == [close(row) for row in expected.pop("coefficients")]
    assert {name: found[name] for name in expected} == close(expected)
    if "at" in case:
        at = ",".join(f"{name}={value}" for name, value in case["at"].items())
        (predicted,) = cli("predict", *words, "--at", at, "--json").json
        assert {name: predicted[name] for name in case["predict"]} == close(case["predict"])
    if "rows" in case:
        header, *rows = (line.split(",") for line in cli("rows", *words).out.splitlines())
        assert header[-5:] == list(case["rows"])
        for name, values in case["rows"].items():
            assert [float(row[header.index(name)]) for row in rows] == close(values)


def test_fit_prints_the_summary():
    assert cli("fit", "mtcars").out == Summary.of(fit_of("mtcars"), 0.95).text() + "\n"


def test_a_mistake_in_a_formula_is_pointed_at():
    result = cli("fit", "mtcars", "mpg ~ wtt")
    message, source, pointer = result.err.splitlines()
    assert (result.status, result.out) == (1, "")
    assert "Did you mean wt?" in message
    assert source[pointer.index("^") : len(pointer)] == "wtt"


def test_solve_takes_the_settings_of_the_descent(write):
    path = write(table_text(x=[1, 2, 3], y=[2, 2, 5]))
    found = cli("solve", path, "--start", "-1,2", "--rate", "0.03", "--steps", "1", "--json").json["methods"]
    assert list(found) == ["correlation", "normal_equations", "gradient_descent", "qr"]
    descent = found["gradient_descent"]
    # The residuals start as 1, −1 and 0, so Σe = 0 and Σx·e = −1.
    assert [descent[name] for name in ("intercept", "slope", "steps")] == pytest.approx([-1, 2 - 0.03 / 3, 1])
    assert "Sxy/Sxx = 3 / 2 = 1.5" in cli("solve", path).out


def test_a_pair_chosen_for_the_user_is_named(write):
    path = write(table_text(id=range(1, 7), name="abcdef", height=[1, 5, 2, 7, 3, 3], mass=[2, 9, 4, 8, 1, 5]))
    assert "Fitting mass ~ height" in cli("fit", path).err
    assert cli("fit", path, "-x", "4", "-y", "HEIGHT", "--json").json["formula"] == "height ~ mass"


def test_predicting_from_a_file_and_typed_points(write):
    result = cli("predict", "mtcars", "--at", "3", "--new", write("WT\n3\n9\n"), "--json")
    assert [round(row["fit"], 4) for row in result.json] == [21.2517, 21.2517, -10.8151]
    assert "Extrapolating at 1 point" in result.err
