"""A self-contained HTML report, with no scripts or external resources."""

from collections.abc import Iterable, Iterator
from html import escape

import numpy as np

from linreg_core.exports.svg_plot import GROUP_COLOURS, MAX_CIRCLES, SvgPlot
from linreg_core.inference.assumptions import check_assumptions
from linreg_core.inference.groups import fit_groups
from linreg_core.lines.line import best_line, score
from linreg_core.plotdata.checks import Check, checks, histogram
from linreg_core.plotdata.projection import PartialProjection, ScatterProjection, other_slopes
from linreg_core.reports.groups import group_notes, group_sections
from linreg_core.reports.sentences import equation, level_name, meaning, reading_notes
from linreg_core.reports.standard_errors import errors_note, findings
from linreg_core.reports.summary import Summary
from linreg_core.reports.weights import weights_note
from linreg_core.support.numerals import number
from linreg_core.support.text import plural
from linreg_core.workspace.session import Session

BEST_COLOUR, YOUR_COLOUR, PIN_COLOUR = "#157a36", "#c25400", "#7c3fd0"
_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #24292f; max-width: 54rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.6rem; margin-bottom: 0 } h2 { font-size: 1.2rem; margin-top: 2rem }
.note, figcaption { color: #626b78; font-size: .9rem } figure { margin: 0 }
pre { background: #f4f6fa; padding: 1rem; overflow-x: auto; font-size: .85rem }
.checks { display: grid; grid-template-columns: repeat(auto-fit, minmax(20rem, 1fr)); gap: 1.5rem }
.axes path { stroke: #e3e6ec } .axes text { font-size: 12px; fill: #626b78; text-anchor: middle }
.axes .y { text-anchor: end } ul { list-style: none; padding: 0 }
</style>"""


def _main_plot(session: Session) -> Iterator[str]:
    fit, work, index = session.fit, session.work, session.coefficient
    best, level = best_line(fit), session.look.level
    shown = session.analysis.direct or PartialProjection(fit, index, other_slopes(fit, best, index))
    plot = SvgPlot(shown.extent.padded(), shown.axis_titles, (860, 480), shown.dated, shown.log_bases)
    xs = np.linspace(plot.window.left, plot.window.right, 120)
    colours = (
        [GROUP_COLOURS[at % len(GROUP_COLOURS)] for at in range(len(shown.groups))]
        if len(shown.groups) > 1
        else [BEST_COLOUR]
    )
    has_bands = isinstance(shown, ScatterProjection) and not fit.is_exact
    if isinstance(shown, ScatterProjection) and has_bands:
        for band, colour in zip(shown.bands(xs, level), colours, strict=True):
            plot.band(xs, band.conf_low, band.conf_high, colour)
            plot.band(xs, band.pred_low, band.pred_high, colour)
    plot.points(shown.points, fit.n, shown.group_of, fit.frame.weights)
    others = [("Your line", work.line, YOUR_COLOUR)] if work.line != best and work.trail else []
    others += [(f"Pin {pin.letter}", pin.line, PIN_COLOUR) for pin in work.pins]
    curves = shown.curves(xs)
    with np.errstate(all="ignore"):
        for _, line, colour in others:
            for heights in curves(line):
                plot.curve(xs, heights, colour, dashed=True)
        for heights, colour in zip(curves(best), colours, strict=True):
            plot.curve(xs, heights, colour)
    groups = "".join(
        f' <span style="color:{c}">● {escape(g)}</span>' for g, c in zip(shown.groups, colours, strict=True) if g
    )
    case = ", and for a new case" if isinstance(shown, ScatterProjection) and shown.has_case_band else ""
    bands = f"The bands are {level_name(level)} intervals for the mean{case}." if has_bands else ""
    sizes = " Larger points weigh more." if fit.frame.weights and fit.n <= MAX_CIRCLES else ""
    yield f"<figure>{plot}<figcaption>{bands}{sizes}{groups}</figcaption></figure><ul>"
    for name, line, colour in [("Least squares", best, BEST_COLOUR), *others]:
        rmse = number(score(fit, line).rmse, 4)
        yield f'<li><b style="color:{colour}">{name}</b>: {escape(equation(fit, line))}, RMSE {rmse}'
    yield "</ul>"


def _check_plot(check: Check, count: int) -> str:
    window, titles, size = check.extent.padded(), (check.x_title, check.y_title), (420, 290)
    if check.is_histogram:
        counts = histogram(check.points, count, window.left, window.right, min(int(1.5 * count**0.5) + 2, 40))
        plot = SvgPlot(window._replace(bottom=0.0, top=counts.max() * 1.05), titles, size)
        plot.bars(counts)
    else:
        plot = SvgPlot(window, titles, size)
        for guide in check.guides:
            plot.curve(*guide, BEST_COLOUR, dashed=True)
        plot.points(check.points, count)
        if check.smoother is not None:
            plot.curve(*check.smoother, YOUR_COLOUR)
    return f"<figure>{plot}<figcaption><b>{escape(check.title)}.</b> {escape(check.reading)}</figcaption></figure>"


def _by_group(session: Session) -> Iterator[str]:
    fit, name = session.fit, session.look.colour_by
    if name and name not in fit.frame.formula.columns:
        found = fit_groups(fit, name)
        for title, lines in group_sections(fit, found, session.look.level).items():
            text = "\n".join([*lines, *group_notes(found)])
            yield f"<h2>{escape(title)}</h2><pre>{escape(text)}</pre>"


def _parts(session: Session) -> Iterator[str]:
    fit, index = session.fit, session.coefficient
    frame, summary = fit.frame, Summary.of(fit, session.look.level)
    title = escape(f"{frame.dataset.name}: {frame.formula.text}")
    notes = [
        f"{plural(fit.n, 'row')}{f' where {frame.where.tree}' if frame.where else ''}.",
        frame.dataset.origin and f"{frame.dataset.origin}.",
        *reading_notes(frame),
        *weights_note(frame),
        *errors_note(fit),
        *(f"Row {row + 1} is set aside." for row in frame.what_if.aside),
        *(
            f"{'Added' if row >= frame.rows_read else 'Moved'} row {row + 1} has {name} = {value}."
            for row, name, value in frame.what_if.cells
        ),
    ]
    yield f'{_HEAD}<title>{title}</title>\n<h1>{title}</h1><p class="note">{escape(" ".join(filter(None, notes)))}</p>'
    yield f"<p>{escape(meaning(fit, index, summary.coefficients[fit.solution.kept[index]], summary.level))}</p>"
    yield from _main_plot(session)
    yield f"<h2>Summary</h2><pre>{escape(summary.text())}</pre>"
    yield from _by_group(session)
    if not fit.is_exact:
        yield f'<h2>Checks</h2><div class="checks">{"".join(_check_plot(check, fit.n) for check in checks(fit))}</div>'
        yield from (f"<p>{escape(each.text)}</p>" for each in findings(fit, check_assumptions(fit)))
    yield "</html>"


def write(session: Session) -> Iterable[bytes]:
    return [f"{part}\n".encode() for part in _parts(session)]
