import json
import math
from pathlib import Path

import numpy as np
import pytest

import linreg_core
from tests.support import REFERENCE, SHARED, cli, needs_shared, shared_json


def cases(name):
    return json.loads((REFERENCE / name).read_text())


def close(expected, rel=1e-8):
    return pytest.approx(expected, rel=rel, abs=0, nan_ok=True)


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


@pytest.mark.parametrize("case", cases("formula_cases.json"), ids=lambda case: case["formula"])
def test_terms_are_coded_named_and_ordered_as_in_r(case):
    model = linreg_core.fit(case["sample"], case["formula"])

    def same(found, name):
        np.testing.assert_allclose(
            found, np.array(case[name], float), rtol=1e-7, atol=1e-25 * (name == "first_cooks_d")
        )

    assert list(model.coefficients.index) == case["terms"]
    assert list(model.anova.index) == case["anova_terms"]
    for name in ("estimate", "std_error"):
        same(model.coefficients[name], name)
    for name in ("df", "sum_sq", "p_value"):
        same(model.anova[name], name)
    same(model.statistics[["n", "sigma", "r_squared", "adj_r_squared", "aic"]], "model")
    same(model.rows["cooks_d"][:3], "first_cooks_d")


def test_the_summary_has_each_line_of_rs_own():
    ours = [line.rstrip() for line in cli("fit", "mtcars").out.splitlines()]
    theirs = [line.rstrip() for line in (REFERENCE / "mtcars_summary.txt").read_text().splitlines()]
    assert [line for line in ours if line in theirs and line] == [line for line in theirs if line]


def test_vif_is_one_over_what_the_other_terms_leave_unexplained():
    table = linreg_core.read("mtcars")[["wt", "hp", "disp"]]
    expected = np.diag(np.linalg.inv(table.corr()))
    assert list(linreg_core.fit("mtcars", "mpg ~ wt + hp + disp").anova["vif"][:3]) == close(list(expected))


@pytest.mark.parametrize("case", cases("edge_cases.json"), ids=lambda case: case["name"])
def test_edge_cases(case, write):
    found = cli("fit", write(case["csv"]), case["formula"], "--json").json
    assert [row["estimate"] for row in found["coefficients"]] == close(case["estimates"], 1e-14)
    fields = case.get("fields", {})
    assert {name: found[name] for name in fields} == close(fields, 1e-14)
    if None in [*case["estimates"], *fields.values()]:
        assert "undefined" in " ".join(found["undefined"])


@needs_shared
@pytest.mark.parametrize("name", shared_json("reference/nist/certified.json"))
def test_thirteen_digits_on_nist(name):
    certified = shared_json("reference/nist/certified.json")[name]
    table = linreg_core.fit(SHARED / f"reference/nist/{name}.csv", certified["formula"]).coefficients
    assert list(table["estimate"]) == close(list(map(float, certified["coefficients"])), 1e-13)
    assert list(table["std_error"]) == close(list(map(float, certified["std_errors"])), 1e-13)


def test_a_prediction_far_from_the_data_is_flagged():
    found = linreg_core.fit("mtcars", "mpg ~ wt + disp").predict(wt=[3, 9, 1.6], disp=[200, 200, 470])
    assert list(found["extrapolates"]) == [False, True, True]  # the last by its combination alone
    assert math.isnan(linreg_core.fit("mammals", "brain ~ log(body)").predict(body=-1)["fit"][0])
