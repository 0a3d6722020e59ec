"""Both scripts on formulas with fitted bases and centres, against R's answers for the formula itself."""

import numpy as np
import pytest

from tests.core.exports.test_scripts import LANGUAGES, results, write_script
from tests.core.model.test_bases import CASES
from tests.support import session_of


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["formula"])
def test_a_script_reaches_rs_answer(case, language, tmp_path):
    script = tmp_path / f"out.{language}"
    write_script(script, session_of(case["sample"], case["formula"], case["where"]))
    expected = [[value for value in case[field] if value is not None] for field in ("estimate", "std_error")]
    np.testing.assert_allclose(results(script), expected, 1e-7, 1e-12)
