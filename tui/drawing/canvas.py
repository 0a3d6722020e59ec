"""A grid of cells. Text put on it is never read as markup."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rich.cells import cell_len, split_graphemes
from textual.geometry import Region, Size

from tui.drawing import plain
from tui.drawing.palette import Ink, Paper

Span = tuple[str, Ink]
Targets = list[tuple[Region, object]]
SPACE = 32
SECOND_HALF = 0  # of a wide character
_FIRST_CLUSTER = 0x110000  # codes past Unicode stand for letters with combining marks, such as x̄
_CORNERS = np.array([*map(ord, "╭╮╰╯")], np.uint32).reshape(2, 2)
_clusters: dict[str, int] = {}


@lru_cache(maxsize=4096)
def cells_of(text: str) -> NDArray[np.uint32]:
    if text.isascii() or all(map(_is_narrow, set(text))):
        return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
    codes = []
    for start, end, width in split_graphemes(text)[0]:
        cluster = text[start:end]
        code = ord(cluster) if len(cluster) == 1 else _clusters.setdefault(cluster, _FIRST_CLUSTER + len(_clusters))
        codes += [code, SECOND_HALF][:width]
    return np.array(codes, np.uint32)


@cache
def _is_narrow(character: str) -> bool:
    return cell_len(character) == 1


def text_of(codes: Iterable[int]) -> str:
    return "".join([chr(c) if c < _FIRST_CLUSTER else list(_clusters)[c - _FIRST_CLUSTER] for c in codes if c])


def width_of(text: str) -> int:
    return len(text) if text.isascii() else len(cells_of(text))


def clipped(text: str, width: int) -> str:
    if width_of(text) <= width:
        return text
    if width <= 0:
        return ""
    cells = cells_of(text)
    end = width - 2 if cells[width - 1] == SECOND_HALF else width - 1
    return text_of(cells[: max(end, 0)].tolist()) + "…"


def padded(text: str, width: int, right: bool = False) -> str:
    text = clipped(text, width)
    room = " " * (width - width_of(text))
    return room + text if right else text + room


class Canvas:
    """Characters with a foreground (ink) and background (paper). A `part` shares them, with its own coordinates."""

    __slots__ = ("_left", "_top", "ascii_only", "cells", "height", "targets", "width")

    def __init__(self, cells: NDArray[np.uint32], left: int, top: int, ascii_only: bool, targets: Targets) -> None:
        self.cells, self._left, self._top = cells, left, top
        _, self.height, self.width = cells.shape
        self.ascii_only = ascii_only
        self.targets = targets  # of the whole canvas, the topmost last

    @property
    def region(self) -> Region:
        """On the screen."""
        return Region(self._left, self._top, self.width, self.height)

    @property
    def codes(self) -> NDArray[np.uint32]:
        return self.cells[0, :]

    @property
    def inks(self) -> NDArray[np.uint32]:
        return self.cells[1, :]

    @property
    def papers(self) -> NDArray[np.uint32]:
        return self.cells[2, :]

    @classmethod
    def blank(cls, size: Size, ascii_only: bool = False) -> "Canvas":
        cells = np.zeros((3, size.height, size.width), np.uint32)
        cells[0] = SPACE
        return cls(cells, 0, 0, ascii_only, [])

    def part(self, x: int, y: int, width: int, height: int) -> "Canvas":
        cells = self.cells[:, y : y + max(height, 0), x : x + max(width, 0)]
        return Canvas(cells, self._left + x, self._top + y, self.ascii_only, self.targets)

    def mark(self, target: object) -> None:
        """Registers this region as a mouse target."""
        self.targets.append((self.region, target))

    def without_targets(self) -> "Canvas":
        """The same cells, for a pane that the mouse must ignore."""
        return Canvas(self.cells, self._left, self._top, self.ascii_only, [])

    def copy(self) -> "Canvas":
        """To draw on now, and `paste` later."""
        return Canvas(self.cells.copy(), self._left, self._top, self.ascii_only, [])

    def paste(self, copied: "Canvas") -> None:
        self.cells[:] = copied.cells
        self.targets += copied.targets

    def block(self, x: int, y: int, lines: list[str]) -> None:
        """Lines of one length, in narrow characters that each have an ASCII twin. The inks stay as they are."""
        if lines:
            codes = np.frombuffer("".join(lines).encode("utf-32-le"), np.uint32).reshape(len(lines), -1)
            area = self.cells[0, y : y + len(lines), x : x + codes.shape[1]]
            area[:] = codes[: area.shape[0], : area.shape[1]]

    def split_left(self, width: int) -> tuple["Canvas", "Canvas"]:
        return self.part(0, 0, width, self.height), self.part(width, 0, self.width, self.height)

    def split_top(self, height: int) -> tuple["Canvas", "Canvas"]:
        """A negative height counts from the bottom."""
        height = height if height >= 0 else max(self.height + height, 0)
        return self.part(0, 0, self.width, height), self.part(0, height, self.width, self.height)

    def fill(self, paper: Paper) -> None:
        self.codes[:], self.inks[:], self.papers[:] = SPACE, int(Ink.TEXT), int(paper)

    def spelt(self, text: str) -> str:
        return plain.spelt_out(text) if self.ascii_only else text

    def text(self, x: int, y: int, text: str, ink: Ink = Ink.TEXT) -> int:
        """Returns the column after the text, which is cut short at the edge."""
        if not (0 <= y < self.height and 0 <= x < self.width and text):
            return x
        cells = cells_of(text := self.spelt(text))
        if (end := x + len(cells)) > self.width:
            cells = cells_of(clipped(text, self.width - x))
            end = x + len(cells)
        row = self.cells[0, y]
        # Covering half of a wide character blanks its other half.
        if x and row.item(x) == SECOND_HALF:
            row[x - 1] = SPACE
        if end < self.width and row.item(end) == SECOND_HALF:
            row[end] = SPACE
        row[x:end] = cells
        self.cells[1, y, x:end] = int(ink)  # NumPy is slow to convert an enum
        return end

    def spans(self, x: int, y: int, spans: Iterable[Span]) -> int:
        for text, ink in spans:
            x = self.text(x, y, text, ink)
        return x

    def measure(self, spans: Iterable[Span]) -> int:
        return sum([width_of(self.spelt(text)) for text, _ in spans])

    def right(self, y: int, spans: list[Span], margin: int = 0) -> int:
        """Returns the column at which the spans start."""
        start = max(self.width - margin - self.measure(spans), 0)
        self.spans(start, y, spans)
        return start

    def centred(self, y: int, text: str, ink: Ink = Ink.TEXT) -> None:
        self.text(max((self.width - self.measure([(text, ink)])) // 2, 0), y, text, ink)

    def stamp(self, where: Any, codes: Any, inks: Any) -> None:
        """Sets the cells that a NumPy index picks out."""
        self.codes[where], self.inks[where] = codes, inks

    def box(self, title: Iterable[Span] = (), footer: Iterable[Span] = (), border: Ink = Ink.FRAME) -> "Canvas":
        """Draws a border, and returns what is inside it."""
        if self.width < 2 or self.height < 2:
            return self.part(0, 0, 0, 0)
        codes, inks, down, across = self.cells[0], self.cells[1], self.height - 1, self.width - 1
        codes[::down], codes[:, ::across], codes[::down, ::across] = ord("─"), ord("│"), _CORNERS
        inks[::down] = inks[:, ::across] = int(border)
        if title := list(title):
            self.part(1, 0, self.width - 2, 1).spans(0, 0, [(" ", border), *title, (" ", border)])
        self.footer(footer, border)
        return self.part(1, 1, self.width - 2, self.height - 2)

    def footer(self, spans: Iterable[Span], border: Ink = Ink.FRAME) -> None:
        """At the right of a box's lower border."""
        if spans := list(spans):
            self.part(1, self.height - 1, self.width - 2, 1).right(0, [(" ", border), *spans, (" ", border)])

    def make_ascii(self) -> None:
        lookup = _ascii_lookup()
        covered = self.codes < len(lookup)
        self.codes[covered] = lookup[self.codes[covered]]

    def lines(self) -> list[str]:
        return [text_of(row).rstrip() for row in self.codes.tolist()]


@cache
def _ascii_lookup() -> NDArray[np.uint32]:
    lookup = np.arange(max(plain.table()) + 1, dtype=np.uint32)
    lookup[list(plain.table())] = list(plain.table().values())
    return lookup
