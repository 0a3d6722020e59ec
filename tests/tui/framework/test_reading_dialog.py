"""The app asks where the command line would stop."""

from tests.support import table_text
from tests.tui.support import Driver, cli

WORLD = "g,x,y\na,11,2.5\nb,2,7.1\nc,14,1.2\nd,8,6.5\ne,9,3.1\nWorld,44,20.4\n"


def test_at_launch_both_readings_are_shown_and_either_opens(write):
    path = write(WORLD)
    shown = cli("screen", path, "--size", "80x24").out
    assert all(text in shown for text in ("World, 44, 20.4", "Fit it as data", "Leave it out", "--keep-subtotals"))
    assert "5 rows" in cli("screen", path, "--keys", "enter").out
    assert Driver.open(path).press("up enter").scene.fit.n == 6
    assert Driver.open(path).press("esc").scene.finished


def test_one_answer_can_lead_to_another_question(write):
    driver = Driver.open(write("x;y\n01/02/1970;1,500\n03/02/1970;2,250\n04/02/1970;2,750\n"), "y ~ x")
    frame = driver.press("down enter enter").scene.fit.frame
    assert (list(frame.numbers["x"]), list(frame.y)) == ([31, 33, 34], [1.5, 2.25, 2.75])


def test_an_answer_that_fails_can_be_changed(write):
    driver = Driver.open(write("x,y\n1,2\n2,3\n3,5\n\nu,v\n60,7\n70,9\n"), "y ~ x").press("down enter")
    assert "no column" in driver.scene.dialog.error
    assert driver.press("enter").scene.fit.n == 3


def test_opening_a_file_asks_and_declining_keeps_the_work(write):
    driver = Driver.open().press(f"p o {write(WORLD)} enter")
    assert "World" in driver.scene.dialog.about
    assert len(driver.press("esc").scene.work.pins) == 1
    assert driver.press(f"o {write(WORLD)} enter enter").scene.fit.n == 5


def test_a_new_model_asks_about_its_own_column_and_the_answer_is_saved(write, tmp_path):
    path = write(table_text(x=[1, 2, 3, 4], y=[1, 4, 2, 8], size=["1K", "2K", "5K", "9K"]))
    Driver.open(path).press(f"f 'y ~ size' enter down enter S {tmp_path}/work enter")
    assert cli("rows", tmp_path / "work.linreg").out.splitlines()[1].startswith("1,1000,")


def test_a_footer_as_long_as_the_file_leaves_the_app_running(write):
    driver = Driver.open(write("x,y\n1,2\n2,3\n")).press("O '--footer 2' enter")
    assert "no rows" in driver.scene.dialog.error
