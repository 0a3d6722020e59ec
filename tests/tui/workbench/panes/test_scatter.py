import re

from tests.support import table_text
from tests.tui.support import Driver


def test_the_axes_hold_still_and_a_line_out_of_view_leaves_a_sign():
    driver = Driver.open()
    axes = re.findall(r"[0-9]+┤|└.*┬─*", driver.text)
    assert "▼" in "".join(driver.press("e -1e6 enter").lines[:16])
    assert re.findall(r"[0-9]+┤|└.*┬─*", driver.text) == axes


def test_crowded_data_shows_as_density(write):
    text = table_text(x=[k * 37 % 1009 for k in range(30_000)], y=[k * k % 997 + k % 500 for k in range(30_000)])
    assert re.search("▒.*▓", Driver.open(write(text)).text, re.DOTALL)


STEPS, Y = [2, 3, 5, 7, 8, 11, 12, 15], [4.1, 9.7, 12.4, 11.2, 8.9, 7.3, 12.6, 26.5]


def test_the_best_line_on_timestamps_is_drawn_as_if_x_were_centred(write):
    data = write(table_text(x=[1_700_000_000 + step for step in STEPS], y=Y))

    def drawn(x):
        driver = Driver.open(data, f"y ~ I({x}) + I({x}^2) + I({x}^3)").press("s")
        while driver.scene.animation.gliding_line:
            driver.scene.tick()
        rows = enumerate(driver.lines)
        return {(row, column) for row, line in rows for column, glyph in enumerate(line) if "⠀" < glyph <= "⣿"}

    assert len(drawn("x")) > 30
    assert drawn("x") == drawn("(x - 1700000000)")
