"""The Textual app: it hands keys, clicks and time to a scene, and shows what the scene draws."""

import asyncio
import os
import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.app import App, ComposeResult
from textual.message import Message
from textual.theme import Theme

from linreg_core.support.text import clean
from tui.drawing.palette import Ink, Palette, Paper
from tui.framework.scene import Pointer, Scene
from tui.terminal import patches
from tui.terminal.canvas_widget import CanvasWidget

if TYPE_CHECKING:
    from tui.terminal.dialog_screen import DialogScreen

# A terminal with the kitty keyboard protocol may be set to report every key.
_MODIFIER = re.compile(r"(left|right)_(shift|control|alt|super|hyper|meta)|iso_level._shift|(caps|num|scroll)_lock")
_SAME_WITH_SHIFT = {f"shift+{key}": key for key in ("backspace", "enter", "escape")} | {"shift+space": " "}


class LinregApp(patches.PlainTraceback, App[None], inherit_bindings=False):
    CSS_PATH = "app.tcss"
    TITLE = "linreg"
    ENABLE_COMMAND_PALETTE = False  # Textual's can write screenshots to the host; ours is made from the commands
    ALLOW_SELECT = False

    def __init__(self, scene: Scene, has_clock: bool = True) -> None:
        """Without `has_clock`, jobs and animations run to their end at once, so that every run draws the same."""
        if os.environ.get("NO_COLOR") == "":  # which means unset, though not to Textual
            del os.environ["NO_COLOR"]
        super().__init__(driver_class=patches.terminal_driver())
        self.scene = scene
        self._has_clock = has_clock
        self._canvas_widget = CanvasWidget(self._paint)
        self._dialog_screen: DialogScreen | None = None
        self._next_tick: asyncio.TimerHandle | None = None
        self._paint_is_queued = False
        self.animation_level = "none"
        for name in ("dark", "light"):
            self.register_theme(_theme(Palette(name, max(self.palette.colours, 256))))
        self.theme = scene.theme

    @property
    def palette(self) -> Palette:
        system = self.console.color_system if self._has_clock else None
        colours = {"standard": 16, "windows": 16, "256": 256}.get(system or "", 1 << 24)
        return Palette(self.scene.theme, 0 if self.no_color else colours)

    def compose(self) -> ComposeResult:
        yield self._canvas_widget

    def on_mount(self) -> None:
        if self._has_clock:
            self.scene.jobs.post = partial(self.call_later, self._do)
        self.call_later(self._do, lambda: None)

    def on_unmount(self) -> None:
        self.scene.close()

    async def on_event(self, event: events.Event) -> None:
        """Input is taken here, in order, rather than passed from widget to widget."""
        if isinstance(event, events.Key):
            if key := _key(event):
                await self._type(key, key if len(key) == 1 else "", self.scene.press(key))
        elif isinstance(event, events.Paste):
            await self._type("", clean(event.text), self.scene.paste(event.text))
        elif isinstance(event, events.MouseEvent) and not self._dialog_screen:
            if pointer := _pointer(event):
                await self.point(pointer)
        else:
            await super().on_event(event)

    async def point(self, pointer: Pointer) -> None:
        self.scene.point(pointer)
        await self._update()

    def screen_text(self) -> str:
        """As the terminal shows it, dialogs included."""
        lines = self.console.render_lines(
            patches.whole_screen(self), self.console.options.update_dimensions(*self.size)
        )
        return "".join("".join(part.text for part in line if not part.control).rstrip() + "\n" for line in lines)

    async def _type(self, key: str, text: str, was_taken: bool) -> None:
        if self._dialog_screen and not was_taken:
            await self._dialog_screen.edit(key, text)
        await self._update()

    async def on_dialog_screen_clicked(self, _: Message) -> None:
        self.scene.press("tab" if self.scene.dialog and self.scene.dialog.completes else "enter")
        await self._update()

    async def _do(self, action: Callable[[], None]) -> None:
        self.scene.attempt(action)
        await self._update()

    async def _update(self) -> None:
        if successor := self.scene.successor:
            successor.jobs.post, self.scene = self.scene.jobs.post, successor
            successor.attempt(lambda: None)
        scene = self.scene
        while scene.is_animating and not self._has_clock:
            scene.attempt(scene.tick)
        if scene.finished:
            self.exit()
        if self.theme != scene.theme:
            self.theme = scene.theme
        await self._show_dialog()
        if not self.message_queue_size or not self._has_clock:
            self._paint()
        elif not self._paint_is_queued:  # keys that are already waiting share one redraw
            self._paint_is_queued = True
            self.call_later(self._paint)

    async def _show_dialog(self) -> None:
        dialog, shown = self.scene.dialog, self._dialog_screen
        if shown and shown.dialog is dialog:
            shown.show()
            return
        if shown:
            self._dialog_screen = None
            await self.pop_screen()
        if dialog and not dialog.is_inline:
            from tui.terminal.dialog_screen import DialogScreen  # its widgets are a tenth of the time to launch

            self._dialog_screen = DialogScreen(dialog, self.palette, self.scene.ascii_only)
            await self.push_screen(self._dialog_screen)

    def _paint(self) -> None:
        self._paint_is_queued = False
        if self._canvas_widget.canvas_size.area and not self.scene.finished:
            write = None if self._dialog_screen else patches.terminal_writer(self)
            self._canvas_widget.show(self.scene.render(self._canvas_widget.canvas_size), self.palette, write)
        self._schedule_tick()

    def _schedule_tick(self) -> None:
        seconds, loop = self.scene.tick_seconds, asyncio.get_running_loop()
        if not (seconds and self._has_clock) or (self._next_tick and self._next_tick.when() <= loop.time() + seconds):
            return
        if self._next_tick:
            self._next_tick.cancel()
        self._next_tick = loop.call_later(seconds, self.call_later, self._tick)

    async def _tick(self) -> None:
        self._next_tick = None
        self.scene.is_unchanged = False
        self.scene.attempt(self.scene.tick)
        if self.scene.is_unchanged:
            self._schedule_tick()
        else:
            await self._update()


def _key(event: events.Key) -> str | None:
    """A character or a key's name; None for a modifier alone."""
    if event.character and event.is_printable and not event.key.startswith(("ctrl+", "alt+")):
        return event.character
    return None if _MODIFIER.fullmatch(event.key.rpartition("+")[2]) else _SAME_WITH_SHIFT.get(event.key, event.key)


def _pointer(event: events.MouseEvent) -> Pointer | None:
    x, y = int(event.screen_x), int(event.screen_y)
    match event:
        case events.MouseDown(button=1):
            return Pointer("down", x, y)
        case events.MouseMove(button=1):
            return Pointer("drag", x, y)
        case events.MouseUp():
            return Pointer("up", x, y)
        case events.MouseScrollDown() | events.MouseScrollUp():
            return Pointer("scroll", x, y, 3 if isinstance(event, events.MouseScrollDown) else -3)
    return None


def _theme(palette: Palette) -> Theme:
    return Theme(
        palette.theme,
        primary=palette.ink(Ink.KEY),
        foreground=palette.ink(Ink.TEXT),
        background=palette.paper(Paper.BASE),
        surface=palette.paper(Paper.BAR),
        panel=palette.paper(Paper.HIGHLIGHT),
        dark=palette.theme == "dark",
    )
