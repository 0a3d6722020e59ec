import json
import re

import pytest

from tests.support import Driver, table_text
from tui.framework.scene import Pointer
from tui.testing import screen
from tui.workbench.commands.lessons import go_to
from tui.workbench.commands.registry import COMMANDS


def row(driver, name):
    line = next(line for line in driver.lines if re.match(rf"│ [●★◆▲] {name} ", line))
    return re.findall(r"−?[0-9][0-9.e−-]*", line.partition(name)[2])


def drag(driver, start, end):
    for kind, place in (("down", start), ("drag", end), ("up", end)):
        driver.scene.point(Pointer(kind, *place))
        driver.scene.render(driver.size)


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


def test_the_excess_is_split_into_height_and_tilt():
    assert "471.24 = 467.72 height + 3.52 tilt" in Driver.open("--slope", -5, "--intercept", 40, size=(140, 45)).text


def test_a_line_worse_than_the_mean_says_so():
    driver = Driver.open().press("right")
    assert "▲ worse by" in driver.text
    assert "worse than the mean" in driver.text
    assert "▼ better by" in driver.press("left left").text


def test_the_slope_turns_about_the_mean_or_about_zero():
    driver = Driver.open().press("left")
    assert driver.line == pytest.approx((20.090625 + 0.5 * 3.21725, -0.5))
    assert driver.press("c + left").line == pytest.approx((20.090625 + 0.5 * 3.21725, -1.5))


def test_a_run_of_nudges_is_one_undo_and_every_edit_can_be_undone_and_redone():
    driver = Driver.open()
    states = [driver.scene.work]
    for keys in (
        "left left up",
        "p",
        "down right",
        "s",
        "x hp enter",
        "L",
        "/ 'cyl > 4' enter",
        "tab a esc",
        "o cars enter",
    ):
        states.append(driver.press(keys).scene.work)
    assert len(set(states)) == len(states)
    assert [driver.press("u").scene.work for _ in states[1:]] == states[-2::-1]
    assert [driver.press("U").scene.work for _ in states[1:]] == states[1:]


def test_pins_are_recalled_and_removed():
    driver = Driver.open().press("e '40,-5' enter p up p P enter")
    assert driver.line == (40, -5)
    assert [pin.letter for pin in driver.press("P x").scene.work.pins] == ["B"]


def test_any_key_cuts_the_glide_short():
    scene = Driver.open().scene
    scene.press("s")
    assert scene.work.line[1] < scene.display.shown_line[1] < 0
    scene.press("r")
    assert scene.display.shown_line == scene.work.line


def test_the_data_pane_is_live_and_sorts():
    driver = Driver.open("--slope", -5, "--intercept", 40, size=(140, 24))
    assert re.search(r"Mazda RX4 +2.620 21.0 26.90 +−5.90 +34.81 +4.6%", driver.text)
    assert "Lotus Europa" in driver.press("tab right right").lines[3]
    assert "Lincoln" in driver.press("enter").lines[3]
    assert "Lotus Europa" in driver.press("end").text


def test_the_selected_row_lights_up_and_a_click_on_it_selects_it():
    driver = Driver.open(size=(120, 40)).press("'#' 20 enter")
    place = driver.find("◉")
    assert "◉" not in driver.press("esc").text
    before = driver.line
    drag(driver, place, place)
    assert (driver.scene.look.selected, driver.line) == (19, before)


def test_dragging_near_the_pivot_lifts_and_farther_out_turns():
    driver = Driver.open(size=(120, 40))
    (x, y), start = driver.find("✛"), driver.line
    drag(driver, (x, y), (x, y - 4))
    assert driver.line[0] > start[0]
    assert (driver.line[1], driver.find("✛")) == (0, (x, y - 4))
    drag(driver, (115, y), (115, y + 8))
    assert driver.line[1] < 0
    assert driver.press("u u").line == start


def test_the_axes_hold_still_and_a_line_out_of_view_leaves_a_sign():
    driver = Driver.open()
    axes = re.findall(r"[0-9]+┤|└.*┬─*", driver.text)
    assert "▼" in "".join(driver.press("e -1e6 enter").lines[:16])
    assert re.findall(r"[0-9]+┤|└.*┬─*", driver.text) == axes


def test_crowded_data_shows_as_density(write):
    text = table_text(x=[k * 37 % 1009 for k in range(30_000)], y=[k * k % 997 + k % 500 for k in range(30_000)])
    assert re.search("▒.*▓", Driver.open(write(text)).text, re.DOTALL)


def test_dropped_rows_are_counted_and_listed():
    assert "2 rows dropped" in Driver.open("penguins").press("up").text
    assert re.search(r"272 +Gentoo: body_mass_g is missing", screen("penguins", keys="i"))


def test_a_refused_change_leaves_the_work_as_it_was():
    driver = Driver.open("anscombe", "y4 ~ x4").press("up")
    before = driver.scene.work
    assert "x4 is constant" in driver.press("'#' 8 enter a").text
    assert "too far" in driver.press("e 1e308 enter").scene.dialog.error
    assert driver.scene.work == before


