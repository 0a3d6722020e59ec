"""The first scene, for a file that cannot be opened until the user says how to read it."""

from collections.abc import Callable
from functools import partial

from linreg_core.data.ambiguity import Ambiguity, Reading
from linreg_core.errors import LinregError
from tui.drawing.canvas import Canvas
from tui.drawing.palette import Ink
from tui.drawing.wrap import centre_paragraph
from tui.framework.jobs import Job
from tui.framework.reading_dialog import reading_dialog
from tui.framework.scene import Scene


class Undecided(Scene):
    def __init__(
        self, ambiguity: Ambiguity, open_with: Callable[[list[Reading]], Scene], theme: str, ascii_only: bool
    ) -> None:
        super().__init__(ascii_only)
        self._open_with, self._theme = open_with, theme
        self._ask([], ambiguity)

    @property
    def theme(self) -> str:
        return self._theme

    def _ask(self, chosen: list[Reading], ambiguity: Ambiguity) -> None:
        self.failure = ambiguity
        self.dialog = reading_dialog(ambiguity, lambda reading: self._open([*chosen, reading], ambiguity))

    def _open(self, chosen: list[Reading], answered: Ambiguity) -> None:
        def finish(result: Scene | LinregError) -> None:
            if isinstance(result, Scene):
                self.successor = result
            elif isinstance(result, Ambiguity):
                self._ask(chosen, result)
            else:
                self._ask(chosen[:-1], answered)
                assert self.dialog is not None
                self.dialog.fail(result)

        self.jobs.start("open", Job(None, partial(self._open_with, chosen), finish), is_heavy=True)

    def press(self, key: str) -> bool:
        was_taken = super().press(key)
        self.settle()  # closing the dialog leaves nothing to show
        return was_taken

    def on_key(self, key: str) -> None:
        if key in ("escape", "q", "ctrl+c", "ctrl+q"):
            self.jobs.cancel("open")

    def tick(self) -> None:
        """Nothing to do: a tick only redraws the job's progress."""

    def settle(self) -> None:
        self.finished = not (self.dialog or self.jobs.slots or self.successor)

    def draw(self, canvas: Canvas) -> None:
        if job := self.jobs.slow_job():
            centre_paragraph(canvas, f"{job.task}: {job.share:.0%}. esc cancels.", Ink.TEXT)
