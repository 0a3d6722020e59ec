import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_core.errors import LinregError
from linreg_core.storage import write_atomically
from linreg_core.workspace import saved
from linreg_core.workspace.analysis import Library
from tests.support import REFERENCE, Driver, cli
from tui.host import Host
from tui.workbench import Workbench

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


def test_changed_data_is_noticed_but_resaving_it_is_not(work, write):
    write(DATA.replace(",", ";").replace("\n", "\r\n"))
    assert "has changed" not in cli("fit", work[1]).err
    write(DATA.replace("8", "9"))
    result = cli("fit", work[1], "--json")
    assert "has changed" in result.err
    assert result.json["n"] == 4


def test_version_1_opens():
    driver = Driver.open(REFERENCE / "version-1.linreg", size=(100, 30))
    assert driver.line == (33, -4)
    assert [(pin.letter, pin.line) for pin in driver.scene.work.pins] == [("A", (40, -5))]
    assert (driver.scene.fit.n, driver.scene.look.residuals, driver.scene.message) == (31, "squares", None)


def test_a_later_version_is_refused(write):
    assert "Upgrade" in cli("fit", write('{"format": "linreg-work", "version": 2}', "a.linreg")).err


def test_a_failed_write_leaves_the_old_file_and_nothing_else(write):
    path = write("old")

    def pieces():
        yield b"new"
        raise OSError(28, "No space left on device")

    with pytest.raises(LinregError, match="no space left"):
        write_atomically(path, pieces())
    assert [(each.name, each.read_text()) for each in path.parent.iterdir()] == [(path.name, "old")]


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


@settings(max_examples=300)
@given(st.data())
def test_damaged_work_opens_or_gives_our_own_error(data):
    document = json.loads((REFERENCE / "version-1.linreg").read_text())
    spots = list(places(document))
    for _ in range(2):
        holder, key = spots[data.draw(st.integers(0, len(spots) - 1))]
        holder[key] = data.draw(st.sampled_from(ODD))
    try:
        session, _ = saved.restore(saved.decode(json.dumps(document).encode(), "a"), Library())
    except LinregError as error:
        assert error.message
    else:
        assert "mtcars" in Driver(Workbench(session, Host())).press("right").text


def test_quitting_asks_only_if_saved_work_has_changed(work):
    assert Driver.open(work[1]).press("q").scene.finished
    assert not work[0].press("up q enter").scene.finished
    assert work[0].press("q y").scene.finished
