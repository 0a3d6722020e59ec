"""Files through the command line: those that invite a wrong reading, public ones, and points to predict at."""

import json
import shlex

import pandas as pd
import pytest

from tests.core.data import test_ambiguity
from tests.support import REFERENCE, SHARED, needs_shared, shared_json, table_text
from tests.tui.support import cli

FOLDER = REFERENCE / "reading"
CASES = json.loads((FOLDER / "cases.json").read_text())  # the right answers are from R or exact arithmetic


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


@needs_shared
@pytest.mark.parametrize("case", shared_json("files/manifest.json"), ids=lambda case: case["file"])
def test_public_files_as_their_authors_saved_them(case):
    found = cli("fit", SHARED / "files" / case["file"], "-x", case["x"], "-y", case["y"], "--json").json
    assert found["n"] == case["n"]
    assert [row["estimate"] for row in found["coefficients"]] == pytest.approx(
        [case["intercept"], case["slope"]], rel=1e-9
    )


@pytest.mark.parametrize(("text", "quoted", "readings"), test_ambiguity.CASES.values(), ids=test_ambiguity.CASES)
def test_each_option_that_a_stop_names_is_accepted(text, quoted, readings, write):
    stop = cli("fit", write(text), "y ~ x")
    assert (stop.status, stop.out, quoted in stop.err) == (1, "", True)
    for flag, expected in readings.items():
        found = cli("fit", write(text), "y ~ x", *shlex.split(flag), "--json").json
        assert found["n"] == len(expected) if isinstance(expected, list) else len(found["coefficients"]) == expected


def test_rows_that_are_left_out_are_reported_and_listed(write):
    path = write("g,x,y\na,11,2.5\nb,2,7.1\nc,14,1.2\nd,8,6.5\ne,9,soon\nTotal,44,17.3\n")
    assert "y is not a number (“soon”)" in cli("fit", path, "y ~ x", "--json").err
    assert cli("rows", path, "y ~ x", "--dropped").out.splitlines() == [
        "row,reason",
        "5,y is not a number (“soon”)",
        "6,a total or statistic of other rows",
    ]


@pytest.mark.parametrize("model", [["y ~ x"], ["-x", "x", "-y", "y"]], ids=" ".join)
def test_the_sheet_with_the_models_columns_is_found_and_named(model, tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        pd.DataFrame({"u": [1, 2], "v": [5, 7]}).to_excel(book, sheet_name="Lookup", index=False)
        pd.DataFrame({"x": [1, 2, 4], "y": [2, 3, 8]}).to_excel(book, sheet_name="Data", index=False)
    result = cli("fit", tmp_path / "a.xlsx", *model, "--json")
    assert (result.json["n"], "sheet Data of 2" in result.err) == (3, True)


def test_predict_gives_a_result_for_every_row(write):
    line = write("x,y\n0,1\n1,3\n2,5\n", "line.csv")
    new = write("g,x\nTotal,44\na,11\nb,2\nc,14\nd,8\ne,9\n#f,3\nAverage,8.8\nlast,NA\n")
    found = [row["fit"] for row in cli("predict", line, "--new", new, "--json").json]
    assert found == pytest.approx([89, 23, 5, 29, 17, 19, 7, 18.6, None])


def test_typed_points_follow_the_files_dates_and_are_not_misread(write):
    dated = write("x,y\n01/13/1970,12\n01/14/1970,13\n01/15/1970,14\n")
    assert cli("predict", dated, "--at", "01/02/1970", "--json").json[0]["fit"] == pytest.approx(1)
    assert "thousands" in cli("predict", write("x;y\n1.000;2,5\n2.000;3,1\n3.000;4,8\n"), "--at", "1.500").err


def test_new_points_are_read_as_the_data_was(write):
    data = write(table_text(g=["EU", "NA"] * 3, x=[f"{k} mm" for k in range(6)], y=[0, 11, 2, 13, 4, 15]))
    words = ["predict", data, "y ~ x + g", "--not-missing", "NA", "--json"]
    found = cli(*words, "--new", write("g,x\nNA,7 mm\nEU,8 mm\n", "new.csv")).json
    assert [row["fit"] for row in found] == pytest.approx([17, 8])
    assert "in mm, and the new points are in cm" in cli(*words, "--at", "g=EU, x=3 cm").err
