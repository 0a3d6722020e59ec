import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_core.errors import LinregError
from linreg_core.lessons.format import Goal, Step
from linreg_core.lessons.goals import judge_number
from linreg_core.lessons.reading import bundled, parse_lesson, read_lesson
from linreg_core.lessons.records import Records
from tests.support import Driver, cli, fit_of
from tui.testing import screen
from tui.workbench.commands.registry import COMMANDS
from tui.workbench.lesson_check import check_lesson
from tui.workbench.state.host import ClassStatus, Host

HEAD = 'version = 1\ntitle = "Lab"\n[data]\nsample = "mtcars"\n'
POPULATION = 'version = 1\ntitle = "Lab"\n[data.population]\nintercept = 1\nslope = 2\nsigma = 1\n'


@pytest.fixture
def lesson(write):
    def with_steps(*steps, head=HEAD):
        return write(head + "".join(f'[[step]]\ntext = "Do it."\n{step}\n' for step in steps), "lab.toml")

    return with_steps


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


def test_lesson_list():
    assert [row["name"] for row in cli("lesson", "list", "--json").json][::6] == ["best-line", "hidden-group"]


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


ANSWERS = ["5.344", "37.28", "37.29", "278.3", "height +", "★", "−0.87", "0.753"]


@pytest.mark.parametrize("start", ["", "2", "tab"])
def test_no_key_shows_a_locked_answer(start, lesson):
    path = lesson("", 'lock = ["snap"]\ngoal.sse_within = 0.001')
    keys = {key for command in COMMANDS.commands for key in command.keys[:1]} - {"q", "<", "T"}
    for key in sorted(keys):
        driver = Driver.open("--lesson", path, size=(140, 45)).press(f"s p M b 4 enter {start}").press([key])
        dialog = driver.scene.dialog
        shown = driver.text + (f"{dialog.text} {dialog.shown}" if dialog and key != ":" else "")
        assert not [answer for answer in ANSWERS if answer in shown], key
        assert driver.scene.look.view in ("fit", "surface")


def test_the_palette_and_exports_obey_the_lock(lesson):
    driver = Driver.open("--lesson", lesson('lock = ["snap"]'))
    for command in ("snap", "summary", "export", "run to the end", "ten thousand", "take the method"):
        assert "locked" in driver.press([":", f"type:{command}", "enter"]).scene.dialog.error
        driver.press("esc")


def test_progress_and_the_learners_own_sample_survive_a_restart(lesson, tmp_path):
    path = lesson("", "goal.sentence = true", "", head=POPULATION)

    def start(folder):
        return Driver.open("--lesson", path, host=Host(Records(tmp_path / folder)))

    first = start("ann").press("enter enter 'The slope is two.' enter up p")
    first.scene.close()
    assert start("ann").scene.session.workspace == first.scene.session.workspace
    assert list(start("ann").scene.fit.frame.y) == list(first.scene.fit.frame.y) != list(start("bo").scene.fit.frame.y)


def test_a_lesson_goes_on_where_progress_cannot_be_kept(lesson, write):
    driver = Driver.open("--lesson", lesson("", ""), host=Host(Records(write("", "file") / "state"))).press("enter")
    assert "cannot be kept" in driver.text
    assert "2/2" in driver.text


def test_check_names_each_mistake_by_step_and_field(lesson):
    result = cli("lesson", "check", lesson("hnit = 1\nlock = ['snip']", "goal.tolerance = 'x'\nsetup.view = 'plot'"))
    assert result.status == 1
    places = [line.strip().partition(":")[0] for line in result.err.splitlines()[1:]]
    assert places == ["step 1, hnit", "step 1, lock", "step 2, goal.tolerance", "step 2, setup.view"]
    assert "Did you mean hint?" in result.err


