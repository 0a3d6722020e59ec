"""The Summary view: the tables of R's summary.lm, with a sentence on what it means."""

from linreg_core.inference.groups import fit_groups
from linreg_core.inference.tables import why_undefined
from linreg_core.reports.groups import group_notes, group_sections
from linreg_core.reports.sentences import meaning
from linreg_core.reports.summary import Summary
from linreg_core.reports.weights import weighted_by
from tui.drawing.canvas import Canvas, Span
from tui.drawing.palette import Ink
from tui.drawing.wrap import plain, wrapped
from tui.workbench import queries
from tui.workbench.display import Display
from tui.workbench.panes.plot_frame import or_explain, ready
from tui.workbench.panes.text import draw_scrolling
from tui.workbench.views.layout import around_lesson


def draw(display: Display, canvas: Canvas) -> None:
    canvas = around_lesson(display, canvas)
    fit, level, index = display.fit, display.look.level, display.coefficient
    with or_explain(canvas):
        summary = ready(
            display.cache.derive("summary", level, lambda: Summary.of(fit, level), queries.inference_is_heavy(display))
        )
        groups = _groups(display)
        lines = display.cache.keep(
            "summary lines",
            (fit, level, index, canvas.width, groups),
            lambda: _lines(summary, index, min(canvas.width - 4, 100), groups),
        )
        draw_scrolling(
            canvas,
            [("Least squares: ", Ink.TITLE), (fit.frame.formula.text + weighted_by(fit.frame), Ink.BEST)],
            lines,
            display.look.scroll,
            "↓",
        )


def _groups(display: Display) -> dict[str, list[str]]:
    """The chosen coefficient in each group that the points are coloured by, unless the model has those groups."""
    fit, look = display.fit, display.look
    name, term = look.colour_by, fit.names[display.coefficient]

    def sections() -> dict[str, list[str]]:
        found = fit_groups(fit, name)
        return {
            title: lines + group_notes(found) for title, lines in group_sections(fit, found, look.level, term).items()
        }

    key, is_heavy = (name, term, look.level), queries.inference_is_heavy(display)
    return (display.cache.derive_if_possible("groups", key, sections, is_heavy) if name else None) or {}


def _lines(summary: Summary, index: int, width: int, groups: dict[str, list[str]]) -> list[list[Span]]:
    fit = summary.fit

    def section(title: str, table: list[str]) -> list[list[Span]]:
        return [[], [(title, Ink.TITLE)], *plain(table[:1], Ink.DIM), *plain(table[1:])]

    sentence = meaning(fit, index, summary.coefficients[fit.solution.kept[index]], summary.level)
    facts = [line for text in summary.model_lines() for line in wrapped(text.replace("\t", "  "), width)]
    return [
        *plain(wrapped(sentence, width)),
        *plain(wrapped(" ".join(why_undefined(fit)), width), Ink.YOURS),
        *(line for title, table in groups.items() for line in section(title, table)),
        *section(summary.coefficient_title(""), summary.coefficient_lines(width)),
        *section("Confidence intervals", summary.interval_lines(width)),
        [],
        *plain(facts),
        *section("Residuals", summary.residual_lines()),
        *section(summary.term_title(), summary.term_lines(width)),
    ]


def status(display: Display) -> list[Span]:
    return [("Every figure here is for the least-squares line, wherever yours is.", Ink.DIM)]
