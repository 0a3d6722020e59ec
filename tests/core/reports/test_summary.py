from linreg_core.reports.summary import Summary
from tests.support import REFERENCE, fit_of


def test_the_summary_has_each_line_of_rs_own():
    ours = [line.rstrip() for line in Summary.of(fit_of("mtcars"), 0.95).text().splitlines()]
    theirs = [line.rstrip() for line in (REFERENCE / "mtcars_summary.txt").read_text().splitlines()]
    assert [line for line in ours if line in theirs and line] == [line for line in theirs if line]
