"""A self-contained HTML report, with no scripts or external resources."""

from collections.abc import Iterable, Iterator
from html import escape

from linreg_core.exports.model_table import TABLE_STYLE, html_table
from linreg_core.exports.report_figures import check_figures, main_figure
from linreg_core.exports.results import Results
from linreg_core.reports.groups import group_notes, group_sections
from linreg_core.reports.inversion import inversion_sentences
from linreg_core.reports.predictions import prediction_lines
from linreg_core.reports.sentences import level_name, meaning, reading_notes
from linreg_core.reports.side_by_side import SideBySide
from linreg_core.reports.standard_errors import errors_note, findings
from linreg_core.reports.weights import unknown_weight_note, weights_note
from linreg_core.reports.what_if import changed_cells
from linreg_core.support.text import plural
from linreg_core.workspace.session import Session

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
ul { list-style: none; padding: 0 }
"""


def _section(title: str, lines: Iterable[str]) -> str:
    text = "\n".join(lines)
    return f"<h2>{escape(title)}</h2><pre>{escape(text)}</pre>"


def _paragraphs(texts: Iterable[str]) -> Iterator[str]:
    return (f"<p>{escape(text)}</p>" for text in texts)


def _answers(results: Results) -> Iterator[str]:
    fit, level = results.summary.fit, results.summary.level
    if results.groups:
        for title, lines in group_sections(fit, results.groups, level).items():
            yield _section(title, lines)
        yield from _paragraphs(group_notes(results.groups))
    if results.comparison:
        yield "<h2>Models compared</h2>"
        yield from html_table(SideBySide.of(results.comparison))
    if results.predicted:
        found = results.predicted.found
        yield _section("Predictions", prediction_lines(fit, found))
        about = f"The {level_name(level)} conf interval is for the mean, and the pred interval for a new case."
        yield from _paragraphs([about, *unknown_weight_note(fit.frame, found.intervals)])
    if results.inversions:
        yield "<h2>Inverse predictions</h2>"
        yield from _paragraphs(line for each in results.inversions for line in inversion_sentences(fit, each, level))
    yield from _paragraphs(results.left_out)


def _parts(session: Session, results: Results) -> Iterator[str]:
    fit, index = session.fit, session.coefficient
    frame, summary = fit.frame, results.summary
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
            for row, name, value in changed_cells(frame)
        ),
    ]
    yield f"{_HEAD}{TABLE_STYLE}</style>"
    yield f'<title>{title}</title>\n<h1>{title}</h1><p class="note">{escape(" ".join(filter(None, notes)))}</p>'
    yield f"<p>{escape(meaning(fit, index, summary.coefficients[fit.solution.kept[index]], summary.level))}</p>"
    yield from main_figure(session)
    yield _section("Summary", [summary.text()])
    yield from _answers(results)
    if not fit.is_exact:
        yield f"<h2>Checks</h2>{check_figures(session)}"
        yield from _paragraphs(each.text for each in findings(fit, results.assumptions))
    yield "</html>"


def write(session: Session, results: Results) -> Iterable[bytes]:
    return [f"{part}\n".encode() for part in _parts(session, results)]
