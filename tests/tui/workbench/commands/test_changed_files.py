"""What-if changes, when their file changes and is opened again."""

import os

from tests.tui.support import Driver

ROWS = ["ash,1,2", "beech,2,3", "cedar,3,19", "elm,4,8", "fir,5,7", "hazel,6,11"]


def test_undo_does_not_lay_old_changes_on_a_file_that_was_read_again(write):
    path = write("\n".join(["name,x,y", *ROWS]))
    driver = Driver.open(path, "y ~ x").press("'#' 3 enter a")
    assert driver.press(f"o {path} enter u").scene.fit.n == 5
    write("\n".join(["name,x,y", *ROWS[::-1]]))
    os.utime(path, (0, 0))
    assert driver.press(f"o {path} enter u").scene.fit.n == 6
    assert "has changed since those what-if changes" in driver.text


def test_changes_are_not_carried_over_to_a_file_that_was_read_again(write):
    path = write("\n".join(["name,x,y", *ROWS]))
    driver = Driver.open(path, "y ~ x").press("'#' 3 enter a")
    write("")
    driver.press(f"o {path} enter esc")  # which fails, so the work stays
    write("\n".join(["name,x,y", *ROWS[::-1]]))
    os.utime(path, (0, 0))
    assert list(driver.press("'#' 1 enter a").scene.fit.frame.y) == [2, 3, 8, 7, 11]
    assert "has changed since these what-if changes" in driver.text


def test_a_long_list_of_lost_changes_is_shown_in_full(write, tmp_path):
    path = write("x,y\n" + "".join(f"{k},{k * k}\n" for k in range(30)))
    Driver.open(path).press(f"tab home {'a ' * 20} S {tmp_path}/work enter")
    write("x,y\n1,5\n2,3\n3,8\n")
    driver = Driver.open(tmp_path / "work.linreg")
    assert "i shows the rest" in " ".join(driver.text.split())
    assert "row 20 (y 361, x 19), set aside" in str(driver.press("i").scene.dialog.page)
