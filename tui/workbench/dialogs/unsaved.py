"""Unsaved work, as the dialog for opening lists it."""

from datetime import date, datetime

from linreg_core.support.text import clean, plural, shorten
from linreg_core.workspace.saving.unsaved import AutosavedWork
from tui.framework.dialog import Option

PREFIX = "unsaved"
WIDTH = 64  # of a value in the preview


def option_for(piece: AutosavedWork) -> Option:
    request = piece.work.question
    label = f"{PREFIX}: {shorten(request.source.name, 40)}"
    return Option(str(piece.path), label, f"{_when(piece.modified):13}{shorten(request.formula, 26)}")


def preview_of(piece: AutosavedWork) -> str:
    request = piece.work.question
    source, what_if = request.source, request.what_if
    counts = [
        (len(piece.work.pins), "pin", ""),
        (len(what_if.aside), "row", " set aside"),
        (what_if.moved, "point", " moved"),
        (what_if.added, "point", " added"),
    ]
    data = source.name if source.path in ("", "-") else clean(source.path)
    data = data if len(data) <= WIDTH else f"…{data[1 - WIDTH :]}"
    model = f"{request.formula} where {request.where}" if request.where else request.formula
    model += f", weighted by {request.weights}" if request.weights else ""
    return "\n".join(
        [
            f"data   {data}",
            f"model  {shorten(model, WIDTH)}",
            f"work   {', '.join(plural(count, noun) + how for count, noun, how in counts if count > 0)}",
            f"kept   {datetime.fromtimestamp(piece.modified):%Y-%m-%d %H:%M:%S}",
        ]
    )


def _when(seconds: float) -> str:
    moment, today = datetime.fromtimestamp(seconds), date.today()
    if moment.date() == today:
        return f"today {moment:%H:%M}"
    return f"{moment.day} {moment:%b %H:%M}" if moment.year == today.year else f"{moment.day} {moment:%b %Y}"
