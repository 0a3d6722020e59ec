"""What-if changes stay with their rows when the file changes."""

import os
import random

import pytest

from linreg_core.data.source import Source
from linreg_core.model.specification import WhatIf
from linreg_core.workspace import edits
from linreg_core.workspace.analysis import AnalysisCache
from linreg_core.workspace.saving import anchors, saved
from linreg_core.workspace.session import Session
from linreg_core.workspace.state import FitRequest
from tests.support import session_of

ROWS = ["ash,1,2", "beech,2,3", "cedar,3,19", "elm,4,8", "fir,5,7", "hazel,6,11"]
TWINS = ["a,1,2", "t,3,5", "b,2,9", "c,4,4", "t,3,5", "d,6,1"]


@pytest.fixture
def reopen(write):
    def after(before, now, what_if, selected=None, header="name,x,y", header_now=None):
        path = write("\n".join([header, *before]) + "\n")
        session = Session.open(FitRequest(Source(path=str(path)), formula="y ~ x", what_if=what_if))
        session.show(selected=selected)
        stored = saved.encode(session)
        write("\n".join([header_now or header, *now]) + "\n")
        return saved.restore(saved.decode(stored, "work"), AnalysisCache())

    return after


@pytest.mark.parametrize("is_large", [False, True])
@pytest.mark.parametrize("seed", range(25))
def test_changes_follow_their_rows_through_any_sorting_adding_and_removing(seed, is_large, reopen, monkeypatch):
    if is_large:
        monkeypatch.setattr(anchors, "MAX_CELLS", 0)
    draw = random.Random(seed)
    before = [f"plant {k},{draw.choice([1, 2, 3, ''])},{draw.randrange(3)}" for k in range(30)]
    now = [*draw.sample(before, 24), *(f"new {k},{draw.randint(1, 3)},{draw.randrange(3)}" for k in range(seed % 9))]
    draw.shuffle(now)
    *aside, moved, selected = draw.sample(range(30), 6)
    what_if = WhatIf(tuple(sorted(aside)), 1, ((moved, "y", 50.0), (30, "x", 9.0), (30, "y", 60.0)))
    session, warning = reopen(before, now, what_if, selected)

    place = {row: now.index(text) for row, text in enumerate(before) if text in now}
    cells = [(place[moved], "y", 50.0)] if moved in place else []
    assert session.work.question.what_if == WhatIf(
        tuple(sorted(place[row] for row in aside if row in place)),
        1,
        (*cells, (len(now), "x", 9.0), (len(now), "y", 60.0)),
    )
    assert session.look.selected == place.get(selected)
    for row in [*aside, moved]:
        assert (f"(name plant {row}," in warning) == (row not in place)


def test_a_change_to_an_edited_row_is_named_and_not_applied(reopen):
    now = [row.replace("19", "6") for row in ROWS]
    session, warning = reopen(ROWS, now, WhatIf((0, 2)), selected=2)
    assert (list(session.fit.frame.y), session.look.selected) == ([3, 6, 8, 7, 11], None)
    assert "row 3 (name cedar, y 19, x 3), set aside" in warning


@pytest.mark.parametrize(
    ("now", "aside", "aside_now"),
    [
        (["z,9,9", *TWINS], (4,), (5,)),
        ([*TWINS, "t,3,5"], (4,), (4,)),
        (sorted(TWINS), (4,), (5,)),
        (sorted(TWINS), (1, 4), (4, 5)),
        (TWINS[:1] + TWINS[2:], (4,), (3,)),  # the other copy went
        (TWINS[:4] + TWINS[5:], (4,), ()),  # this copy went
        (TWINS[:1] + TWINS[2:], (1,), ()),
        (sorted(TWINS)[:-1], (4,), ()),  # either may have gone
        (sorted(TWINS)[:-1], (1, 4), (4,)),
    ],
)
def test_identical_rows_are_told_apart(now, aside, aside_now, reopen):
    session, warning = reopen(TWINS, now, WhatIf(aside))
    assert session.work.question.what_if.aside == aside_now
    assert ("Not applied" in warning) == (len(aside_now) < len(aside))


def test_columns_outside_the_model_tell_rows_apart(reopen):
    before = ["1,2,10", "3,5,40", "3,5,20", "4,4,70"]
    session, _ = reopen(before, before[::-1], WhatIf((1,)), header="x,y,z")
    assert session.work.question.what_if.aside == (2,)
    session, _ = reopen(before, ["3,5,30", *before[:1], *before[2:]], WhatIf((1,)), header="x,y,z")
    assert session.work.question.what_if.aside == ()


def test_a_column_that_numbers_the_rows_may_move_with_them_or_be_written_afresh(reopen):
    def numbered(rows):
        return [f"{at},{row}" for at, row in enumerate(rows, start=1)]

    for now, aside in ((numbered(["z,9,9", *TWINS]), 5), (numbered(TWINS)[::-1], 1)):
        session, _ = reopen(numbered(TWINS), now, WhatIf((4,)), header="id,name,x,y")
        assert session.work.question.what_if.aside == (aside,)


@pytest.mark.parametrize(
    ("header", "now"),
    [("name,x,y,z", [f"{row},0" for row in ROWS]), ("x,y", [row.partition(",")[2] for row in ROWS])],
)
def test_other_columns_may_come_and_go(header, now, reopen):
    session, warning = reopen(ROWS, now, WhatIf((2,)), header_now=header)
    assert (session.work.question.what_if.aside, warning) == ((2,), "")


def test_odd_cells_are_found_again(reopen):
    before = [",1,2,-0.0", f"{'é' * 300},2,3,inf", '"two\nlines",3,19,', " pad ,4,8,1", *(f"{r},1" for r in ROWS)]
    now = [row.replace("\n", "\r\n") for row in before[::-1]]
    session, _ = reopen(before, now, WhatIf((0, 1, 2, 3)), header="name,x,y,z")
    assert session.work.question.what_if.aside == (6, 7, 8, 9)


def test_work_is_tied_to_the_rows_as_read_even_if_the_file_changed_while_open(write):
    path = write("x,y,a,b,c,d,e\n" + "".join(f"{x},{x * x},1,1,1,1,1\n" for x in range(5)))
    session = Session.open(FitRequest(Source(path=str(path)), formula="y ~ x", what_if=WhatIf((1,))))
    write("x,y\n" + "".join(f"{x},{x * x}\n" for x in range(4, -1, -1)))
    os.utime(path, (0, 0))
    restored, _ = saved.restore(saved.decode(saved.encode(session), "work"), AnalysisCache())
    assert list(restored.fit.frame.y) == [16, 9, 4, 0]


def test_moving_a_point_or_the_selection_takes_no_new_pass_over_the_rows(monkeypatch):
    session = session_of("cars")

    def move_and_select(dist, selected):
        session.ask(session.analyses.analyse(edits.with_cells(session.work.question, 2, {"dist": dist})))
        session.show(selected=selected)
        return saved.decode(saved.encode(session), "work")

    move_and_select(9.0, selected=2)
    monkeypatch.delattr(anchors, "rows_holding")
    stored = move_and_select(14.0, selected=4)
    assert [(anchor.row, set(anchor.cells)) for anchor in stored.anchors.every] == [(4, {8, 16}), (2, {7, 4})]
