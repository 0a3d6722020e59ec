"""The checklist of terms, with what putting each in or out would do."""

from collections.abc import Sequence

from linreg_core.errors import LinregError
from linreg_core.inference.term_changes import Change, TermChanges
from linreg_core.model.checklist import MAX_UNUSED, Candidate, unused_columns
from linreg_core.support.numerals import UNDEFINED, decimals_for, fixed, number
from linreg_core.support.text import clean
from tui.drawing.canvas import Canvas, Span, padded, width_of
from tui.drawing.palette import Ink, Paper
from tui.drawing.wrap import centre_paragraph
from tui.workbench import model_queries
from tui.workbench.display import Display
from tui.workbench.targets import TermRow

COLUMNS = {"df": 4, "F": 9, "p": 9, "AIC": 11, "adj R²": 9, "LOO RMSE": 11}
FIGURES_WIDTH = sum(COLUMNS.values())
TEST_WIDTH = COLUMNS["df"] + COLUMNS["F"] + COLUMNS["p"]
HEADING_ROWS = 2
TICK_BOX = range(2, 5)  # its columns in a row


def draw(display: Display, canvas: Canvas, border: Ink) -> None:
    candidates, at = model_queries.candidates(display), model_queries.cursor(display)
    room = max(canvas.height - 2 - HEADING_ROWS, 1)
    first = max(min(at - room // 2, len(candidates) - room), 0)
    title = [("Terms: ", Ink.TITLE), ("what putting each in or out would change", Ink.DIM)]
    inside = canvas.box(title, _footer(display, first, room, len(candidates)), border)
    if not candidates:
        centre_paragraph(inside, "The data has no other columns.")
        return
    found = model_queries.changes(display)
    longest = max(16, *(width_of(each.label) + 1 for each in candidates))
    name_width = max(min(longest, inside.width - FIGURES_WIDTH - 7), 6)
    left = name_width + 6
    inside.text(left, 0, "".join(padded(name, width, right=True) for name, width in COLUMNS.items()), Ink.DIM)
    inside.text(6, 1, "This model", Ink.BEST)
    if found:
        own = [found.aic, found.adj_r_squared, found.loo_rmse]
        cells = [
            _cell(fixed(value, decimals, width - 1), width)
            for value, (decimals, width) in zip(own, _styles(found), strict=True)
        ]
        inside.text(left + TEST_WIDTH, 1, "".join(cells), Ink.BEST)
    best = found.best if found else None
    for y, candidate in enumerate(candidates[first : first + room], start=HEADING_ROWS):
        row = inside.part(0, y, inside.width, 1)
        if candidate == candidates[at]:
            row.fill(Paper.HIGHLIGHT)
            row.text(0, 0, "▸", Ink.KEY)
        box, ink = ("[x] ", Ink.TITLE) if candidate.is_in else ("[ ] ", Ink.DIM)
        row.spans(2, 0, [(box, Ink.KEY), (padded(clean(candidate.label), name_width), ink)])
        if found:
            row.spans(left, 0, change_cells(found, found.changes[candidate]))
        if candidate == best:
            row.text(1, 0, "★", Ink.GOOD)
        row.mark(TermRow(candidate.label))


def _footer(display: Display, first: int, room: int, count: int) -> list[Span]:
    parts = [f"{first + 1}–{min(first + room, count)} of {count}"] if count > room else []
    if display.cache.keep("unused count", (), lambda: len(unused_columns(display.fit.frame))) > MAX_UNUSED:
        parts.append(f"only the first {MAX_UNUSED} unused columns")
    return [(" · ".join(parts), Ink.DIM)] if parts else []


def _cell(text: str, width: int) -> str:
    return padded(text, width, right=True)


def _styles(found: TermChanges) -> Sequence[tuple[int, int]]:
    """The decimals and width of AIC, adjusted R² and leave-one-out RMSE."""
    return (2, COLUMNS["AIC"]), (4, COLUMNS["adj R²"]), (decimals_for(found.loo_rmse, 5), COLUMNS["LOO RMSE"])


def change_cells(found: TermChanges, change: Change | LinregError) -> list[Span]:
    if isinstance(change, LinregError):
        return [("  cannot be fitted", Ink.DIM)]
    if change.is_same:
        return [("  the fit would be the same", Ink.DIM)]
    cells = [UNDEFINED] * 3
    if test := change.test:
        p = "<1e-99" if test["p_value"] < 1e-99 else number(test["p_value"], 3 if test["p_value"] > 1e-3 else 2)
        cells = [str(test["df"]), fixed(test["statistic"], 2, COLUMNS["F"] - 1), p]
    spans = [("".join(map(_cell, cells, COLUMNS.values())), Ink.TEXT)]
    values, gains = (change.aic, change.adj_r_squared, change.loo_rmse), (-1, 1, -1)
    for value, gain, (decimals, width) in zip(values, gains, _styles(found), strict=True):
        sign = "+" if value > 0 else "−" if value < 0 else ""
        spans.append(
            (_cell(sign + fixed(abs(value), decimals, width - 2), width), Ink.GOOD if value * gain > 0 else Ink.TEXT)
        )
    return [*spans, ("*", Ink.YOURS)] if change.n < found.n else spans


def describe(found: TermChanges, candidate: Candidate) -> str:
    """For the status line."""
    change, name = found.changes[candidate], clean(candidate.label)
    if isinstance(change, LinregError):
        return clean(change.message)
    if change.n < found.n:
        return f"* With {name}, {change.n:,} of the {found.n:,} rows are left. Both models are scored on those."
    action = f"space takes {name} out." if candidate.is_in else f"space puts {name} in."
    return f"{action} {'★ lowers AIC most; n goes there.' if found.best else 'No step from here lowers AIC.'}"
