"""The side-by-side table of models as Markdown, LaTeX, HTML or CSV."""

import csv
import html
import io
import math
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from linreg_core.reports.side_by_side import SideBySide
from linreg_core.support.text import spreadsheet_safe

_LATEX = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "&%$#_{}"},
        **{sign: f"${sign}$" for sign in "<>|"},
        **{sign: f"{{{sign}}}" for sign in "[]*"},  # after \\, these would be read as its arguments
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",
        "~": r"$\sim$",
        "−": "$-$",
        "—": "---",
        "²": "$^2$",
    }
)
_STYLE = (
    "body{font:15px system-ui,sans-serif;margin:2em}table{border-collapse:collapse;font-variant-numeric:tabular-nums}"
    "th,td{padding:.15em .8em;text-align:right}tbody th{text-align:left;font-weight:400}"
    "thead,tbody{border-block:1px solid}p{margin:.4em 0}"
)


def _markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]|~$^#@]", r"\\\g<0>", html.escape(text, quote=False))


def _markdown(table: SideBySide) -> str:
    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(map(_markdown_text, cells))} |"

    rule = line([":--", *("--:" for _ in table.formulas)])
    body = [line(row.cells) for section in table.sections for row in section]
    notes = [f"- {_markdown_text(text)}" for text in [*table.legend, *table.notes]]
    return "\n".join([line(table.headings), rule, *body, "", *notes, ""])


def _latex(table: SideBySide) -> str:
    """A table to \\input, which needs no package."""

    def line(cells: Sequence[str]) -> str:
        return " & ".join(cell.translate(_LATEX) for cell in cells) + r" \\"

    columns = "l" + "".join("r" for _ in table.formulas)
    lines = [r"\begin{table}", r"\centering", rf"\begin{{tabular}}{{{columns}}}", r"\hline", line(table.headings)]
    for section in table.sections:
        lines += [r"\hline", *(line(row.cells) for row in section)]
    lines += [r"\hline", r"\end{tabular}", r"\par\smallskip\raggedright\footnotesize"]
    lines += [text.translate(_LATEX) + r"\par" for text in [*table.legend, *table.notes]]
    return "\n".join([*lines, r"\end{table}", ""])


def _html(table: SideBySide) -> str:
    lines = ["<!doctype html>", '<html lang="en">', '<meta charset="utf-8">', "<title>Models compared</title>"]
    headings = "".join(f'<th scope="col">{heading}</th>' for heading in table.headings)
    lines += [f"<style>{_STYLE}</style>", "<table>", f"<thead><tr>{headings}</tr></thead>"]
    for section in table.sections:
        lines.append("<tbody>")
        for row in section:
            label, *figures = map(html.escape, row.cells)
            lines.append(f'<tr><th scope="row">{label}</th>{"".join(f"<td>{each}</td>" for each in figures)}</tr>')
        lines.append("</tbody>")
    notes = [f"<p>{html.escape(text)}</p>" for text in [*table.legend, *table.notes]]
    return "\n".join([*lines, "</table>", *notes, "</html>", ""])


def _csv(table: SideBySide) -> str:
    """At full precision, with the formulas as headings and no notes."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(["term", "statistic", *map(spreadsheet_safe, table.formulas)])
    for row in (row for section in table.sections for row in section):
        statistic = {"estimate": "estimate", "error": "std_error"}.get(row.kind)
        labels = [spreadsheet_safe(row.label), statistic] if statistic else ["", row.label]
        writer.writerow(
            [*labels, *(value if value is not None and math.isfinite(value) else "" for value in row.values)]
        )
    return out.getvalue()


class TableFormat(NamedTuple):
    title: str
    write: Callable[[SideBySide], str]


TABLE_FORMATS = {
    ".md": TableFormat("Markdown", _markdown),
    ".tex": TableFormat("LaTeX", _latex),
    ".html": TableFormat("HTML", _html),
    ".csv": TableFormat("CSV", _csv),
}


def export_table(table: SideBySide, suffix: str) -> list[bytes]:
    return [TABLE_FORMATS[suffix].write(table).encode()]
