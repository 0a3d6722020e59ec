"""Rows that add up other rows are left out, and rows that only sound like it are not."""

from dataclasses import replace

import pytest

from linreg_core.data.options import ReadOptions
from linreg_core.data.source import Source
from linreg_core.model.frame import WhatIf
from linreg_core.workspace import saved
from linreg_core.workspace.analysis import Library
from linreg_core.workspace.session import Session
from linreg_core.workspace.state import Question
from tests.support import cli, fit_of


def report(label, size=3, combine=sum, is_above=False):
    """Three groups, each with its subtotal; and the x of the true rows."""
    lines, xs = ["region,x,y"], []
    for at, region in enumerate(("East", "North", "West")):
        rows = [(at * size + k + 1, (at * size + k) ** 2 % 23 + 1) for k in range(size)]
        total = [",".join([label.format(region), *(f"{combine(column):.2f}" for column in zip(*rows, strict=True))])]
        lines += total * is_above + [f"{region},{x},{y}" for x, y in rows] + total * (not is_above)
        xs += [x for x, _ in rows]
    return "\n".join(lines) + "\n", xs


def xs_of(text, where="", **options):
    return fit_of(text, "y ~ x", where, **options).frame.numbers["x"].tolist()


@pytest.mark.parametrize(
    "how",
    [
        {"label": "{} Total"},
        {"label": "Total {}"},
        {"label": "Subtotal"},
        {"label": "{} 汇总"},
        {"label": "Total", "is_above": True},
        {"label": "{} Total", "size": 500},
        {"label": "{} Average", "combine": lambda values: sum(values) / len(values)},
    ],
    ids=lambda how: " ".join([how["label"], *list(how)[1:]]),
)
def test_subtotals_are_left_out(how):
    text, xs = report(**how)
    assert xs_of(text) == xs


def test_they_are_listed_and_can_be_asked_for(write):
    text, xs = report("{} Total")
    assert cli("rows", write(text), "y ~ x", "--dropped").out.splitlines()[1] == "4,region marks a subtotal"
    assert len(xs_of(text, keep_subtotals=True)) == len(xs) + 3
    assert xs_of(text, 'region %in% c("East Total", "West Total")') == [6, 24]


def test_a_label_is_not_enough():
    assert xs_of("film,x,y\nUp,1,5\nJaws,3,2\nTotal Recall,2,9\nHeat,7,1\nAlien,5,4\n") == [1, 3, 2, 7, 5]


def test_total_as_one_group_among_others_is_kept_and_named(write):
    rows = (f"{x},Men,{x},{x + 2}\n{x},Women,3,{x * x}\n{x},Total,{x + 3},{x * x + x + 2}\n" for x in (1, 2, 5))
    result = cli("fit", write("year,sex,x,y\n" + "".join(rows)), "y ~ x", "--json")
    assert result.json["n"] == 9
    assert "count twice" in result.err


def test_an_unlabelled_sum_under_a_long_table():
    rows = [(k % 17 + 0.5, k % 29) for k in range(1000)]
    text = "".join(f"{x};{y}\n" for x, y in [("x", "y"), *rows, map(sum, zip(*rows, strict=True))]).replace(".", ",")
    assert xs_of(text) == [x for x, _ in rows]


def test_a_doubling_series_keeps_its_last_row():
    assert xs_of("x,y\n1,3\n1,3\n2,6\n4,12\n8,24\n") == [1, 1, 2, 4, 8]


@pytest.mark.parametrize("text", [report("{} Total")[0], "g,x,y\na,1,2\nb,2,5\nc,4,4\nMean,2,3\nCV%,65,41\n"])
def test_work_saved_when_such_rows_were_fitted_opens_whole(text, write):
    path, moved = str(write(text)), WhatIf(cells=((0, "y", 9.0),))
    before = Session.open(
        Question(Source(path=path, options=ReadOptions(keep_subtotals=True, footer=0)), "y ~ x", "", moved)
    )
    stored = saved.decode(saved.encode(before), "work")
    stored = replace(stored, workspace=saved.with_source(stored.workspace, Source(path=path)))
    session, warning = saved.restore(stored, Library())
    assert (warning, session.fit.n, session.work.question.what_if) == ("", text.count("\n") - 1, moved)
