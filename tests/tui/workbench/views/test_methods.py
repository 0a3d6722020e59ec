import re

import pytest

from tests.tui.support import Driver


def test_the_first_order_conditions_reach_zero_at_the_snap():
    driver = Driver.open("--slope", -5, "--intercept", 40).press("3")
    assert "Σe = −122.34" in driver.text
    assert "(21 − 26.9)²" in driver.text
    assert re.search(r"Σe = 0 +Σx·e = 0 ", driver.press("s").text)


def test_a_methods_line_can_be_taken():
    assert Driver.open().press("3 m a").line == pytest.approx((37.285126167342, -5.34447157272268))
