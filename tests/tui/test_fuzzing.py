"""Whatever a lesson, a course, a roster or a plain command holds gives a result or our own error."""

import openpyxl
import pytest

from linreg_core.errors import LinregError
from linreg_core.lessons.reading import read_lesson
from tests.fuzzing import check_mutants
from tests.tui.plain.support import Talk
from tests.tui.support import Driver
from tui.classroom.records.course.file import read_course
from tui.classroom.records.students.roster import read_roster
from tui.workbench.lesson_check import check_lesson
from tui.workbench.state.host import Host

LESSON = """version = 3
title = "Lab"
[data]
{data}
[[step]]
id = "first"
text = "Is it {{slope:1}}?"
setup = {{ where = "{x} > 0", aside = ['largest("residual")'], line = "1 + 2*x", select = "random_row(1)" }}
goal = {{ number = "predict(3) * 2", tolerance = 0.01 }}
[[step]]
text = 'You said {{answer("first")}}.'
setup = {{ weights = "{x}^2", se = "hac", lags = 2, panel = 1, rate = 0.1, steps = 5 }}
goal = {{ choices = ['{{at_step("first", r)}}', "no"], correct = 1 }}
"""
COURSE = """version = 1
title = "Statistics"
time_zone = "Europe/Paris"
late = { penalty_per_day = 10, days = 5 }
[[lesson]]
use = "best-line"
opens = 2027-01-11T09:00:00+01:00
due = "2027-01-18 23:59"
"""


def converse(lines):
    talk = Talk("mtcars", host=Host(has_files=False))
    for line in lines.split("\n"):
        if not talk.finished:
            assert "\x1b" not in talk.answer(line)


FILES = {
    "lesson": (
        lambda path: check_lesson(read_lesson(str(path))),
        LESSON.format(x="speed", data='sample = "cars"\nsubsample = 20\nkeep = [1, 49]'),
        LESSON.format(
            x="x", data='model = "y ~ x"\nsimulate = { n = 20, columns = { x = "uniform(1, 9)", y = "normal(x, 1)" } }'
        ),
        LESSON.format(x="x", data="population = { intercept = 1, slope = 2, sigma = 3, n = 20, x_from = 1, x_to = 9 }"),
    ),
    "course": (lambda path: read_course(path, [], lambda _: None), COURSE),
    "roster": (
        read_roster,
        "name\nAnn Lee\nBo Chen\n",
        'Student,ID,SIS User ID,SIS Login ID,Section\nPoints Possible,,,,\n"Lee, Ann",1,a1,ann,A\nBo,2,b2,bo,A\n',
        "sep=;\nFirst name;Last name;ID number;Email address\nAnn;Lee;007;ann@example.org\n",
    ),
}
COMMANDS = (
    "up 3\nline 40 - 5*wt\npin\nsnap\ndetails\nhelp line",
    "formula mpg ~ wt + hp\npredict wt=3, hp=120\nsummary\nundo 2\nmore",
    "filter cyl > 4\nweights 1/hp\nx\n2\nchecks\ndescribe\nrows\ndown 2",
)


@pytest.mark.parametrize(("name", "count"), [("lesson", 12), ("course", 30), ("roster", 200)])
def test_any_file_gives_a_result_or_our_own_error(name, count, write):
    read, *seeds = FILES[name]
    check_mutants(lambda text: read(write(text, "file.toml")), seeds, count)


def test_any_plain_command_is_answered():
    check_mutants(converse, COMMANDS, 10)


@pytest.mark.parametrize("name", ["lesson", "course"])
@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("a." * 300 + "a = 1", "200 dots"),
        ('"\u2028".' * 300 + "a = 1", "200 dots"),
        ("version = 0x" + "f" * 5000, "TOML"),
    ],
    ids=["dots", "dots and line separators", "hexadecimal"],
)
def test_toml_that_is_too_deep_or_too_long_is_refused(name, text, says, write):
    with pytest.raises(LinregError, match=says):
        FILES[name][0](write(text, "file.toml"))


