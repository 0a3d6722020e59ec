from tests.tui.support import Driver


def test_a_descent_is_one_undo_and_can_be_paused():
    driver = Driver.open().press("2")
    start, scene = driver.line, driver.scene
    scene.press("g")
    scene.tick()
    scene.press("g")
    scene.tick()
    assert scene.work.step == 2
    assert "Converged" in driver.press("n G").text
    assert driver.press("u").line == start


def test_a_descent_with_a_rate_too_large_is_stopped_and_explained():
    assert "at a rate above 0.164" in Driver.open(size=(140, 45)).press("2 d 'rate 0.2' enter g").text
