"""Taking a lesson: its goals, its feedback and moving between its steps."""

import pytest

from linreg_core.lessons.reading import bundled, read_lesson
from tests.tui.support import Driver
from tui.testing import screen
from tui.workbench.lesson_check import check_lesson


def is_done(driver):
    return driver.scene.course.response(driver.scene.session.progress).done


@pytest.mark.parametrize("name", bundled())
def test_each_bundled_lesson_is_finished_by_keys_in_the_real_app_at_80_by_24(name):
    keys = [key for step in check_lesson(read_lesson(name)) for key in [*step, ">"]]
    assert "You have finished the lesson." in screen(options=["--lesson", name], keys=keys, size=(80, 24))


def test_the_first_lesson_by_answers_worked_out_by_hand():
    keys = "enter e '40-5*wt' enter p enter enter -5,9 enter enter e '33-4*wt' enter p enter enter 2 enter r enter"
    keys += " left*3 up enter s enter enter -5.34 enter enter enter 3 enter enter 21.25 enter enter"
    assert (
        "finished" in Driver.open("--lesson", "best-line").press(f"{keys} enter 'It is far outside.' enter enter").text
    )


@pytest.mark.parametrize(
    ("goal", "wrong", "right"),
    [
        ("sse_within = 0.05", "left enter", "left*9"),
        ("reach = { pins = 2 }", "p enter", "up p"),
        ('reach = { log = "x" }', "L enter", "L"),
        ("reach = { aside = [2] }", "'#' 3 enter a enter", "u '#' 2 enter a"),
        ('number = "slope"', "enter -5.2 enter", "enter -5,34 enter"),
        ('number = "r_squared"', "enter 75 enter", "enter 75% enter"),
        ('choices = ["a", "b"], correct = 2', "enter 1", "enter down enter"),
        ("sentence = true", "enter no enter", "enter 'It goes down.' enter"),
    ],
)
def test_a_wrong_answer_fails_each_kind_of_goal(goal, wrong, right, lesson):
    driver = Driver.open("--lesson", lesson(f"goal = {{ {goal} }}", "")).press(wrong)
    assert not is_done(driver)
    assert "Finish this step first" in driver.press(">").text
    assert is_done(driver.press(right))


def test_an_easier_model_does_not_meet_a_goal_for_sse(lesson):
    assert not is_done(Driver.open("--lesson", lesson("goal.sse_within = 0.05")).press("f 'mpg ~ 1' enter"))


@pytest.mark.parametrize(
    ("number", "typed", "says"),
    [
        ("residual(1)", "2.28", "observed minus fitted"),
        ("slope", "-0.1409", "swapped"),
        ("slope", "37.29", "the intercept"),
        ("sse", "2.949", "RMSE"),
    ],
)
def test_common_slips_get_their_own_feedback(number, typed, says, lesson):
    assert (
        says
        in Driver.open("--lesson", lesson(f'goal.number = "{number}"'))
        .press(f"enter {typed} enter")
        .scene.lesson.feedback[0]
    )


def test_going_back_restores_the_view_that_a_step_was_written_for(lesson):
    driver = Driver.open("--lesson", lesson('setup.view = "summary"', "", 'setup.view = "checks"'))
    assert driver.press("enter enter <").scene.look.view == "summary"
