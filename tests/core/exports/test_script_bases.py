"""Both scripts on formulas with fitted bases and centres, against R's answers for the formula itself."""

import numpy as np
import pytest

from tests.core.exports.test_scripts import LANGUAGES, X, Y, assert_reaches, cubic, results, write_script
from tests.core.model.test_bases import CASES
from tests.support import session_of, table_text


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["formula"])
def test_a_script_reaches_rs_answer(case, language, tmp_path):
    script = tmp_path / f"out.{language}"
    write_script(script, session_of(case["sample"], case["formula"], case["where"]))
    expected = [[value for value in case[field] if value is not None] for field in ("estimate", "std_error")]
    np.testing.assert_allclose(results(script), expected, 1e-7, 1e-12)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_raw_polynomial_far_from_zero_reaches_the_exact_answer(language, write, tmp_path):
    text, _, columns, y = cubic([1_700_000_000 + x for x in X])
    script = tmp_path / f"out.{language}"
    write_script(script, session_of(write(text), "y ~ poly(x, 3, raw = TRUE)"))
    assert_reaches(script, columns, y)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_basis_beside_centred_powers_passes_the_scripts_check(language, write, tmp_path):
    text = table_text(x=[1_700_000_000 + x for x in X], y=Y, **{"basis1.1": [3, 1, 4, 1, 5, 9, 2, 6]})
    script = tmp_path / f"out.{language}"
    write_script(script, session_of(write(text), "scale(y) ~ poly(x, 2, raw = TRUE) + ns(basis1.1, 2)"))
    assert results(script).shape == (2, 5)
