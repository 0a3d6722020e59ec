import pytest

from tests.support import table_text
from tests.tui.support import Driver, cli
from tests.tui.workbench.screen import row


def test_a_refused_change_leaves_the_work_as_it_was():
    driver = Driver.open("anscombe", "y4 ~ x4").press("up")
    before = driver.scene.work
    assert "x4 is constant" in driver.press("'#' 8 enter a").text
    assert "too far" in driver.press("e 1e308 enter").scene.dialog.error
    assert driver.scene.work == before


def test_what_if_moves_the_optimum_and_never_the_file(write):
    path = write(text := table_text(x=[0, 1, 2, 3], y=[0, 1, 2, 9]))
    driver = Driver.open(path).press("s '#' 4 enter a")
    assert row(driver, "optimum")[:2] == ["1.0000", "0.0000"]
    assert row(driver.press("A '1, 5' enter"), "optimum")[:2] == ["1.0000", "1.0000"]
    assert float(row(driver.press("m up"), "optimum")[1]) > 1
    assert row(driver.press("R"), "optimum")[:2] == ["2.8000", "−1.2000"]
    assert path.read_text() == text


def test_an_outlier_pulls_least_squares_but_not_least_absolute_error():
    driver = Driver.open("anscombe", "y3 ~ x3").press("M s")
    assert float(row(driver, "least MAE")[0]) == pytest.approx(0.345, abs=0.001)
    assert float(row(driver, "optimum")[0]) == pytest.approx(0.5, abs=0.001)


def test_setting_a_row_aside_selects_its_neighbour():
    driver = Driver.open("mtcars").press("tab down*20 a a")
    assert driver.scene.work.question.what_if.aside == (20, 21)
    assert driver.press("end a").scene.look.selected == 30


def test_changes_are_named_wherever_saved_work_is_fitted(tmp_path):
    driver = Driver.open("mtcars", size=(140, 45)).press(f"A '9, 5' enter S '{tmp_path / 'a.linreg'}' enter")
    assert "What if: 1 point added." in cli("fit", tmp_path / "a.linreg").out
    assert "What if: 1 point added." in cli("predict", tmp_path / "a.linreg", "--at", 3).err
    assert "the model cannot use 1" in driver.press("/ 'hp > 0' enter").text
