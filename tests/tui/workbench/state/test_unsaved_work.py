"""Unsaved work is kept as it goes, and offered under o."""

import shutil
from unittest.mock import Mock

import pytest

from linreg_core.workspace.saving import autosave
from linreg_core.workspace.saving.autosave import Autosave
from linreg_core.workspace.saving.unsaved import UnsavedWork
from tests.core.workspace.saving.pieces import kept_pieces
from tests.support import REFERENCE
from tests.tui.support import Driver, cli
from tui.workbench.state.host import Host

ASIDE = "'#' 2 enter a"


def start(*words):
    return Driver.open(*words, host=Host(autosave=Autosave(UnsavedWork.of_user())))


def kept_after(*drivers):
    for driver in drivers:
        driver.scene.close()
    return kept_pieces()


@pytest.mark.parametrize(
    ("keys", "pieces"),
    [
        ("right up s 2 x hp enter", []),
        ("p up p right", [("mtcars", "mpg ~ wt", 2, ())]),
        ("p u", []),
        ("p o cars enter", [("mtcars", "mpg ~ wt", 1, ())]),
        (f"p o cars enter {ASIDE}", [("cars", "dist ~ speed", 0, (1,)), ("mtcars", "mpg ~ wt", 1, ())]),
        ("p x hp enter p up p", [("mtcars", "mpg ~ hp", 2, ()), ("mtcars", "mpg ~ wt", 1, ())]),
        ("p x hp enter x wt enter up", [("mtcars", "mpg ~ wt", 1, ())]),
        ("p x hp enter u up p", [("mtcars", "mpg ~ wt", 2, ())]),
        (f"{ASIDE} x hp enter x disp enter", [("mtcars", "mpg ~ disp", 0, (1,))]),
        (f"{ASIDE} p x hp enter u", [("mtcars", "mpg ~ wt", 1, (1,))]),
        (f"{ASIDE} o mtcars enter", [("mtcars", "mpg ~ wt", 0, (1,))]),
        (f"{ASIDE} o mtcars enter u U", [("mtcars", "mpg ~ wt", 0, (1,))]),
        ("p T enter enter up p", [("mtcars", "mpg ~ wt", 1, ())]),
    ],
)
def test_which_pieces_are_kept(keys, pieces):
    assert kept_after(start().press(keys)) == pieces


def test_saved_work_is_kept_only_once_it_changes(tmp_path):
    assert kept_after(start().press(f"p S {tmp_path}/work enter")) == []
    assert kept_after(start(tmp_path / "work.linreg").press("r")) == []
    assert kept_after(start(tmp_path / "work.linreg").press("up p")) == [("mtcars", "mpg ~ wt", 2, ())]


def test_opening_saved_work_on_the_same_model_does_not_replace_unsaved_work():
    driver = start().press(f"p up p up p o {REFERENCE}/version-2.linreg enter u U")
    assert kept_after(driver) == [("mtcars", "mpg ~ wt", 3, ())]


def test_a_key_writes_nothing_itself(monkeypatch):
    monkeypatch.setattr(autosave.Autosave, "_write_until_closed", lambda _: None)
    driver = start().press("p up")
    assert kept_after() == []
    assert len(kept_after(driver)) == 1


def test_o_offers_each_piece_with_its_data_model_and_time(write):
    path = write("x,y\n1,2\n2,3\n4,8\n5,7\n")
    start(path).press(f"p {ASIDE}").scene.close()
    write("x,y\n0,1\n1,2\n2,3\n4,8\n5,7\n")
    driver = start().press("o")
    dialog = driver.scene.dialog
    option = dialog.highlighted
    assert option.label == "unsaved: data.csv"
    assert option.detail.startswith("today ") and option.detail.endswith("y ~ x")
    assert "1 pin, 1 row set aside" in dialog.preview(option.value)
    assert (list(driver.press("enter").scene.fit.frame.y), len(driver.scene.work.pins)) == ([1, 2, 8, 7], 1)


def test_o_offers_what_0_2_kept_and_passes_over_damaged_pieces():
    store = UnsavedWork.of_user()
    store.folder.mkdir(parents=True)
    (store.folder / "damaged.linreg").write_text("{")
    shutil.copy(REFERENCE / "version-1" / "last.linreg", store.state_folder)
    assert [pin.line for pin in start().press("o enter").scene.work.pins] == [(-17, 4)]


def test_many_pieces_do_not_crowd_out_the_samples():
    for _ in range(6):
        start("cars").press("p").scene.close()
    driver = start().press("o")
    assert [option.label for option in driver.scene.dialog.shown[2:4]] == ["unsaved: cars", "unsaved: 3 more…"]
    assert len(driver.press("down*3 enter").scene.dialog.shown) == 6
    assert driver.press("esc o cars enter").scene.work.pins == ()


def test_the_user_is_told_if_work_cannot_be_kept(write, monkeypatch):
    # Without its thread the write fails at close(), and not by chance while the first key is still being handled.
    monkeypatch.setattr(Autosave, "_write_until_closed", lambda _: None)
    keeper = Autosave(UnsavedWork(write("", "not-a-folder")))
    driver = Driver.open(host=Host(autosave=keeper)).press("p")
    keeper.close()
    assert "cannot be kept" in driver.press("up").text
    assert "cannot be kept" not in driver.press("up").text


def test_a_write_that_fails_at_once_is_told_with_the_key_that_caused_it(write, monkeypatch):
    monkeypatch.setattr(autosave, "Thread", lambda **_: Mock(start=keeper._write_pending))
    keeper = Autosave(UnsavedWork(write("", "not-a-folder")))
    driver = Driver.open(host=Host(autosave=keeper))
    assert "cannot be kept" in driver.press("p").text
    assert "cannot be kept" not in driver.press("up").text


def test_a_headless_screen_keeps_and_offers_nothing():
    assert cli("screen", "--keys", "p q").status == 0
    assert not UnsavedWork.of_user().state_folder.exists()
    start().press("p").scene.close()
    assert "unsaved:" not in cli("screen", "--keys", "o").out
