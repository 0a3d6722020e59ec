"""What the app runs: something that takes keys and clicks, and draws itself. It needs no terminal."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar

from textual.geometry import Region, Size

from linreg_core.errors import LinregError
from linreg_core.text import clean
from tui.dialogs.dialog import Dialog
from tui.drawing.canvas import Canvas
from tui.drawing.palette import Ink
from tui.drawing.wrap import centre_paragraph
from tui.jobs import Jobs

T = TypeVar("T")
SMALLEST = Size(80, 24)
_DIALOG_MOVES = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8}


class Pointer(NamedTuple):
    kind: Literal["down", "drag", "up", "scroll"]
    x: int
    y: int
    lines: int = 0  # scrolled


Handler = Callable[[Pointer], None]


class Scene(ABC):
    def __init__(self, ascii_only: bool = False) -> None:
        self.ascii_only = ascii_only
        self.jobs = Jobs()
        self.dialog: Dialog | None = None
        self.message: tuple[str, Ink] | None = None  # until the next key
        self.finished = False
        self.failure: LinregError | None = None  # to report, if the app ends in this scene
        self.successor: Scene | None = None  # to show in place of this one
        self.is_unchanged = False  # a tick may set it, to spare a redraw
        self.size = SMALLEST  # as last drawn
        self.dragging: Handler | None = None  # set by whatever was pressed; it gets screen coordinates
        self.layers: dict[str, tuple[object, Any]] = {}
        self._hotspots: list[tuple[Region, Handler]] = []

    @property
    @abstractmethod
    def theme(self) -> str: ...

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def on_key(self, key: str) -> None: ...

    def on_paste(self, text: str) -> None:
        self.say("There is nowhere to paste that here.")

    @property
    def tick_seconds(self) -> float | None:
        """How soon `tick` is wanted, if at all."""
        return 0.1 if self.jobs.slots else None

    @property
    def inline_dialog(self) -> Dialog | None:
        return self.dialog if self.dialog and self.dialog.is_inline else None

    @property
    def is_animating(self) -> bool:
        return False

    @abstractmethod
    def tick(self) -> None: ...

    @abstractmethod
    def settle(self) -> None:
        """Called after anything has happened."""

    def close(self) -> None:
        self.jobs.stop()

    def layer(self, slot: str, key: object, draw: Callable[[], T]) -> T:
        """Something made on the main thread, and kept until its key changes."""
        if slot not in self.layers or self.layers[slot][0] != key:
            self.layers[slot] = (key, draw())
        kept: T = self.layers[slot][1]
        return kept

    def forget_hotspots(self) -> None:
        self._hotspots = []

    def say(self, text: str, ink: Ink = Ink.TEXT) -> None:
        self.message = (clean(text), ink)

    def attempt(self, action: Callable[[], object]) -> None:
        """The edge at which errors become messages."""
        for step in (action, self.settle):
            try:
                step()
            except LinregError as error:
                self.say(str(error), Ink.BAD)

    def press(self, key: str) -> bool:
        """`key` is a character or one of Textual's names. Returns False if it is for a dialog's text to take."""
        dialog = self.dialog
        if dialog is None:
            self.message = None
            self.attempt(partial(self.on_key, key))
        elif key in ("escape", "ctrl+c") or (not dialog.accept and key in ("enter", "q", "?", "i")):
            self.dialog = None
        elif key in _DIALOG_MOVES and dialog.options:
            dialog.move(_DIALOG_MOVES[key])
        elif key == "tab" and dialog.text is not None and (chosen := dialog.highlighted):
            dialog.type(chosen.value if dialog.completes or dialog.preview else chosen.label)
        elif action := dialog.accept if key == "enter" else dialog.keys.get(key):
            self.attempt(lambda: self._leave_dialog(dialog, lambda: action(dialog.answer())))
        else:
            return False
        return True

    def paste(self, text: str) -> bool:
        dialog = self.dialog
        if dialog is None:
            self.attempt(partial(self.on_paste, text))
        elif dialog.paste and len(text.strip().splitlines()) > 1:
            self.attempt(partial(self._leave_dialog, dialog, partial(dialog.paste, text)))
        else:
            return False
        return True

    def _leave_dialog(self, dialog: Dialog, action: Callable[[], None]) -> None:
        """A mistake keeps the dialog open, with what was typed."""
        self.dialog = None
        try:
            action()
        except LinregError as error:
            self.dialog = dialog
            dialog.fail(error)

    def on_pointer(self, canvas: Canvas, handler: Handler) -> None:
        """Has presses and scrolls on this part of the frame being drawn go to `handler`, in its coordinates."""
        self._hotspots.append((canvas.region, handler))

    def on_click(self, canvas: Canvas, action: Callable[[], object]) -> None:
        def pointed(pointer: Pointer) -> None:
            if pointer.kind == "down":
                action()

        self.on_pointer(canvas, pointed)

    def point(self, pointer: Pointer) -> None:
        if pointer.kind in ("drag", "up"):
            if self.dragging:
                self.attempt(partial(self.dragging, pointer))
            self.dragging = self.dragging if pointer.kind == "drag" else None
            return
        for region, handler in reversed(self._hotspots):
            if region.contains(pointer.x, pointer.y):
                self.message = None
                self.attempt(partial(handler, pointer._replace(x=pointer.x - region.x, y=pointer.y - region.y)))
                return

    def render(self, size: Size) -> Canvas:
        canvas = Canvas.blank(size, self.ascii_only)
        self.size = size
        self.forget_hotspots()
        if size.width < SMALLEST.width or size.height < SMALLEST.height:
            self.dialog = None if self.inline_dialog else self.dialog  # or keys would answer unseen
            needs = (
                f"linreg needs at least {SMALLEST.width}×{SMALLEST.height}, "
                f"and this window is {size.width}×{size.height}."
            )
            centre_paragraph(canvas, f"{needs} Please make it larger: your work is safe. q quits.", Ink.TEXT)
        else:
            self.draw(canvas)
        if self.ascii_only:
            canvas.make_ascii()
        return canvas
