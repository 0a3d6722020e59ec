"""What each view says."""

import re

import pytest

from linreg_core.support import progress
from tests.tui.plain.support import Talk
from tui.plain.speech import spoken
from tui.workbench.commands.views import VIEW_NAMES


@pytest.mark.parametrize("model", ["mpg ~ wt", "mpg ~ 1", "log(mpg) ~ wt * hp + factor(cyl)", "mpg ~ factor(am) - 1"])
def test_every_view_is_read_in_plain_letters(model):
    talk = Talk("mtcars", model)
    for view in VIEW_NAMES:
        talk.say(view)
        for _ in range(4 if view in ("methods", "checks") else 1):  # through its panels
            text = talk.say("describe") + "\n" + talk.say("details")
            assert text.startswith(view.title())
            assert re.findall(r"[^ -~\n]|  |\bnan\b", text) == [], text
            talk.answer("m")


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["snap"], "slope -5.3445, intercept 37.2851, SSE 278.32"),
        (["line 40 - 5*wt"], "SSE 749.56"),
        (["line 50"], "The line runs above the points all the way."),
        (["line 50", "surface"], "Downhill from here: slope down and intercept down."),
        (["surface", "pivot"], "a long, narrow valley, running from upper left to lower right"),
        (["summary"], "wt: Estimate -5.3445, standard error 0.5591, t value -9.559, p 1.29e-10"),
        (["summary", "details"], "Min -4.5432, 1Q -2.3647, Median -0.1252"),
        (["next method", "details"], "X transposed X = matrix with rows (32, 102.952; 102.952, 360.901)"),
        (["confidence prediction bands"], "95% bands at wt 1.51: mean 27 to 31.4"),
        (["formula mpg ~ factor(cyl)"], "6: 7 points, mpg 17.8 to 21.4, median 19.7"),
        (["colour am"], "Group 1: 13 points"),
        (["go to row 20"], "row 20 (Toyota Corolla): wt 1.835, mpg 33.9, fit 20.09, residual 13.81"),
        (["details"], "Farthest from your line:\nrow 20 (Toyota Corolla)"),
        (["models"], "The best step by AIC is cyl"),
        (["overview", "find column hp", "tab"], "hp ~ mpg, r = -0.776 on 32 rows."),
        (["zoom in"], "this is only what is in view"),
    ],
)
def test_figures_are_those_of_r(lines, words):
    assert words in Talk("mtcars").say(*lines)


def test_a_nudge_says_only_what_changed():
    assert Talk("mtcars").say("slope down").splitlines() == [
        "Better by 151.20, best so far 974.85.",
        "Your line: slope -0.5000, intercept 21.6992, SSE 974.85, RMSE 5.519, R squared 0.134.",
    ]


def test_a_nudge_makes_no_pass_over_the_rows(write):
    rows = "".join(f"{i},{i * 7 % 13},{i + i * i % 11}\n" for i in range(3000))
    talk, passes = Talk(write(f"x,z,y\n{rows}"), "y ~ x + z"), []
    listening = progress.listener.set(lambda task, _: passes.append(task))
    try:
        talk.say("slope up", "intercept down 5", "describe", "surface", "up", "left")
        assert passes == []
        talk.say("fit", "details")
    finally:
        progress.listener.reset(listening)
    assert passes


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("▼ better by 3 · R² −0.5", "Better by 3, R squared -0.5"),
        ("y = 40 − 5·x about x̄", "y = 40 minus 5 times x about the mean of x"),
        ("Such as 40 - 5*wt, not 40 - 5·wt.", "Such as 40 - 5*wt, not 40 minus 5 times wt."),
        ("No. ? lists the keys. H gives a hint.", "No. question mark lists the keys. capital H gives a hint."),
        ("Press - and watch the ★ line.", "Press minus sign and watch the optimum line."),
        ("★ │ größe 体重 ⣿, p —", "größe 体重, p undefined"),
    ],
)
def test_symbols_become_words(written, said):
    assert spoken(written) == said


def test_a_weighted_fit_is_described_by_its_weights(write):
    rows = [(x, x, 1000) if x % 4 == 0 else (x, 40 - x, 1) for x in range(41)]
    path = write("x,y,w\n" + "".join(f"{x},{y},{w}\n" for x, y, w in rows))
    talk = Talk(path, "y ~ x", "--weights", "w")
    assert "by weight, the points rise" in talk.first
    assert "weighted median 4." in talk.say("details")  # of x from 0 to 6
    assert "by weight, the points rise" in talk.say("overview", "find column x", "details")