@pytest.mark.parametrize(
    ("step", "says"),
    [
        ('goal.number = "slop"', "step 1, goal.number: There is no quantity"),
        ('lock = ["snap"]\ngoal.reach.snapped = true', "step 1, goal.reach: The key s is refused"),
        ('goal.sse_within = 0.01\nsolution = "right"', "step 1, solution: The goal was not met"),
        ('setup.model = "mpg ~ weight"', "step 1, setup: mtcars has no column"),
        ('goal = { choices = ["a", "b"], correct = 3 }', "step 1, goal.correct"),
        ('goal.number = "n"\nslip = [{ number = "x(99)", say = "No." }]', "step 1, slip 1, number"),
    ],
)
def test_check_finds_a_step_that_cannot_be_finished(step, says, lesson):
    assert says in cli("lesson", "check", lesson(step)).err


def test_a_lesson_reads_only_from_its_own_folder(write, tmp_path):
    outside = write("x,y\n1,2\n2,3\n4,8\n")
    (folder := tmp_path / "lab").mkdir()
    (folder / "link.csv").symlink_to(outside)
    (folder / "own.csv").write_text(outside.read_text())
    for name in ("../data.csv", outside, "link.csv", "own.csv"):
        path = write(f'version = 1\ntitle = "Lab"\ndata.file = "{name}"\n[[step]]\ntext = "Hi"', "lab/lab.toml")
        assert ("own folder" in cli("lesson", "check", path).err) == (name != "own.csv")


def test_a_solution_cannot_write_files(lesson, tmp_path):
    path = lesson(f'goal.reach.pins = 1\nsolution = "S {tmp_path}/out enter p"')
    assert cli("lesson", "check", path).status == 1
    assert not list(tmp_path.glob("out*"))


LINES = [line for line in bundled()["best-line"].read_text().splitlines() if line]
VALUES = ["1", "-1", "nan", "1e999", "true", '"x"', "[]", "[1]", "{}", "[{}]", "{a=1}", "1979-05-27", "9" * 30]


@settings(max_examples=150)
@given(st.integers(0, len(LINES) - 1), st.sampled_from(VALUES), st.booleans())
def test_a_damaged_lesson_reads_or_gives_our_own_error(at, value, deletes):
    changed = [] if deletes else [f"{LINES[at].rpartition('=')[0]}= {value}"]
    try:
        assert parse_lesson("\n".join(LINES[:at] + changed + LINES[at + 1 :]), "lab").step
    except LinregError as error:
        assert error.message.startswith("lab ")


def test_going_back_restores_the_view_that_a_step_was_written_for(lesson):
    driver = Driver.open("--lesson", lesson('setup.view = "summary"', "", 'setup.view = "checks"'))
    assert driver.press("enter enter <").scene.look.view == "summary"


def test_the_list_marks_how_far_each_lesson_has_come():
    Driver.open("--lesson", "best-line", host=Host(Records.of_user())).press("enter")
    assert cli("lesson", "list").out.splitlines()[0].endswith("1/12")


@pytest.mark.parametrize(("number", "typed", "says"), [("0.75", "3/4", None), ("r_squared", "0.7446", "adjusted")])
def test_fractions_and_adjusted_r_squared(number, typed, says):
    fit = fit_of("mtcars")
    feedback = judge_number(Step(text="-", goal=Goal(number=number)), typed, fit, (0.0, 0.0))
    assert feedback is None if says is None else says in feedback


def test_a_right_answer_is_accepted_though_progress_cannot_be_kept(write):
    host = Host(Records(write("", "not-a-folder") / "lessons"))
    driver = Driver.open("--lesson", "look-first", host=host).press("s enter 0.5 enter")
    assert driver.scene.dialog is None
    assert "✓ 0.5" in driver.text and "cannot be kept" in driver.text


def test_a_pause_keeps_a_half_typed_answer():
    driver = Driver.open("--lesson", "look-first").press("enter 0.4")
    for is_paused in (True, False):
        driver.scene.host.status = ClassStatus(is_paused)
        driver.scene.tick()
        assert (driver.scene.dialog is None) == is_paused
    assert driver.scene.dialog.text == "0.4"
