"""Work that is saved with S, and opened again in the app or by a command."""

import io
import json
import os
import shutil
import sys
from threading import Thread

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_core.errors import LinregError
from linreg_core.workspace.analysis import AnalysisCache
from linreg_core.workspace.saving import saved
from tests.support import REFERENCE
from tests.tui.support import Driver, cli
from tui.workbench.scene import Workbench
from tui.workbench.state.host import Host

DATA = "x,y\n1,2\n2,3\n4,8\n5,7\n"


@pytest.fixture
def work(write, tmp_path):
    driver = Driver.open(write(DATA)).press(f"right p up '#' 2 enter a r S {tmp_path}/work enter")
    return driver, tmp_path / "work.linreg"


def test_work_reopens_whole_even_after_its_folder_moves(work, tmp_path_factory):
    driver, path = work
    assert Driver.open(path).scene.session.workspace == driver.scene.session.workspace
    moved = shutil.move(path.parent, tmp_path_factory.mktemp("elsewhere"))
    assert cli("fit", f"{moved}/work.linreg", "--json").json["n"] == 3


def test_fit_tells_of_other_rows_on_standard_error(work, write):
    write(DATA + "6,9\n")
    result = cli("fit", work[1], "--json")
    assert result.json["n"] == 4
    assert "it had 4 rows, and now has 5." in result.err


def test_the_users_own_options_are_used_again_and_can_be_replaced(write, tmp_path):
    Driver.open(write(DATA + "6,-999\n"), "--missing=-999").press(f"S {tmp_path}/work enter")
    write(DATA + "6,-999\n7,-999\n8,-1\n")
    assert cli("fit", tmp_path / "work.linreg", "--json").json["n"] == 5
    assert cli("fit", tmp_path / "work.linreg", "--missing=-1", "--json").json["n"] == 6


def write_book(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, count in sheets.items():
        sheet = book.create_sheet(title)
        for row in [("x", "y"), *((k, k * k % 7) for k in range(count))]:
            sheet.append(row)
    book.save(path)


@pytest.mark.parametrize("options", [[], ["--sheet", "1"]])
def test_work_stays_on_its_sheet(options, tmp_path):
    book, path = tmp_path / "book.xlsx", tmp_path / "work.linreg"
    write_book(book, spring=5)
    driver = Driver.open(book, *options).press(f"p S {path} enter")
    assert saved.load(path, AnalysisCache())[0].workspace == driver.scene.session.workspace
    for sheets in ({"autumn": 9, "spring": 5}, {"renamed": 5}):
        write_book(book, **sheets)
        session, warning = saved.load(path, AnalysisCache())
        assert (session.fit.n, warning) == (5, "")
    write_book(book, autumn=9)
    assert "no longer has the sheet “spring”" in cli("fit", path).err
    assert cli("fit", path, "--sheet", "autumn", "--json").json["n"] == 9


def pipe_in(monkeypatch, text):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))


def test_work_on_a_pipe_is_saved_with_its_data(monkeypatch, tmp_path):
    for name, data in (("a", DATA), ("b", DATA + "6,9\n")):
        pipe_in(monkeypatch, data)
        Driver.open("-").press(f"'#' 2 enter a S {tmp_path}/{name} enter")
    driver = Driver.open(tmp_path / "a.linreg")
    assert list(driver.scene.fit.frame.y) == [2, 8, 7]
    assert list(driver.press(f"o {tmp_path}/b.linreg enter").scene.fit.frame.y) == [2, 8, 7, 9]


def test_work_on_a_named_pipe_is_saved_with_its_data(tmp_path):
    os.mkfifo(fifo := tmp_path / "fifo")
    Thread(target=fifo.write_text, args=[DATA]).start()
    Driver.open(fifo).press(f"O --missing=3 enter S {tmp_path}/work enter")
    fifo.unlink()
    assert cli("fit", tmp_path / "work.linreg", "--json").json["n"] == 3


def test_a_pipe_too_long_to_keep_is_piped_in_again(monkeypatch, tmp_path):
    data = "x,y,note\n" + "".join(f"{k},{k % 7},{'a' * 1000}\n" for k in range(9000))
    pipe_in(monkeypatch, data)
    driver = Driver.open("-", "y ~ x").press(f"'#' 2 enter a S {tmp_path}/work enter")
    assert "over 8 MB" in driver.scene.message[0]
    assert (tmp_path / "work.linreg").stat().st_size < 10_000
    pipe_in(monkeypatch, data)
    assert cli("fit", tmp_path / "work.linreg", "--json").json["n"] == 8999
    monkeypatch.setattr(os, "isatty", lambda _: True)
    assert "Pipe it in again" in cli("fit", tmp_path / "work.linreg").err


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


ODD = [
    None,
    -1,
    0,
    3,
    10**6,
    10**30,
    1e308,
    "",
    "x",
    "[b]",
    True,
    [],
    [0],
    [1e308, 1],
    [[99, "wt", "a"]],
    {},
    "surface",
    "checks",
]


@settings(max_examples=500)
@given(st.data())
def test_damaged_work_opens_or_gives_our_own_error(data):
    document = json.loads((REFERENCE / f"version-{data.draw(st.integers(1, 2))}.linreg").read_text())
    spots = list(places(document))
    for _ in range(2):
        holder, key = spots[data.draw(st.integers(0, len(spots) - 1))]
        holder[key] = data.draw(st.sampled_from(ODD))
    try:
        session, _ = saved.restore(saved.decode(json.dumps(document).encode(), "a"), AnalysisCache())
    except LinregError as error:
        assert error.message
    else:
        assert "mtcars" in Driver(Workbench(session, Host())).press("right").text


def test_quitting_asks_only_if_saved_work_has_changed(work):
    assert Driver.open(work[1]).press("q").scene.finished
    assert not work[0].press("up q enter").scene.finished
    assert work[0].press("q y").scene.finished


def test_work_from_0_2_opens_without_a_message():
    driver = Driver.open(REFERENCE / "version-1.linreg", size=(100, 30))
    assert (driver.line, driver.scene.message) == ((33, -4), None)
