"""Asks which way a file is to be read."""

from collections.abc import Callable

from linreg_core.data.ambiguity import Ambiguity, Reading
from linreg_core.support.text import clean, shorten
from tui.framework.dialog import Dialog, Option


def reading_dialog(ambiguity: Ambiguity, choose: Callable[[Reading], None]) -> Dialog:
    readings = ambiguity.readings
    options = [
        Option(str(at), clean(each.meaning[0].upper() + each.meaning[1:]), shorten(each.flag, 24))
        for at, each in enumerate(readings)
    ]
    return Dialog(
        "How should this be read?",
        lambda value: choose(readings[int(value)]),
        clean(ambiguity.message) + "\n",
        text=None,
        options=lambda _: options,
        index=max(range(len(readings)), key=lambda at: readings[at].is_safest),
    )
