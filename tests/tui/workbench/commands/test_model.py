import pytest

from tests.tui.support import Driver


@pytest.mark.parametrize(
    ("formula", "axis"),
    [
        ("log(mpg) ~ log(wt)", " wt (1000 lb), log scale ╯"),
        ("mpg ~ wt + I(wt^2)", " wt (1000 lb) ╯"),
        ("mpg ~ wt * factor(cyl)", "▪ 8"),
        ("mpg ~ wt + hp", "other terms removed"),
    ],
)
def test_the_main_job_holds_for_every_model(formula, axis):
    driver = Driver.open("mtcars", formula, size=(120, 40))
    assert axis in driver.text
    assert driver.press("] right").line[1:].count(0) == len(driver.line) - 2
    assert driver.press("s").line == tuple(driver.scene.fit.coefficients)


def test_swap_logs_zoom_and_pan():
    driver = Driver.open("mammals")
    assert driver.press("L w").scene.fit.frame.formula.text == "log(body) ~ log(brain)"
    left, right, *_ = driver.press("z").scene.look.window
    assert driver.press("v right").scene.look.window[0] == pytest.approx(left + (right - left) / 8)
    assert driver.press("0").scene.look.window is None
