import re

import pytest

from tests.tui.support import Driver
from tests.tui.workbench.screen import row


def test_two_guesses_and_the_optimum_stand_together():
    driver = Driver.open().press("e '40 - 5*wt' enter p e '33 - 4*wt' enter p s")
    assert row(driver, "A")[:3] == ["−5.0000", "40.0000", "749.56"]
    assert row(driver, "B")[:3] == ["−4.0000", "33.0000", "332.02"]
    assert row(driver, "yours")[:3] == ["−5.3445", "37.2851", "278.32"]


def test_the_snap_on_simulated():
    assert "y = 2.380452 + 4.170181·x" in Driver.open("simulated").press("s").text


def test_the_line_starts_flat_and_the_optimum_stays_hidden_until_the_snap():
    driver = Driver.open(size=(140, 45))
    assert driver.line == pytest.approx((20.090625, 0))
    assert not re.search("5.344|37.28|★", driver.press("left up p").text)


def test_the_slope_turns_about_the_mean_or_about_zero():
    driver = Driver.open().press("left")
    assert driver.line == pytest.approx((20.090625 + 0.5 * 3.21725, -0.5))
    assert driver.press("c + left").line == pytest.approx((20.090625 + 0.5 * 3.21725, -1.5))


def test_pins_are_recalled_and_removed():
    driver = Driver.open().press("e '40,-5' enter p up p P enter")
    assert driver.line == (40, -5)
    assert [pin.letter for pin in driver.press("P x").scene.work.pins] == ["B"]


def test_a_typed_prediction():
    assert (
        "21.25; 95% mean 20.12 to 22.38, new case 14.93 to 27.57" in Driver.open(size=(120, 30)).press("@ 3 enter").text
    )
