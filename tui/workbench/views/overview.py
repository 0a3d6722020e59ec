"""The Overview view: every column, ranked, beside a plot of one; and on a second page, every pair."""

from linreg_core.overview.survey import Entry, Standing, Survey
from linreg_core.reports.overview import reason
from linreg_core.reports.weights import weighted_by
from linreg_core.support.numerals import fixed, percent
from linreg_core.support.text import plural, shorten
from tui.drawing.canvas import Canvas, Span
from tui.drawing.palette import Ink
from tui.workbench import overview_queries
from tui.workbench.display import Display
from tui.workbench.panes.overview import column_list, matrices, preview
from tui.workbench.panes.plot_frame import ready
from tui.workbench.views.layout import around_lesson


def draw(display: Display, canvas: Canvas) -> None:
    canvas = around_lesson(display, canvas)
    listed = ready(overview_queries.shown_listing(display))
    heading, canvas = canvas.split_top(1)
    heading.spans(1, 0, model_line(display))
    if display.look.overview.shows_pairs:
        matrices.draw(display, canvas, listed)
        return
    left, right = canvas.split_left(column_list.width(display, listed, canvas.width))
    column_list.draw(display, left, listed)
    preview.draw(display, right, listed, overview_queries.cursor(display, listed))


def model_line(display: Display) -> list[Span]:
    if overview_queries.is_choosing_y(display):
        return [
            ("Which column do you want to explain? ", Ink.TITLE),
            ("Move to it and press ", Ink.TEXT),
            ("y", Ink.KEY),
            (".", Ink.TEXT),
        ]
    fit, formula = display.fit, display.fit.frame.formula
    weights = (weighted_by(fit.frame), Ink.DIM)
    if not formula.terms:
        return [(f"{formula.response} ~ ", Ink.TITLE), ("no terms yet", Ink.DIM), weights]
    rows = f" on {plural(fit.n, 'row')}" if fit.frame.dropped_count else ""  # or a term that loses rows passes unseen
    return [
        ("R² ", Ink.DIM),
        (fixed(fit.r_squared, 3, 5), Ink.BEST),
        (f"{rows}  ", Ink.DIM),
        (formula.text, Ink.TITLE),
        weights,
    ]


def status(display: Display) -> list[Span]:
    listed = overview_queries.shown_listing(display)
    if not (listed and listed.entries):
        return []
    if display.look.overview.shows_pairs:
        return matrices.status(display, listed)
    entry = listed.entries[overview_queries.cursor(display, listed)]
    return [(_about(listed.survey, entry), Ink.DIM)]


def _about(survey: Survey, entry: Entry) -> str:
    """One line, so that the panes keep their height as the cursor moves."""
    name, model = shorten(entry.name, 20), survey.model
    if model is None:
        is_usable = entry.summary is None or entry.summary.kind != "text"
        return f"y makes {name} the response, and ranks the rest." if is_usable else "y must be a column of numbers."
    match entry.standing:
        case Standing.RESPONSE:
            return f"{name} is y. Press y on another column to explain that one."
        case Standing.IN_MODEL:
            return f"{name} is in the model. space takes it out, and ↓ goes on."
        case Standing.RANKED:
            whole = "what is left" if model.frame.formula.terms else "y"
            rows = f", on {entry.rows:,} of the {model.n:,} rows (*)" if entry.rows != model.n else ""
            return f"{name} explains {percent(entry.r_squared, 1)} of {whole}{rows}."
        case Standing.UNCLEAR:
            return "space asks how to read it, where there is a choice."
    return reason(entry)
