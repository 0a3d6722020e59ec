"""The files in reference/version-1 were saved by linreg 0.2.0."""

import shutil

import pytest

from linreg_core.lessons.reading import read_lesson
from linreg_core.lessons.records import resume
from linreg_core.workspace.analysis import AnalysisCache
from linreg_core.workspace.saving import saved
from tests.support import REFERENCE

# In what-if.linreg cedar is set aside, fir is moved to 9.5, (9, 16) is added, and (10, 30) is added and set aside.
HEIGHTS = [2.5, 3, 8, 9.5, 11, 12.5]


@pytest.fixture
def reopen(tmp_path):
    folder = shutil.copytree(REFERENCE / "version-1", tmp_path / "work")
    header, *rows = (folder / "plants.csv").read_text().splitlines()

    def after(change, name="what-if"):
        (folder / "plants.csv").write_text("\n".join([header, *change(rows)]) + "\n")
        session, warning = saved.load(folder / f"{name}.linreg", AnalysisCache())
        assert session.work.question.formula == "height ~ light"
        assert [(pin.letter, pin.line) for pin in session.work.pins] == [("A", (1, 2))]
        return session, warning

    return after


def xs_of_lesson(path):
    _, session = resume(read_lesson(str(path)), None, AnalysisCache())
    return list(session.fit.frame.numbers["x"])


def test_work_on_a_sample_opens():
    session, warning = saved.load(REFERENCE / "version-1.linreg", AnalysisCache())
    assert session.work.line == (33, -4)
    assert [(pin.letter, pin.line) for pin in session.work.pins] == [("A", (40, -5))]
    assert (session.fit.n, session.look.residuals, warning) == (31, "squares", "")


def test_work_on_an_unchanged_file_opens_in_silence(reopen):
    session, warning = reopen(list)
    assert (warning, list(session.fit.frame.y), session.work.line) == ("", [*HEIGHTS, 16], (0.5, 1.5))


@pytest.mark.parametrize(
    ("change", "heights"),
    [
        (lambda rows: [*rows, "oak,8,13", "pine,9,14"], [*HEIGHTS, 13, 14, 16]),
        (lambda rows: ["oak,8,13", "pine,9,14", *rows], [13, 14, *HEIGHTS, 16]),
    ],
)
def test_rows_put_at_either_end_leave_each_change_on_its_row(change, heights, reopen):
    session, warning = reopen(change)
    assert list(session.fit.frame.y) == heights
    assert (session.look.selected, session.work.line) == (9, (0.5, 1.5))
    assert warning == "plants.csv gives other rows than when this work was saved: the model used 7 rows, and now 9."


def test_one_appended_row_is_fitted(reopen):
    session, warning = reopen(lambda rows: [*rows, "oak,8,13"], "aside")
    assert list(session.fit.frame.y) == [2.5, 3, 8, 7.5, 11, 12.5, 13]
    assert "used 6 rows, and now 7" in warning


def test_changes_that_cannot_be_checked_are_named(reopen):
    session, warning = reopen(lambda rows: ["ash,1,2.75", *rows[1:]])
    assert list(session.fit.frame.y) == [2.75, *HEIGHTS[1:], 16]
    assert "row 3 (cedar), set aside; row 5 (fir), moved" in warning


def test_a_change_past_the_end_does_not_fall_on_an_added_row(reopen):
    session, warning = reopen(lambda rows: rows[:4])
    assert list(session.fit.frame.y) == [2.5, 3, 8, 16]
    assert "Not applied, since the data now ends sooner: row 5, moved." in warning


# In each file 0.2.0 set aside its row 2. These are the values of x that it then fitted.
READ_OTHERWISE = {"regions": [11, 14, 8, 9], "world": [44, 2, 14, 8, 9]}


@pytest.mark.parametrize(("name", "xs"), READ_OTHERWISE.items())
def test_work_on_a_file_that_is_now_read_otherwise_keeps_its_rows(name, xs):
    session, warning = saved.load(REFERENCE / "version-1" / f"{name}.linreg", AnalysisCache())
    assert (list(session.fit.frame.numbers["x"]), warning) == (xs, "")
    assert [pin.line for pin in session.work.pins] == [(1, 2)]


@pytest.mark.parametrize(("name", "xs"), READ_OTHERWISE.items())
def test_a_lesson_on_such_a_file_keeps_its_rows(name, xs):
    assert xs_of_lesson(REFERENCE / "version-1" / f"{name}.toml") == xs


def test_cells_with_a_unit_that_were_groups_stay_groups():
    session, warning = saved.load(REFERENCE / "version-1" / "doses.linreg", AnalysisCache())
    assert (session.fit.names, len(session.work.pins), warning) == (["(Intercept)", "dose20mg", "dose5mg"], 1, "")
