"""`linreg lesson list` and `linreg lesson check`."""

import shutil

import pytest

from linreg_core.lessons.records import Records
from tests.support import REFERENCE
from tests.tui.support import Driver, cli
from tui.workbench.state.host import Host


def test_lesson_list():
    assert [row["name"] for row in cli("lesson", "list", "--json").json][::6] == ["best-line", "hidden-group"]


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


def test_the_list_marks_how_far_each_lesson_has_come():
    Driver.open("--lesson", "best-line", host=Host(Records.of_user())).press("enter")
    assert cli("lesson", "list").out.splitlines()[0].endswith("1/12")


def test_a_lesson_of_format_2_must_say_how_such_a_file_is_read(tmp_path):
    lesson = shutil.copytree(REFERENCE / "version-1", tmp_path / "work") / "world.toml"
    lesson.write_text(lesson.read_text().replace("version = 1", "version = 2"))
    assert "Under [data], add keep_subtotals = true" in cli("lesson", "check", lesson).err
    lesson.write_text(lesson.read_text().replace("[data]", "[data]\ndrop_subtotals = true"))
    assert list(Driver.open("--lesson", lesson).scene.fit.frame.numbers["x"]) == [2, 14, 8, 9]
