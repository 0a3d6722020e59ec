"""The line's glide to the optimum, and gradient descent as it plays."""

from linreg_core.lines.line import Line
from linreg_core.workspace.state import Work


def _position(work: Work) -> object:
    return work.question, work.line, work.descent, work.step


class Animation:
    """Remembers the line, model and descent step of its last frame. `follow` stops it if an edit changes those."""

    def __init__(self) -> None:
        self.is_playing = False
        self._frames: list[Line] = []
        self._position: object = None

    @property
    def gliding_line(self) -> Line | None:
        return self._frames[0] if self._frames else None

    @property
    def is_running(self) -> bool:
        return self.is_playing or bool(self._frames)

    def glide(self, work: Work, frames: list[Line]) -> None:
        self.is_playing, self._frames, self._position = False, frames, _position(work)

    def next_frame(self) -> None:
        del self._frames[0]

    def skip_glide(self) -> None:
        self._frames = []

    def play(self, work: Work) -> None:
        self.is_playing, self._frames, self._position = True, [], _position(work)

    def stop(self) -> None:
        self.is_playing, self._frames, self._position = False, [], None

    def follow(self, work: Work) -> None:
        if self.is_running and _position(work) != self._position:
            self.stop()