@pytest.mark.parametrize(
    ("formula", "axis"),
    [
        ("log(mpg) ~ log(wt)", " log(wt) ╯"),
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


def test_the_summary_says_what_the_slope_means():
    text = " ".join(Driver.open(size=(140, 45)).press("4").text.replace("│", "").split())
    assert "mpg is on average 5.344 miles/gallon lower" in text
    assert "from −6.486 to −4.203 (95% confidence)" in text


def test_the_selected_row_lights_up_in_all_six_checks():
    assert Driver.open().press("5 down").text.count("◉") == 6 + 1


def test_a_typed_prediction():
    assert (
        "21.25; 95% mean 20.12 to 22.38, new case 14.93 to 27.57" in Driver.open(size=(120, 30)).press("@ 3 enter").text
    )


def test_what_if_moves_the_optimum_and_never_the_file(write):
    path = write(text := table_text(x=[0, 1, 2, 3], y=[0, 1, 2, 9]))
    driver = Driver.open(path).press("s '#' 4 enter a")
    assert row(driver, "optimum")[:2] == ["1.0000", "0.0000"]
    assert row(driver.press("A '1, 5' enter"), "optimum")[:2] == ["1.0000", "1.0000"]
    assert float(row(driver.press("m up"), "optimum")[1]) > 1
    assert row(driver.press("R"), "optimum")[:2] == ["2.8000", "−1.2000"]
    assert path.read_text() == text


def test_an_outlier_pulls_least_squares_but_not_least_absolute_error():
    driver = Driver.open("anscombe", "y3 ~ x3").press("M s")
    assert float(row(driver, "least MAE")[0]) == pytest.approx(0.345, abs=0.001)
    assert float(row(driver, "optimum")[0]) == pytest.approx(0.5, abs=0.001)


def test_swap_logs_zoom_and_pan():
    driver = Driver.open("mammals")
    assert driver.press("L w").scene.fit.frame.formula.text == "log(body) ~ log(brain)"
    left, right, *_ = driver.press("z").scene.look.window
    assert driver.press("v right").scene.look.window[0] == pytest.approx(left + (right - left) / 8)
    assert driver.press("0").scene.look.window is None


def test_pasted_cells_open_and_dates_show_on_the_axis():
    driver = Driver.open(size=(120, 30)).press(["o", "type:day\tsales\n2020-01-15\t3\n2021-06-01\t5\n2024-01-20\t4\n"])
    assert re.search(r"2021 +2022 +2023", driver.text)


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


def test_the_mouse_sets_the_line_on_the_surface():
    driver = Driver.open(size=(140, 45)).press("2")
    place = next((line.index("★"), y) for y, line in enumerate(driver.lines) if y > 2 and "★" in line)
    drag(driver, place, place)
    assert driver.line[1] == pytest.approx(-5.34, abs=0.4)


def test_the_first_order_conditions_reach_zero_at_the_snap():
    driver = Driver.open("--slope", -5, "--intercept", 40).press("3")
    assert "Σe = −122.34" in driver.text
    assert "(21 − 26.9)²" in driver.text
    assert re.search(r"Σe = 0 +Σx·e = 0 ", driver.press("s").text)


def test_a_methods_line_can_be_taken():
    assert Driver.open().press("3 m a").line == pytest.approx((37.285126167342, -5.34447157272268))


def test_help_and_the_palette_list_every_command():
    page = "".join(text for line in Driver.open().press("?").scene.dialog.page for text, _ in line)
    assert [command.title for command in COMMANDS.commands if command.title not in page] == []
    assert len(Driver.open().press(":").scene.dialog.shown) == len(COMMANDS.commands)
    assert "Converged" in Driver.open().press(": 'to the end' enter").text


def test_no_two_commands_share_a_key_in_one_place():
    places = [(key, scope) for command in COMMANDS.commands for key in command.keys for scope in command.scopes or [""]]
    assert len(places) == len(set(places))


@pytest.mark.parametrize(
    "keys", ["s b r", "2 G", "3", "3 m", "3 m m", "3 m m m", "4", "5 down", "6 g", "6 m m g", "?", "x"]
)
def test_ascii_mode_uses_nothing_else(keys):
    assert screen(keys=keys, options=["--ascii"]).isascii()


@pytest.mark.parametrize("keys", ["tab", "4", "x", "f", "e", "i", "p P"])
def test_names_that_look_like_markup_stay_text(keys, write):
    path = write("wt [kg],x[/y],[@click=app.quit]n[/]\n1,2,[b]a\n2,3,[/b]\n4,8,c\n", "[red].csv")
    shown = screen(str(path), keys=keys, size=(140, 45))
    assert all(name in shown for name in ("wt [kg]", "x[/y]", "[red].csv"))


def test_setting_a_row_aside_selects_its_neighbour():
    driver = Driver.open("mtcars").press("tab down*20 a a")
    assert driver.scene.work.question.what_if.aside == (20, 21)
    assert driver.press("end a").scene.look.selected == 30


def test_a_click_on_a_row_gives_the_table_the_arrows():
    driver = Driver.open("mtcars")
    line = driver.line
    driver.scene.point(Pointer("down", *driver.find("Datsun")))
    assert (driver.press("down").scene.look.selected, driver.line) == (3, line)


def test_choices_cover_nothing_and_take_a_click():
    driver = Driver.open("--lesson", "four-roads")
    go_to(driver.scene, 7)
    text = driver.press("enter").text
    assert all(part in text for part in ("Which road suffers most?", "▸ 1 Correlation", "reference"))
    driver.scene.point(Pointer("down", *driver.find("2 Normal equations")))
    assert "✓ Forming" in driver.text


def test_choices_too_long_for_the_pane_get_a_dialog(write):
    choices = json.dumps([f"Choice {k} " + "goes on " * 7 for k in range(1, 9)])
    step = f'[[step]]\ntext = "Which?"\ngoal = {{ choices = {choices}, correct = 8 }}'
    lesson = write(f'version = 1\ntitle = "T"\n[data]\nsample = "cars"\n{step}', "long.toml")
    assert "8 Choice 8 goes on" in screen(options=["--lesson", str(lesson)], keys="enter", size=(80, 24))
