from tests.tui.support import Driver


def test_any_key_cuts_the_glide_short():
    scene = Driver.open().scene
    scene.press("s")
    assert scene.work.line[1] < scene.display.shown_line[1] < 0
    scene.press("r")
    assert scene.display.shown_line == scene.work.line


def test_a_descent_stops_even_for_a_key_that_leaves_the_line_where_it_is():
    scene = Driver.open().press("2").scene
    scene.press("g")
    scene.tick()
    assert scene.display.is_playing
    scene.press("B")
    assert not scene.display.is_playing
