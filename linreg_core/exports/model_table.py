"""The side-by-side table of models as Markdown, LaTeX, HTML or CSV."""

import csv
import html
import io
import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from linreg_core.reports.side_by_side import SideBySide
from linreg_core.support.text import spreadsheet_safe

_GREEK = {
    sign: unicodedata.name(sign).split()[-1].lower().replace("lamda", "lambda") for sign in "αβγδεζηθικλμνξπρστυφχψω"
}
_GREEK |= {sign: _GREEK[sign.lower()].title() for sign in "ΓΔΘΛΞΠΣΥΦΨΩ"}
_MATH = {**_GREEK, "≤": "leq", "≥": "geq", "≠": "neq", "≈": "approx", "∞": "infty", "~": "sim"}
# pdfLaTeX stops at a character that it does not know, or that its default font encoding lacks.
_RARE = re.compile("[^\0-\xff]|[«»ÐÞðþ]")
_RARE_MACRO = (
    r"\def\rarechar#1#2{\ifdefined\Umathchar#1\else\ifcsname u8:\detokenize{#1}\endcsname"
    r"{\ifnum\pdfstrcmp{\encodingdefault}{OT1}=0 \fontencoding{T1}\selectfont\fi#1}\else{[U+#2]}\fi\fi}"
)
_LATEX = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "&%$#_{}"},
        **{sign: f"${sign}$" for sign in "<>|"},
        **{sign: f"{{{sign}}}" for sign in "[]*"},  # after \\, these would be read as its arguments
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",
        **{sign: f"$\\{name}$" for sign, name in _MATH.items()},
        **{sign: f"$_{digit}$" for digit, sign in enumerate("₀₁₂₃₄₅₆₇₈₉")},
        **{sign: f"$^{digit}$" for digit, sign in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
        "⁻": "$^-$",
        "–": "--",
        "−": "$-$",
        "—": "---",
    }
)
TABLE_STYLE = (
    "table{border-collapse:collapse;font-variant-numeric:tabular-nums}thead,tbody{border-block:1px solid}"
    "th,td{padding:.15em .8em;text-align:right}tbody th{text-align:left;font-weight:400}"
)
_STYLE = "body{font:15px system-ui,sans-serif;margin:2em}p{margin:.4em 0}" + TABLE_STYLE


def _markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]|~$^#@]", r"\\\g<0>", html.escape(text, quote=False))


def _markdown(table: SideBySide) -> str:
    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(map(_markdown_text, cells))} |"

    rule = line([":--", *("--:" for _ in table.formulas)])
    body = [line(row.cells) for section in table.sections for row in section]
    notes = [f"- {_markdown_text(text)}" for text in [*table.legend, *table.notes]]
    return "\n".join([line(table.headings), rule, *body, "", *notes, ""])


def _latex_text(text: str) -> str:
    escaped = "-{}-".join(part.translate(_LATEX) for part in text.split("--"))  # else they would become a dash
    return _RARE.sub(lambda found: rf"\rarechar{{{found[0]}}}{{{ord(found[0]):04X}}}", escaped)


def _latex(table: SideBySide) -> str:
    """A table to \\input, which needs no package."""

    def line(cells: Sequence[str]) -> str:
        return " & ".join(map(_latex_text, cells)) + r" \\"

    columns = "l" + "".join("r" for _ in table.formulas)
    lines = [r"\begin{table}", r"\centering", rf"\begin{{tabular}}{{{columns}}}", r"\hline", line(table.headings)]
    for section in table.sections:
        lines += [r"\hline", *(line(row.cells) for row in section)]
    lines += [r"\hline", r"\end{tabular}", r"\par\smallskip\raggedright\footnotesize"]
    lines += [_latex_text(text) + r"\par" for text in [*table.legend, *table.notes]]
    if any(r"\rarechar{" in each for each in lines):
        lines.insert(1, _RARE_MACRO)
    return "\n".join([*lines, r"\end{table}", ""])


def html_table(table: SideBySide) -> list[str]:
    headings = "".join(f'<th scope="col">{heading}</th>' for heading in table.headings)
    lines = ["<table>", f"<thead><tr>{headings}</tr></thead>"]
    for section in table.sections:
        lines.append("<tbody>")
        for row in section:
            label, *figures = map(html.escape, row.cells)
            lines.append(f'<tr><th scope="row">{label}</th>{"".join(f"<td>{each}</td>" for each in figures)}</tr>')
        lines.append("</tbody>")
    notes = [f"<p>{html.escape(text)}</p>" for text in [*table.legend, *table.notes]]
    return [*lines, "</table>", *notes]


def _html(table: SideBySide) -> str:
    head = ["<!doctype html>", '<html lang="en">', '<meta charset="utf-8">', "<title>Models compared</title>"]
    return "\n".join([*head, f"<style>{_STYLE}</style>", *html_table(table), "</html>", ""])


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
