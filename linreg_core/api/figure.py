"""A fit's figure, for the Python interface."""

import os
import warnings
from pathlib import Path
from typing import get_args

from matplotlib.figure import Figure

from linreg_core.errors import LinregError
from linreg_core.figures.files import draw, encode, font_notes
from linreg_core.figures.options import SUFFIXES, Bands, Colouring, FigureOptions
from linreg_core.model.fit import Fit
from linreg_core.support.storage import check_new, write_atomically
from linreg_core.workspace.analysis import groups_for_colour


def plot(
    fit: Fit,
    level: float,
    to: str | os.PathLike[str] | None = None,
    *,
    checks: bool = False,
    bands: Bands = "mean",
    colour_by: str | None = None,
    term: str | None = None,
    title: str | None = None,
    inches: tuple[float, float] | None = None,
    force: bool = False,
) -> Figure:
    """A Matplotlib figure of the model or its checks. `to` also writes it, replacing a file only with `force`."""
    if bands not in get_args(Bands):
        raise LinregError("bands must be none, mean or both.")
    path = None if to is None else Path(to).expanduser()
    if path and path.suffix.lower() not in SUFFIXES:
        raise LinregError(f"A figure's name must end in one of {', '.join(SUFFIXES)}.")
    if path:
        check_new(path, force, "force=True")
    name = colour_by and fit.frame.dataset.resolve(colour_by)
    colouring = Colouring(name, groups_for_colour(fit.frame, name)) if name else None
    figure = draw(fit, FigureOptions(checks, level, bands, colouring, term=term, title=title, inches=inches))
    # Without pyplot, a notebook would not know how to show it.
    vars(figure)["_repr_svg_"] = lambda: encode(figure, ".svg").decode()
    if path:
        write_atomically(path, [encode(figure, path.suffix)])
        for note in font_notes(figure, path.suffix):
            warnings.warn(note, stacklevel=3)
    return figure
