"""Lessons and classes, line by line."""

import pytest

from linreg_core.lessons.mistakes import LessonMistakes
from linreg_core.lessons.reading import read_lesson
from linreg_core.lessons.records import Records
from tests.tui.plain.support import Talk
from tests.tui.support import cli
from tui.plain.names import name_of
from tui.plain.replay import replay
from tui.workbench.commands.registry import COMMANDS
from tui.workbench.state.host import ClassStatus, Host

NUMBER = 'goal.number = "7"\nhint = "It is odd."'
CHOICES = 'goal.choices = ["Red", "Green", "Blue"]\ngoal.correct = 2'


def everything_said(talk):
    """After each command in the table, from the same start."""
    start, said = talk.scene.session.workspace, [talk.first]
    for command in COMMANDS.commands:
        if command.group != "Lessons" and command.title != "Quit":
            said += [talk.answer(line) for line in (name_of(command), "describe", "details", "escape")]
            talk.scene.session.edit(start.work)
            talk.scene.session.workspace = start
    return "\n".join(said)


def test_a_lock_hides_the_best_line_r_and_the_least_sse(lesson):
    secrets = ("5.344", "37.28", "278.3", "0.87", "0.75")
    said = everything_said(Talk("--lesson", lesson('lock = ["snap", "model"]\ngoal.sse_within = 0.01', "")))
    assert [secret for secret in secrets if secret in said] == []
    assert "the points fall: a strong pattern" in said
    assert "Downhill from here: slope down." in said
    unlocked = Talk("--lesson", lesson(""))
    said = "".join(unlocked.answer(line) for line in ("snap", "x"))
    assert [secret for secret in secrets if secret not in said] == []


@pytest.mark.parametrize(
    ("hidden", "secret"),
    [("r_squared", "R squared"), ("rmse", "RMSE 5"), ("split", " tilt"), ("errors", "1126.05"), ("rows", "Corolla")],
)
def test_a_hidden_figure_is_not_said(lesson, hidden, secret):
    def said(step):
        talk = Talk("--lesson", lesson(step))
        return "".join(map(talk.answer, ("go to row 20", "details", "slope up", "tab", "describe", "summary")))

    assert secret in said("")
    assert secret not in said(f'hide = ["{hidden}"]')


@pytest.mark.parametrize("line", ["@ 3", "find x for typed y 20"])
def test_a_step_that_hides_the_rows_makes_no_prediction_for_the_learner(lesson, line):
    assert "95%" in Talk("--lesson", lesson('hide = ["errors"]')).say(line)
    assert "closed for this step" in Talk("--lesson", lesson('hide = ["rows"]')).refused(line)


def test_a_hidden_row_is_still_placed(lesson):
    answer = Talk("--lesson", lesson('hide = ["rows"]')).say("go to row 20")
    assert answer == "The ringed point is at wt 1.83, mpg 33.9, above your line."


def test_answers_hints_and_progress(lesson):
    path, host = lesson(NUMBER, CHOICES, "goal.sentence = true"), Host(Records.of_user())
    talk = Talk("--lesson", path, host=host)
    assert "Type a number." in talk.first
    assert talk.say("3").startswith("Wrong:")
    assert talk.say("4").startswith("Wrong:")
    assert talk.scene.look.view == "fit"
    assert "Hint: It is odd." in talk.say("hint")
    assert talk.say("answer 7").startswith("7. Right.")
    assert "takes no answer" in talk.refused("answer 8")
    assert "1. Red.\n2. Green.\n3. Blue." in talk.say("")
    assert "1. Red. Already tried." in talk.say("1")
    talk.say("", "2", "next step")
    assert "Type your sentence." in talk.refused("Heavy")
    talk.close()
    talk = Talk("--lesson", path, host=host)
    assert "step 3 of 3" in talk.first
    assert "You have finished the lesson." in talk.say("answer Heavy cars use more fuel.")


def test_a_sentence_that_starts_like_a_command_is_asked_about_and_kept(lesson):
    talk = Talk("--lesson", lesson("goal.sentence = true", "goal.sentence = true"))
    work = talk.scene.work
    for line in ("I think so too", "More weight, less mpg", "Line 40 - 5*wt", "Save fuel", "q is not it", "A car is."):
        assert "Is that your answer?" in talk.say(line)
        talk.say("cancel")
    assert "Type same for: A car is." in talk.say("answer")
    talk.say("cancel", "Heavy cars use more fuel.", "no")
    assert talk.scene.work == work
    talk.say("line 40 - 5*wt", "run")
    assert talk.scene.work.line == (40, -5)
    assert "Least squares" in talk.say("snap to least squares")
    talk.say("answer", "same", "next step", "A heavy car uses more.", "yes")
    given = [talk.scene.session.progress.on(at).text for at in (0, 1)]
    assert given == ["Heavy cars use more fuel.", "A heavy car uses more."]


def test_enter_goes_on_once_a_nudge_has_met_the_goal(lesson):
    talk = Talk("--lesson", lesson('goal.sse_within = 2\nafter = "Good."', ""))
    assert "Goal met." not in talk.say("slope down") + talk.say("")
    assert "Goal met." in talk.say("")
    assert "step 2 of 2" in talk.say("")


def test_lesson_check_replays_the_lesson_and_can_fail(lesson):
    path = lesson(NUMBER, 'goal.reach.model = "mpg ~ hp"')
    assert "with --plain" in cli("lesson", "check", path).out
    file, model = read_lesson(str(path)), ["x", "type:hp", "enter"]
    typed = [line for line, _ in replay(file, [["type:7", "enter"], model]) if line not in ("", "details")]
    assert typed == ["answer 7", "next step", "choose x", "hp", "next step"]
    with pytest.raises(LessonMistakes, match="step 1, solution: With --plain"):
        replay(file, [["type:8", "enter"], model])


class Classroom(Host):
    is_class, poll_seconds = True, 1.0
    next_status, move = ClassStatus(), None

    def poll(self):
        self.status, move, self.move = self.next_status, self.move, None
        return move


def test_polling_gives_what_the_instructor_did_once(lesson):
    host = Classroom(has_files=False)
    talk = Talk("--lesson", lesson("", NUMBER), host=host)
    assert (talk.poll(), talk.poll_seconds) == ("", 1.0)
    host.next_status = ClassStatus(banner="Instructor: Five minutes.")
    assert [talk.poll(), talk.poll()] == ["Instructor: Five minutes.", ""]
    host.next_status = ClassStatus(is_paused=True)
    assert "has paused" in talk.poll()
    line = talk.scene.work.line
    assert "has paused" in talk.refused("slope up")
    assert "points" not in talk.say("describe") + talk.say("details")
    assert talk.scene.work.line == line
    host.next_status, host.move = ClassStatus(snap="locked"), 1
    assert "step 2 of 2" in talk.poll()
    assert "locked" in talk.refused("snap")
    assert "closed in a classroom" in talk.refused("save x")
