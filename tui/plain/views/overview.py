"""The Overview view in words: the list of columns, or the matrices of pairs."""

import numpy as np

from linreg_core.descriptions.checks import describe_counts, describe_humps
from linreg_core.descriptions.scatter import Axis, describe_scatter, listed
from linreg_core.descriptions.shape import Shape
from linreg_core.descriptions.strips import describe_strips
from linreg_core.descriptions.thinning import SAMPLED_ROWS
from linreg_core.errors import LinregError
from linreg_core.model.frame import Frame
from linreg_core.overview.pairs import correlations, samples
from linreg_core.overview.rows import Observed
from linreg_core.overview.summary import finite
from linreg_core.overview.survey import Entry, Standing, Survey
from linreg_core.overview.trial import trial_projection
from linreg_core.plotdata.strips import StripProjection
from linreg_core.reports.overview import figure_cells, kind_of, levels_text, measure_name, rank_cell
from linreg_core.support.arrays import sample_rows
from linreg_core.support.numerals import fixed
from linreg_core.support.text import plural
from tui.plain.speech import sentence, text_of
from tui.plain.tables import read_line, read_row
from tui.plain.views import status
from tui.plain.views.scatter import axes, shape_of
from tui.workbench import overview_queries
from tui.workbench.display import Display
from tui.workbench.overview_queries import Listing
from tui.workbench.panes.overview.matrices import chosen_pair
from tui.workbench.panes.overview.preview import PLOTTED
from tui.workbench.panes.plot_frame import ready
from tui.workbench.views.overview import model_line

ADVICE = "up and down walk the columns, find column goes to one, y and a name makes it y, and details reads them all."
FIRST_COLUMNS = 5
MAX_READ = 300


def _listing(display: Display) -> Listing:
    listing = ready(overview_queries.shown_listing(display))
    if len(listing.entries) < (2 if display.look.overview.shows_pairs else 1):
        raise LinregError("There are too few columns for this page.")
    return listing


def _column(entry: Entry) -> str:
    if (summary := entry.summary) is None:
        return sentence(entry.name)
    has_rank = entry.standing in (Standing.RANKED, Standing.INFLATED)
    figures = figure_cells(summary).items() if summary.kind != "text" and summary.shape else []
    cells = [("R²", rank_cell(entry) if has_rank else ""), ("", kind_of(summary)), ("", levels_text(summary))]
    return read_row(entry.name, [*cells, ("missing", f"{summary.missing:,}" if summary.missing else ""), *figures])


def overview(display: Display) -> list[str]:
    listing, heading = _listing(display), sentence(read_line(text_of(model_line(display))))
    entries, survey = listing.entries, listing.survey
    if display.look.overview.shows_pairs:
        return [
            heading,
            f"Pairs of {plural(len(entries), 'column')}; the arrows change the pair.",
            read_line(status(display)),
        ]
    ranked = [f"{each.name} {rank_cell(each)}" for each in entries if each.standing is Standing.RANKED]
    top = f"Highest {measure_name(survey)}: {listed(ranked[:FIRST_COLUMNS])}." if ranked else ""
    at = overview_queries.cursor(display, listing)
    return [heading, top, f"Column {at + 1} of {len(entries):,}, {_column(entries[at])}", status(display)]


def _preview(survey: Survey, entry: Entry) -> list[str]:
    if survey.model and entry.standing in PLOTTED:
        shown = trial_projection(survey.model, entry.name)

        def title(row: int) -> str:
            return f"row {int(shown.fit.frame.data_rows(row)) + 1:,}"

        if isinstance(shown, StripProjection):
            return describe_strips(shown, axes(shown, shown.extent)[1], title)[:MAX_READ]
        shape = ready(shape_of(shown))
        return describe_scatter(shape, *axes(shown, shape.extent), title)
    if not (entry.is_numeric and entry.summary and entry.summary.kind == "number"):
        return []
    values = finite(survey.observed.column(entry.name).numbers[survey.observed.rows])
    axis = Axis.of_numbers(entry.name, entry.summary.figures.min, entry.summary.figures.max)
    return [describe_humps(values[sample_rows(len(values), SAMPLED_ROWS)]), *describe_counts(axis, values, "row")]


def _shape_of_pair(observed: Observed, frame: Frame, across: str, down: str) -> Shape | None:
    """Under the same weights as the correlations that are read with it."""
    if not frame.weights:
        values = samples(observed, [down, across])
        return Shape.of(lambda rows: (values[across][rows], values[down][rows]), len(values[down]))
    weights = frame.weights.expression.of(frame.columns)
    is_kept = observed.keep & np.isfinite(weights) & (weights > 0)
    x, y = (observed.column(name).numbers[is_kept] for name in (across, down))
    return Shape.of(lambda rows: (x[rows], y[rows]), len(x), weights=weights[is_kept])


def _pair(display: Display, listing: Listing) -> list[str]:
    (down, across), observed = chosen_pair(display, listing), listing.survey.observed
    others = [each.name for each in listing.entries[:MAX_READ] if each.name != down]
    found = correlations(observed, display.fit.frame, [down], others)
    lines = [read_row(f"Correlations with {down}", [(name, fixed(found[down, name].r, 2, 5)) for name in others])]
    if down != across and (shape := _shape_of_pair(observed, display.fit.frame, across, down)):
        x, y = Axis.of_numbers(across, *shape.extent[:2]), Axis.of_numbers(down, *shape.extent[2:])
        return [*describe_scatter(shape, x, y, lambda _: "a point"), *lines]
    return lines


def details(display: Display) -> list[str]:
    listing = _listing(display)
    if display.look.overview.shows_pairs:
        return _pair(display, listing)
    entry, count = listing.entries[overview_queries.cursor(display, listing)], len(listing.entries)
    heading = "Every column:" if count <= MAX_READ else f"The first {MAX_READ} columns:"
    return [f"{entry.name}:", *_preview(listing.survey, entry), heading, *map(_column, listing.entries[:MAX_READ])]