@pytest.mark.parametrize(
    ("data", "more", "says"),
    [('sample = "cars"', "[[step]]\n" * 101, "1 to 100 tables"), (f'file = "{"a" * 300}"', "", "is not a file")],
    ids=["steps", "file name"],
)
def test_a_lesson_past_a_limit_is_refused(data, more, says, write):
    with pytest.raises(LinregError) as caught:
        FILES["lesson"][0](write(LESSON.format(x="speed", data=data) + more, "file.toml"))
    assert says in caught.value.describe(80)


@pytest.mark.parametrize(
    "step",
    [
        'setup.aside = ["0"]',
        "setup.aside = [51]",
        "goal.reach.aside = [51]",
        f'setup.select = "{"9" * 400}"',
    ],
    ids=["zero", "past the end", "in a goal", "huge"],
)
def test_a_row_that_the_data_lacks_is_a_mistake(step, write):
    text = f'version = 3\ntitle = "Lab"\ndata.sample = "cars"\n[[step]]\ntext = "Look."\n{step}\n'
    with pytest.raises(LinregError) as caught:
        FILES["lesson"][0](write(text, "file.toml"))
    assert "no row" in caught.value.describe(80)


def test_an_old_lesson_that_sets_aside_a_row_past_the_end_still_opens(write):
    text = 'version = 1\ntitle = "Lab"\ndata.sample = "cars"\n[[step]]\ntext = "Look."\nsetup.aside = [2, 51]\n'
    assert Driver.open("--lesson", write(text, "old.toml")).scene.fit.n == 49


def test_a_step_that_cannot_be_set_up_leaves_the_work_as_it_was(write):
    head = 'version = 3\ntitle = "Lab"\ndata = { sample = "mtcars", model = "mpg ~ wt" }\n'
    broken = 'text = "See."\nsetup = { model = "mpg ~ hp", line = "best", coefficient = "wt" }\n'
    text = "[[step]]\n".join([head, 'text = "Look."\n', broken])
    app = Driver.open("lesson", "run", write(text, "lab.toml")).press("right")
    before = app.scene.work
    assert "no coefficient" in app.press("enter").text
    assert (app.scene.work, app.scene.session.progress.step) == (before, 0)


def test_a_choice_that_quotes_its_own_answer_comes_to_an_end(write):
    choices = ["again " + "{answer('own')}" * 100, "no"]
    step = f'id = "own"\ntext = "Pick."\ngoal = {{ poll = true, choices = {choices} }}\n'
    head = 'version = 3\ntitle = "Lab"\n[data]\nsample = "cars"\n'
    text = "[[step]]\n".join([head, step, "text = \"You said {answer('own')}.\""])
    assert "You said again again" in Talk("lesson", "run", write(text, "lab.toml")).say("1", "enter")


def test_a_roster_that_is_far_too_large_is_refused(write, tmp_path):
    with pytest.raises(LinregError, match="2,000 names"):
        read_roster(write("name\n" * 10_000 + "Ann\n"))
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "Ann", "stray"
    book.save(tmp_path / "roster.xlsx")
    with pytest.raises(LinregError, match="stray cells"):
        read_roster(tmp_path / "roster.xlsx")


@pytest.mark.parametrize(("sigma", "shown"), [("1e-14", "100 draws"), ("1e-320", "The fit is perfect")])
def test_a_population_with_almost_no_error_can_be_sampled(sigma, shown, write):
    data = f"data.population = {{ intercept = 1, slope = 1, sigma = {sigma} }}"
    lesson = write(f'version = 3\ntitle = "Lab"\n{data}\n[[step]]\ntext = "Look."\n', "lab.toml")
    assert shown in Driver.open("--lesson", lesson, size=(140, 45)).press("6 g").text
