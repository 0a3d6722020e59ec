"""The Overview view, and starting in it."""

from threading import Event

import numpy as np
import pytest

from linreg_core.overview import survey
from tests.support import table_text
from tests.tui.framework.test_jobs import Threaded
from tests.tui.support import Driver
from tui.framework.scene import Pointer
from tui.workbench import overview_queries
from tui.workbench.panes.overview import preview
from tui.workbench.state.host import Host

_a, _b, _c, _d, _e = np.random.default_rng(2).normal(size=(5, 80)).round(3)
_GROUP = np.arange(80) % 3
WIDE = table_text(
    a=_a,
    b=_b,
    c=_c,
    d=_d,
    kind=np.array(["oak", "elm", "ash"])[_GROUP],
    out=(9 * _c + 4 * _b + 2 * _GROUP + _e).round(3),
)


@pytest.fixture
def driver(write):
    return Driver.open(write(WIDE))


def formula(driver):
    return driver.scene.fit.frame.formula.text


def test_three_terms_in_seven_keys(driver):
    assert "Which column do you want to explain?" in driver.text
    assert "a ~" not in driver.text and "~ a" not in driver.text
    driver.press("end y space down space down space")
    assert formula(driver) == "out ~ c + b + kind"
    assert driver.line == tuple(driver.scene.fit.coefficients)
    assert "▸ [x] kind" in driver.text
    assert all(level in driver.lines[-6] for level in ("ash", "elm", "oak"))
    assert formula(driver.press("up space")) == "out ~ c + kind"


def test_each_change_is_one_step_to_undo_back_to_the_choice_of_y(driver):
    assert formula(driver.press("end y space down space u")) == "out ~ c"
    assert "Which column" in driver.press("u u").text


def test_enter_fits_one_column_and_shows_it(driver):
    driver.press("end enter space down enter")
    assert (formula(driver), driver.scene.look.view, driver.scene.work.revealed) == ("out ~ b", "fit", True)
    assert "▸ [x] b" in driver.press("8").text


def test_both_rankings():
    """The figures are from R's anova() and summary()."""
    driver = Driver.open("mtcars", "mpg ~ wt").press("8")
    assert "▸ [ ] cyl" in driver.text and "cyl explains 31.3% of what is left" in driver.text
    assert "cyl explains 72.6% of y" in driver.press("m down").text


def test_the_matrices():
    driver = Driver.open("mtcars", "mpg ~ wt").press("8 tab g hp enter right")
    assert "hp ~ wt  r = 0.659 on 32 rows" in driver.text
    assert formula(driver.press("enter")) == "hp ~ wt"


def test_a_click_on_a_box_adds_the_column(driver):
    driver.press("end y").scene.point(Pointer("down", *driver.find("[ ] d")))
    assert formula(driver) == "out ~ d"


@pytest.mark.parametrize(
    ("words", "view"),
    [
        ([], "overview"),
        (["-y", "out"], "overview"),
        (["out ~ a"], "fit"),
        (["-x", "a"], "fit"),
        (["--slope", 1], "fit"),
    ],
)
def test_where_a_wide_file_starts(write, words, view):
    assert Driver.open(write(WIDE), *words).scene.look.view == view


def test_pasted_cells_start_there_only_if_they_are_wide():
    scene = Driver.open("mtcars").scene
    views = [scene.look.view]
    for text in (WIDE, table_text(a=_a, b=_b, c=_c)):
        scene.paste(text)
        views.append(scene.look.view)
    assert views == ["fit", "overview", "fit"]


def test_a_default_pair_that_cannot_be_fitted_does_not_stop_it(write):
    when = [f"0{k % 9 + 1}/0{k % 7 + 1}/2020" for k in range(80)]
    driver = Driver.open(write(table_text(when=when, a=_a, b=_b, c=_c, d=_d, e=_e))).press("y end")
    assert (formula(driver), driver.scene.dialog) == ("a ~ 1", None)
    assert "--dates" in driver.text
    assert driver.press("space").scene.dialog is not None


@pytest.mark.parametrize(("lock", "view"), [("snap", "fit"), ("model", "overview")])
def test_locks(lock, view):
    class Locking(Host):
        def locks(self, own):
            return frozenset([lock])

    driver = Driver.open("mtcars", "mpg ~ wt", host=Locking()).press("8")
    assert driver.scene.look.view == view
    if view == "overview":
        assert formula(driver.press("space y enter tab enter")) == "mpg ~ wt"


def test_keys_work_while_the_ranking_fills_in(write, monkeypatch):
    reached, release, summarise = Event(), Event(), survey.summarise

    def slow(column, observed):
        if column.name == "c":
            reached.set()
            release.wait(30)
        return summarise(column, observed)

    monkeypatch.setattr(survey, "summarise", slow)
    driver = Threaded.open(write(WIDE), "out ~ 1").press("8")
    assert reached.wait(30)
    assert "▸ [ ] kind" in driver.press("end").text
    assert [each.split("]")[1].split()[0] for each in driver.lines if "[ ]" in each] == ["b", "a", "c", "d", "kind"]
    release.set()
    assert "▸ [ ] c" in driver.finish().press("home down").finish().text


def test_all_eight_tabs_are_named_in_80_columns():
    for key in "12345678":
        words = Driver.open("cars").press(key).lines[0].split()
        assert all(words[words.index(number, -16) + 1].isalpha() for number in "12345678")


def test_esc_during_a_ranking_keeps_the_list(write, monkeypatch):
    release, summarise = Event(), survey.summarise
    monkeypatch.setattr(survey, "summarise", lambda *given: release.wait(30) and summarise(*given))
    driver = Threaded.open(write(WIDE), "out ~ 1").press("8 esc")
    assert "[ ] kind" in driver.text and not driver.scene.jobs.pending("survey")
    release.set()
    assert "▸ [ ] c" in driver.press("home").finish().press("down").finish().text


def test_the_heading_names_the_weights_and_the_rows_that_are_left():
    heading = Driver.open("penguins", "body_mass_g ~ sex", "--weights", "year").press("8").lines[1]
    assert "on 333 rows" in heading and "weighted by year" in heading


def test_the_columns_beside_the_cursor_are_plotted_before_it_reaches_them(write, monkeypatch):
    expected = Driver.open(write(WIDE), "out ~ c").press("8 down").text
    driver, posted, fitted = Driver.open(write(WIDE), "out ~ c").press("8"), [], []
    monkeypatch.setattr(overview_queries, "PATIENCE_SECONDS", 30)
    driver.scene.jobs.post = posted.append
    before = driver.text
    posted.pop()()
    assert driver.text == before
    monkeypatch.setattr(preview, "trial_projection", lambda _, name: fitted.append(name))
    assert (driver.press("down").text, fitted) == (expected, [])
