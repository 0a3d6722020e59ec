import json

from tests.tui.support import Driver
from tui.framework.scene import Pointer
from tui.testing import screen
from tui.workbench.commands.lessons import go_to


def test_choices_cover_nothing_and_take_a_click():
    driver = Driver.open("--lesson", "four-roads")
    go_to(driver.scene, 7)
    text = driver.press("enter").text
    assert all(part in text for part in ("Which road suffers most?", "▸ 1 Correlation", "reference"))
    driver.scene.point(Pointer("down", *driver.find("2 Normal equations")))
    assert "✓ Forming" in driver.text


def test_choices_too_long_for_the_pane_get_a_dialog(write):
    choices = json.dumps([f"Choice {k} " + "goes on " * 7 for k in range(1, 9)])
    step = f'[[step]]\ntext = "Which?"\ngoal = {{ choices = {choices}, correct = 8 }}'
    lesson = write(f'version = 1\ntitle = "T"\n[data]\nsample = "cars"\n{step}', "long.toml")
    assert "8 Choice 8 goes on" in screen(options=["--lesson", str(lesson)], keys="enter", size=(80, 24))
