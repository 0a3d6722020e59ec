"""The widget that shows a scene's canvas."""

from collections.abc import Callable

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tui.drawing import ansi_diff
from tui.drawing.canvas import Canvas
from tui.drawing.palette import Palette


class CanvasWidget(Widget):
    ALLOW_SELECT = False

    def __init__(self, on_resized: Callable[[], None]) -> None:
        super().__init__()
        self._on_resized = on_resized
        self.canvas_size = Size(0, 0)  # `size` is worked out afresh each time
        self._canvas: Canvas | None = None
        self._palette = Palette()
        self._strips: dict[int, Strip] = {}

    def on_resize(self) -> None:
        self.canvas_size = self.size
        self._on_resized()

    def show(self, canvas: Canvas, palette: Palette, write: Callable[[str], None] | None) -> None:
        """`write` sends text to the terminal, and is given only while no dialog covers this widget.

        Textual repaints a line from its widget's left edge, with every colour spelt out for each segment.
        Sending only the changed cells takes a fifth of the bytes, and a fraction of the time.
        """
        old, self._canvas = self._canvas, canvas
        comparable = old is not None and old.region == canvas.region and palette == self._palette
        self._palette = palette
        if old is None or not comparable:
            self._strips.clear()
            self.refresh()
            return
        if write:
            system = COLOR_SYSTEMS.get(self.app.console.color_system or "", ColorSystem.TRUECOLOR)
            if difference := ansi_diff.difference(old, canvas, palette, system):
                write(difference)
        changed = (old.cells != canvas.cells).any(axis=(0, 2)).nonzero()[0].tolist()
        for row in changed:
            self._strips.pop(row, None)
        if changed and not write:
            self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        return [self.render_line(row).crop_extend(crop.x, crop.right, None) for row in crop.line_range]

    def render_line(self, y: int) -> Strip:
        if self._canvas is None or y >= self._canvas.height:
            return Strip.blank(self.size.width, self._palette.style(0))
        if y not in self._strips:
            self._strips[y] = ansi_diff.strip(self._canvas, y, self._palette)
        return self._strips[y]
