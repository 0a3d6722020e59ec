import random

import pyte
from rich.color import ColorSystem
from textual.geometry import Size

from tests.tui.support import Driver
from tests.tui.workbench.tables import TABLES
from tui.drawing import ansi_diff
from tui.drawing.palette import Palette
from tui.workbench.state.host import Host


def test_the_changed_cells_alone_bring_a_terminal_to_each_new_frame(write):
    chance, size = random.Random(1), Size(100, 30)
    driver = Driver.open(write(TABLES["timestamps"].replace("x,y", "时间,销量")), host=Host(has_files=False))
    terminal, old = pyte.Screen(*size), type(driver.scene.render(size)).blank(size)
    stream = pyte.Stream(terminal)
    stream.feed("\x1b[?7l")
    for _ in range(120):
        driver.scene.dialog = None
        driver.scene.press(chance.choice(["left", "up", "right", "+", "s", "p", "u", "tab", "w", "r", "1", "1", "4"]))
        new = driver.scene.render(size)
        stream.feed(ansi_diff.difference(old, new, Palette(), ColorSystem.TRUECOLOR))
        assert [
            "".join(terminal.buffer[y][x].data for x in range(size.width)).rstrip() for y in range(size.height)
        ] == new.lines()
        old = new
