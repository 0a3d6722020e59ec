from pathlib import Path

import numpy as np
import pytest

import linreg_core
from tests.core.records import json_of_fit
from tests.core.references import cases, close
from tests.support import SHARED, fit_of, needs_shared, shared_json


@pytest.mark.parametrize("case", cases("formula_cases.json"), ids=lambda case: case["formula"])
def test_terms_are_coded_named_and_ordered_as_in_r(case):
    model = linreg_core.fit(case["sample"], case["formula"])

    def same(found, name):
        np.testing.assert_allclose(
            found, np.array(case[name], float), rtol=1e-7, atol=1e-25 if name == "first_cooks_d" else 0
        )

    assert list(model.coefficients.index) == case["terms"]
    assert list(model.anova.index) == case["anova_terms"]
    for name in ("estimate", "std_error"):
        same(model.coefficients[name], name)
    for name in ("df", "sum_sq", "p_value"):
        same(model.anova[name], name)
    same(model.statistics[["n", "sigma", "r_squared", "adj_r_squared", "aic"]], "model")
    same(model.rows["cooks_d"][:3], "first_cooks_d")


@pytest.mark.parametrize("case", cases("edge_cases.json"), ids=lambda case: case["name"])
def test_edge_cases(case, write):
    found = json_of_fit(fit_of(write(case["csv"]), case["formula"]))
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


@pytest.mark.parametrize("case", cases("r_cases.json"), ids=lambda case: case["formula"])
def test_a_model_has_every_value_that_r_gives(case):
    model, expected = linreg_core.fit(Path(case["file"]).stem, case["formula"]), dict(case["fit"])
    assert model.coefficients.reset_index().to_dict("records") == [close(row) for row in expected.pop("coefficients")]
    assert {name: model.statistics[name] for name in expected} == close(expected)
    if "at" in case:
        predicted = model.predict(case["at"]).iloc[0]
        assert {name: predicted[name] for name in case["predict"]} == close(case["predict"])
    for name, values in case.get("rows", {}).items():
        assert list(model.rows[name]) == close(values)
