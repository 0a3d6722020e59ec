"""The Textual app, run without a terminal."""

import os
import subprocess

import pytest

from tests.support import LINREG
from tests.tui.support import Driver, cli
from tui.terminal.app import LinregApp
from tui.testing import screen
from tui.workbench.scene import Workbench


def test_screens_are_the_same_bytes_whatever_the_environment():
    words = ["--keys", "left p s x", "--svg"]
    odd = {
        **os.environ,
        "NO_COLOR": "1",
        "TERM": "dumb",
        "LC_ALL": "C",
        "COLUMNS": "20",
        "TEXTUAL_THEME": "nord",
        "TEXTUAL_FILTERS": "dim",
        "PYTHONHASHSEED": "7",
    }
    assert (
        subprocess.run([LINREG, "screen", *words], capture_output=True, env=odd).stdout.decode()
        == cli("screen", *words).out
    )


def test_screen_fails_if_the_app_does(monkeypatch):
    monkeypatch.setattr(Workbench, "on_key", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        screen(keys="s")


def test_dialogs_take_editing_keys_and_completion():
    assert "mpg ~ wt + disp" in screen(keys="f end ' + dix' backspace tab enter", size=(120, 30))


@pytest.mark.parametrize(("value", "has_colour"), [("", True), ("1", False)])
def test_no_color_counts_only_if_it_is_not_empty(value, has_colour, monkeypatch):
    monkeypatch.setenv("NO_COLOR", value)
    assert bool(LinregApp(Driver.open().scene).palette.colours) == has_colour
