from queue import SimpleQueue

import numpy as np
from textual.geometry import Size

from tests.support import table_text
from tests.tui.support import Driver


def test_the_selected_row_lights_up_in_all_six_checks():
    assert Driver.open().press("5 down").text.count("◉") == 6 + 1


def test_uneven_spread_is_named_and_its_remedy_is_a_key_away():
    driver = Driver.open("simulated").press("5")
    assert "the spread is uneven. F chooses" in driver.text
    assert "which these errors allow for" in driver.press("F enter").text
    assert "HC3" in driver.lines[0]
    assert all(text in driver.press("4").text for text in ("(HC3)", "0.2259"))
    assert "(HC3)" not in driver.press("u").text


def test_rows_are_reached_in_order_of_influence_and_of_leverage():
    driver = Driver.open().press("5")
    for key, car in (("n", "Chrysler Imperial"), ("n", "Toyota Corolla"), ("escape N", "Lincoln Cont")):  # as in R
        assert car in driver.press(key).text


def test_a_hundred_points_in_a_small_panel_are_dots_and_neither_a_blot_nor_shading():
    shown = Driver.open("simulated").press("5").text
    assert not set("•░▒▓") & set(shown)
    assert sum("⠁" <= glyph <= "⣿" for glyph in shown) > 100


def test_on_large_data_the_plots_are_worked_out_one_at_a_time(write):
    x = np.arange(20_001)
    path, posted = write(table_text(x=x, y=x * 7919 % 101)), SimpleQueue()
    driver, running = Driver.open(path, "y ~ x"), []
    driver.scene.jobs.post = posted.put
    driver.press("5")
    while slots := driver.scene.jobs.slots:
        running.append([slot for slot in slots if slot.startswith("check ")])
        driver.scene.attempt(posted.get(timeout=30))
        driver.scene.render(driver.size)
    assert max(map(len, running)) == 1
    assert driver.text == Driver.open(path, "y ~ x").press("5").text


def test_escape_stops_the_plots_that_are_waiting_too(write):
    x, posted = np.arange(20_001), SimpleQueue()
    driver = Driver.open(write(table_text(x=x, y=x * 7919 % 101)), "y ~ x")
    driver.press("5").size = Size(140, 45)  # at a new size, only the plots are worked out again
    driver.scene.jobs.post = posted.put
    assert (driver.text.count("Working"), driver.scene.jobs.slots) == (6, ["check 0"])
    assert driver.press("escape").scene.jobs.slots == []
    assert driver.text.count("Cancelled.") >= 6
    assert driver.press("down").scene.jobs.pending("check 0")
