"""The first scene, while a large file is read."""

from collections.abc import Callable

from linreg_core.errors import LinregError
from tui.drawing.canvas import Canvas
from tui.drawing.palette import Ink
from tui.framework import bars
from tui.framework.jobs import Job
from tui.framework.scene import Scene
from tui.workbench.commands.views import VIEW_NAMES

START_SECONDS, PROGRESS_SECONDS = 0.001, 0.05


class Loading(Scene):
    """Reading starts once the frame is shown. Any sooner, it would only hold that up, by taking the cores."""

    def __init__(self, open_scene: Callable[[], Scene], name: str, theme: str, ascii_only: bool) -> None:
        super().__init__(ascii_only)
        self._name, self._theme = name, theme
        self._job, self._has_started = Job(None, open_scene, self._go_on, task=f"Reading {name}"), False
        self._drawn: tuple[str, float] | None = None

    @property
    def theme(self) -> str:
        return self._theme

    @property
    def tick_seconds(self) -> float:
        return PROGRESS_SECONDS if self._has_started else START_SECONDS

    @property
    def _progress(self) -> tuple[str, float]:
        return self._job.task, round(self._job.share * 20) / 20

    def _go_on(self, outcome: Scene | LinregError) -> None:
        if isinstance(outcome, LinregError):
            self.failure, self.finished = outcome, True
        else:
            self.successor = outcome

    def on_key(self, key: str) -> None:
        self.finished = key in ("escape", "q", "ctrl+c", "ctrl+q")

    def tick(self) -> None:
        if not self._has_started:
            self._has_started = True
            self.jobs.start("opening", self._job, is_heavy=True)
        self.is_unchanged = self._drawn == self._progress

    def settle(self) -> None:
        """Nothing depends on a key here."""

    def draw(self, canvas: Canvas) -> None:
        self._drawn = self._progress
        header, rest = canvas.split_top(1)
        rest, footer = rest.split_top(-1)
        bars.draw_tabs(header, VIEW_NAMES, "", VIEW_NAMES).text(1, 0, self._name, Ink.TITLE)
        bars.draw_key_hints(footer, [("esc", "cancel")])
        inside, spans = rest.box(), bars.progress_spans(*self._progress)
        inside.spans(max((inside.width - inside.measure(spans)) // 2, 0), inside.height // 2, spans)
