"""Text as the terminal gets it, dialogs included."""

import pytest

from tui.testing import screen


@pytest.mark.parametrize(
    "keys", ["s b r", "2 G", "3", "3 m", "3 m m", "3 m m m", "4", "5 down", "6 g", "6 m m g", "?", "x"]
)
def test_ascii_mode_uses_nothing_else(keys):
    assert screen(keys=keys, options=["--ascii"]).isascii()


@pytest.mark.parametrize("keys", ["tab", "4", "x", "f", "e", "i", "p P"])
def test_names_that_look_like_markup_stay_text(keys, write):
    path = write("wt [kg],x[/y],[@click=app.quit]n[/]\n1,2,[b]a\n2,3,[/b]\n4,8,c\n", "[red].csv")
    shown = screen(str(path), keys=keys, size=(140, 45))
    assert all(name in shown for name in ("wt [kg]", "x[/y]", "[red].csv"))
