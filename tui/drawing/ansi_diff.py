"""A canvas as Textual's strips, or as the few escape codes that turn one frame into the next."""

from functools import cache

import numpy as np
from rich.color import ColorSystem
from rich.segment import Segment
from textual.strip import Strip

from tui.drawing.canvas import SECOND_HALF, SPACE, Canvas, text_of
from tui.drawing.palette import Palette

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
    codes, inks, papers = new.cells
    changed = (codes != old.codes) | (papers != old.papers) | ((inks != old.inks) & (codes != SPACE))
    changed[:, 1:] |= changed[:, :-1] & (codes[:, 1:] == SECOND_HALF)
    places = np.flatnonzero(changed)
    if not len(places):
        return ""
    styles = (papers * 256 + inks).ravel()
    places = places[np.argsort(styles[places], kind="stable")]
    style_of, flat = styles[places], codes.ravel()
    gaps = np.diff(places)
    # A short gap of unchanged cells is written again if it is of one style and ASCII, which is one byte a cell.
    breaks = np.cumsum((flat > 127) | (flat == SECOND_HALF) | (np.diff(styles, prepend=styles[0]) != 0))
    bridged = (gaps <= MAX_REWRITTEN_GAP) & (breaks[places[1:] - 1] == breaks[places[:-1]])
    joined = (np.diff(style_of) == 0) & (np.diff(places // new.width) == 0) & ((gaps == 1) | bridged)
    firsts = np.flatnonzero(np.append(True, ~joined))
    lasts = np.append(firsts[1:] - 1, len(places) - 1)

    text = flat.tolist()
    out, style, cursor = [], -1, -1
    for start, last, run_style in zip(
        places[firsts].tolist(), places[lasts].tolist(), style_of[firsts].tolist(), strict=True
    ):
        row, column = divmod(start, new.width)
        if run_style != style:
            out.append(_style_escape(palette, run_style, system))
        same_row = cursor // new.width == row and cursor % new.width and start > cursor
        out.append(f"\x1b[{start - cursor}C" if same_row else f"\x1b[{row + 1};{column + 1}H")
        run = text[start : last + 1]
        out.append(text_of(run))
        # Terminals disagree on the width of unusual characters, so after one the cursor is placed afresh.
        style, cursor = run_style, last + 1 if min(run) and max(run) < 0x2900 else -1
    return "".join(out) + "\x1b[0m"


@cache
def _style_escape(palette: Palette, style: int, system: ColorSystem) -> str:
    paper, ink = divmod(style, 256)
    return f"\x1b[0;{Strip.render_ansi(palette.style(ink, paper), system)}m"
