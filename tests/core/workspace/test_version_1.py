"""The files in reference/version-1 were saved by linreg 0.2.0."""

import shutil

import pytest

from linreg_core.workspace.analysis import AnalysisCache
from linreg_core.workspace.saving import saved
from tests.support import REFERENCE, Driver, cli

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


def test_work_on_a_sample_opens():
    driver = Driver.open(REFERENCE / "version-1.linreg", size=(100, 30))
    assert driver.line == (33, -4)
    assert [(pin.letter, pin.line) for pin in driver.scene.work.pins] == [("A", (40, -5))]
    assert (driver.scene.fit.n, driver.scene.look.residuals, driver.scene.message) == (31, "squares", None)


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
    driver = Driver.open("--lesson", REFERENCE / "version-1" / f"{name}.toml")
    assert list(driver.scene.fit.frame.numbers["x"]) == xs


def test_a_lesson_of_format_2_must_say_how_such_a_file_is_read(tmp_path):
    lesson = shutil.copytree(REFERENCE / "version-1", tmp_path / "work") / "world.toml"
    lesson.write_text(lesson.read_text().replace("version = 1", "version = 2"))
    assert "Under [data], add keep_subtotals = true" in cli("lesson", "check", lesson).err
    lesson.write_text(lesson.read_text().replace("[data]", "[data]\ndrop_subtotals = true"))
    assert list(Driver.open("--lesson", lesson).scene.fit.frame.numbers["x"]) == [2, 14, 8, 9]


def test_cells_with_a_unit_that_were_groups_stay_groups():
    session, warning = saved.load(REFERENCE / "version-1" / "doses.linreg", AnalysisCache())
    assert (session.fit.names, len(session.work.pins), warning) == (["(Intercept)", "dose20mg", "dose5mg"], 1, "")
