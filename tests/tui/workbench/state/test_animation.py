from tests.tui.support import Driver


def test_any_key_cuts_the_glide_short():
    scene = Driver.open().scene
    scene.press("s")
    assert scene.work.line[1] < scene.display.shown_line[1] < 0
    scene.press("r")
    assert scene.display.shown_line == scene.work.line
