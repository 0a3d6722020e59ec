import pytest

from linreg_core.errors import LinregError
from linreg_core.model.specification import WhatIf
from linreg_core.workspace import edits
from linreg_core.workspace.analysis import AnalysisCache
from linreg_core.workspace.saving import saved
from tests.support import REFERENCE, session_of

DATA = "x,y\n1,2\n2,3\n4,8\n5,7\n"


@pytest.fixture
def stored(write, tmp_path):
    session, path = session_of(write(DATA), what_if=WhatIf(aside=(1,))), tmp_path / "work.linreg"
    session.edit(edits.pinned(edits.with_line(session.work, session.fit, (1.0, 1.5))))
    session.show(selected=2, residuals="squares")
    path.write_bytes(saved.encode(session, path.parent))
    return session, path


def test_data_that_was_only_saved_again_opens_in_silence(stored, write):
    before, path = stored
    write(DATA.replace(",", ";").replace("\n", "\r\n"))
    session, warning = saved.load(path, AnalysisCache())
    assert (warning, session.workspace) == ("", before.workspace)


@pytest.mark.parametrize(
    ("data", "n", "says"),
    [
        (DATA + "6,9\n", 4, "it had 4 rows, and now has 5."),
        (DATA + "6,\n", 3, "it had 4 rows, and now has 5; the model used 3, and now uses 3."),
        (DATA.replace("8", "9"), 3, "its 4 rows have other values or another order."),
        (DATA.replace(",", ";") + "6;9\n", 4, "read as UTF-8, comma-separated, and now as UTF-8, semicolon-separated"),
    ],
)
def test_other_rows_are_used_and_the_difference_is_told(data, n, says, stored, write):
    write(data)
    session, warning = saved.load(stored[1], AnalysisCache())
    assert session.fit.n == n
    assert says in warning


def test_version_2_opens():
    session, warning = saved.load(REFERENCE / "version-2.linreg", AnalysisCache())
    assert [(pin.letter, pin.line) for pin in session.work.pins] == [("A", (40, -5))]
    assert (warning, session.work.question.what_if.aside, session.look.selected, session.fit.n) == ("", (16,), 16, 31)


def test_a_later_version_is_refused(write):
    with pytest.raises(LinregError, match="Upgrade"):
        saved.load(write('{"format": "linreg-work", "version": 3}', "a.linreg"), AnalysisCache())
