"""A canvas as Textual's strips, or as the few escape codes that turn one frame into the next."""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np
from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from linreg_core.support.arrays import Ints
from tui.drawing.canvas import SECOND_HALF, SPACE, Canvas, text_of
from tui.drawing.palette import Ink, Palette

MAX_REWRITTEN_GAP = 4  # cells; past that, a cursor move is shorter than writing them again


def strip(canvas: Canvas, row: int, palette: Palette) -> Strip:
    codes, inks, papers = canvas.cells[:, row]
    starts = [0, *(np.flatnonzero((inks[1:] != inks[:-1]) | (papers[1:] != papers[:-1])) + 1).tolist()]
    text = codes.tolist()
    segments = [
        Segment(text_of(text[start:end]), palette.style(int(inks[start]), int(papers[start])))
        for start, end in zip(starts, [*starts[1:], canvas.width], strict=True)
    ]
    return Strip(segments, canvas.width)


def difference(old: Canvas, new: Canvas, palette: Palette, system: ColorSystem) -> str:
    """Changed cells, grouped by style so that each style is sent once."""
    codes, inks, papers = cells = new.cells.reshape(3, -1)
    other_code, other_ink, other_paper = cells != old.cells.reshape(3, -1)
    changed, is_half = other_code | other_paper | (other_ink & (codes != SPACE)), codes == SECOND_HALF
    changed[1:] |= changed[:-1] & is_half[1:]
    (places,) = changed.nonzero()
    if not len(places):
        return ""
    if palette.hides_shading:  # so it is sent as spaces, which join up with the line that moves over it
        is_shading = inks == int(Ink.DENSITY)
        codes, inks = np.where(is_shading, SPACE, codes), np.where(is_shading, int(Ink.YOURS), inks)
    styles, width = papers * 256 + inks, new.width
    # Every other paper takes its inks in reverse, so that it starts with the ink that the last one ended in.
    places = places[(styles[places] ^ (papers[places] % 2 * 255)).argsort(kind="stable")]
    before, after = places[:-1], places[1:]
    # A short gap of unchanged cells is written again if it is of one style and ASCII, which is one byte a cell.
    is_break = (codes > 127) | is_half
    is_break[1:] |= styles[1:] != styles[:-1]
    breaks, gaps = is_break.nonzero()[0], after - before
    bridged = (gaps <= MAX_REWRITTEN_GAP) & (breaks.searchsorted(after) == breaks.searchsorted(before + 1))
    apart = (styles[after] != styles[before]) | (after // width != before // width) | ~((gaps == 1) | bridged)
    starts, ends = np.concatenate([places[:1], after[apart]]), np.concatenate([before[apart], places[-1:]]) + 1
    return _written(codes, starts, ends, styles[starts], width, partial(_style_escape, palette, system))


def _written(
    codes: Ints, starts: Ints, ends: Ints, styles: Ints, width: int, restyle: Callable[[int | None, int], str]
) -> str:
    """Runs of cells, with the moves and styles between them."""
    text = (codes * (codes < 0x2900)).astype("<u4", copy=False).tobytes().decode("utf-32-le")
    out, style, last_row, last_column = [], None, 0, width
    rows, columns = np.divmod(starts, width)
    for start, end, row, column, run_style in np.column_stack([starts, ends, rows, columns, styles]).tolist():
        run = text[start:end]
        # Spaces need only the paper.
        if run_style != style and not (style is not None and style // 256 == run_style // 256 and run.isspace()):
            out.append(restyle(style, run_style))
            style = run_style
        # Terminals disagree on where the cursor is after the last column, and after an unusual character.
        move = _relative_move(row - last_row, column - last_column) if last_column < width else None
        last_row, last_column = row, column + end - start
        if "\0" in run:
            last_column, run = width, text_of(codes[start:end].tolist())
        out += (f"\x1b[{row + 1};{column + 1}H" if move is None else move), run
    return "".join(out) + "\x1b[0m"


@lru_cache(maxsize=4096)
def _relative_move(down: int, right: int) -> str | None:
    """None unless it is shorter than an absolute one. A vertical tab and a reverse index both keep the column."""
    vertical = "\v" * down if down >= 0 else "\x1bM" * -down
    across = (
        "\b" * -right if -3 <= right <= 0 else f"\x1b[{abs(right) if right != 1 else ''}{'C' if right > 0 else 'D'}"
    )
    return vertical + across if len(vertical + across) < len("\x1b[10;10H") else None


@lru_cache(maxsize=4096)
def _style_escape(palette: Palette, system: ColorSystem, before: int | None, after: int) -> str:
    """Only the colours that change, where nothing else does."""
    old, new = (palette.style(*divmod(style or 0, 256)[::-1]) for style in (before, after))
    if before is None or (old.bold, old.dim, old.reverse) != (new.bold, new.dim, new.reverse):
        return f"\x1b[0;{Strip.render_ansi(new, system)}m"
    ink, paper = (b if a != b else None for a, b in ((old.color, new.color), (old.bgcolor, new.bgcolor)))
    return f"\x1b[{Strip.render_ansi(Style(color=ink, bgcolor=paper), system)}m" if ink or paper else ""
