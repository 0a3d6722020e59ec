from tests.tui.support import Driver


def test_the_selected_row_lights_up_in_all_six_checks():
    assert Driver.open().press("5 down").text.count("◉") == 6 + 1
