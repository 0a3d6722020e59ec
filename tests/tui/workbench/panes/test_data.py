import re

from tests.tui.support import Driver


def test_the_data_pane_is_live_and_sorts():
    driver = Driver.open("--slope", -5, "--intercept", 40, size=(140, 24))
    assert re.search(r"Mazda RX4 +2.620 21.0 26.90 +−5.90 +34.81 +4.6%", driver.text)
    assert "Lotus Europa" in driver.press("tab right right").lines[3]
    assert "Lincoln" in driver.press("enter").lines[3]
    assert "Lotus Europa" in driver.press("end").text
