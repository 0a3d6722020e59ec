"""Short ways to a workbench and a command."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

from textual.geometry import Size

from tui.cli import main
from tui.cli.arguments import parse
from tui.cli.opening import scene_from
from tui.framework.key_script import press_words, split_keys
from tui.workbench.state.host import Host


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


def cli(*words):
    out, err = io.TextIOWrapper(io.BytesIO(), write_through=True), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = main([str(word) for word in words])
    return Result(status, out.buffer.getvalue().decode(), err.getvalue())


class Driver:
    """A scene without the app around it: quick, but dialogs are not drawn."""

    def __init__(self, scene, size=(80, 24)):
        self.scene, self.size = scene, Size(*size)
        scene.attempt(lambda: None)
        scene.render(self.size)

    @classmethod
    def open(cls, *words, size=(80, 24), host=None):
        return cls(scene_from(parse([str(word) for word in words]), host or Host()), size)

    def press(self, keys):
        for word in split_keys(keys):
            press_words(self.scene, [word])
            self.scene = self.scene.successor or self.scene
            self.scene.render(self.size)
        return self

    @property
    def lines(self):
        return self.scene.render(self.size).lines()

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def line(self):
        return self.scene.work.line

    def find(self, text):
        """The column and row at which text first stands on the screen."""
        return next((line.index(text), row) for row, line in enumerate(self.lines) if text in line)
