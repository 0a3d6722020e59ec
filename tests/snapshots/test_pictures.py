"""Colour and layout."""

import pytest

from tests.tui.support import Driver
from tui.terminal.app import LinregApp

PICTURES = {
    "dark": ([], "e '40 - 5*wt' enter p left s up tab"),
    "light": (["penguins", "--theme", "light"], "C species enter s"),
    "surface": ([], "2 c left left G"),
    "dialog": ([], "x"),
}


@pytest.mark.parametrize("size", [(80, 24), (140, 45)], ids=["80x24", "140x45"])
@pytest.mark.parametrize("name", PICTURES)
def test_picture(name, size, snap_compare):
    words, keys = PICTURES[name]
    assert snap_compare(LinregApp(Driver.open(*words).press(keys).scene, has_clock=False), terminal_size=size)


def test_without_colour(snap_compare, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert snap_compare(
        LinregApp(Driver.open().press("left p left tab").scene, has_clock=False), terminal_size=(80, 24)
    )
