"""The Methods view: four least-squares solvers side by side, and the first-order conditions for a minimum."""

from functools import partial

from linreg_core.lines.line import fitted, residual_sums, score
from linreg_core.reports.methods import comparison
from linreg_core.reports.sentences import equation
from linreg_core.solvers.answer import Answer
from linreg_core.support.numerals import number
from tui.drawing.canvas import Canvas, Span
from tui.drawing.palette import Ink, Paper
from tui.drawing.wrap import draw_lines, plain, wrapped
from tui.workbench import queries
from tui.workbench.display import Display
from tui.workbench.panes import errors, scatter
from tui.workbench.panes.plot_frame import or_explain, ready
from tui.workbench.panes.text import draw_scrolling
from tui.workbench.targets import Panel
from tui.workbench.views.layout import around_lesson

ROOM_FOR_ALL = (132, 31)
MAX_TERMS = 60


def draw(display: Display, canvas: Canvas) -> None:
    canvas = around_lesson(display, canvas)
    with or_explain(canvas):
        answers = ready(queries.answers(display))
        chosen = display.look.panel % len(answers)
        shows_all = canvas.width >= ROOM_FOR_ALL[0] and canvas.height >= ROOM_FOR_ALL[1] and len(answers) <= 4
        if canvas.height >= 21:
            canvas, below = canvas.split_top(-max(canvas.height - (27 if shows_all else 20), 4))
            if below.height >= 10:
                below, side = below.split_left(below.width * 55 // 100)
                scatter.draw(display, side)
            _draw_your_line(display, below)
        key = (display.work.descent, chosen, shows_all, display.look.scroll, display.coefficient)
        display.cache.draw("workings", key, canvas, partial(_draw_answers, display, answers, chosen, shows_all))


def _draw_answers(display: Display, answers: dict[str, Answer], chosen: int, shows_all: bool, canvas: Canvas) -> None:
    workings, table = canvas.split_top(-len(answers) - 3)
    _draw_table(display, table, answers, chosen)
    rows = workings.split_top(workings.height // 2)
    cells = [cell for row in rows for cell in row.split_left(row.width * 45 // 100)]
    for at, answer in enumerate(answers.values()):
        cell = cells[at] if shows_all else workings
        title: list[Span] = [(f"{at + 1}. {answer.title}", Ink.TITLE)]
        lines = plain(wrapped(answer.note, cell.width - 4), Ink.YOURS) + plain(answer.working)
        if at == chosen:
            draw_scrolling(cell, title, lines, display.look.scroll, "pgdn", Ink.KEY if shows_all else Ink.FRAME)
        elif shows_all:
            draw_lines(cell.box(title), lines)
            cell.mark(Panel(at))


def _draw_table(display: Display, canvas: Canvas, answers: dict[str, Answer], chosen: int) -> None:
    inside = canvas.box([("Side by side", Ink.TITLE)], [("digits: of agreement with QR", Ink.DIM)])
    for row, line in enumerate(comparison(display.fit, answers, sorted({0, display.coefficient}))):
        inside.text(2, row, line, Ink.TEXT if row else Ink.DIM)
        if row:
            inside.part(0, row, inside.width, 1).mark(Panel(row - 1))
    inside.papers[chosen + 1] = Paper.HIGHLIGHT
    inside.text(0, chosen + 1, "▸", Ink.SELECTED)


def conditions(display: Display) -> list[Span]:
    """Σe and Σx·e: the partial derivatives of SSE, up to a factor of −2."""
    fit = display.fit
    sums = residual_sums(fit, display.shown_line)
    spans: list[Span] = []
    sign = "Σw·" if fit.frame.weights else "Σ"
    for at in sorted({0, display.coefficient}):
        name = f"{sign}e" if at < fit.has_intercept else f"{sign}{'x' if fit.rank <= 2 else fit.names[at]}·e"
        spans += [
            (f"{name} = ", Ink.DIM),
            (f"{number(float(sums[at])):<11}", Ink.TEXT if sums[at] else Ink.BEST),
            (" ", Ink.DIM),
        ]
    return [*spans, ("both zero: least squares", Ink.BEST) if not sums.any() else ("zero only at the optimum", Ink.DIM)]


def _draw_your_line(display: Display, canvas: Canvas) -> None:
    fit, line = display.fit, display.shown_line
    inside = canvas.box([("Your line: ", Ink.TITLE), (equation(fit, line), Ink.YOURS)])
    rows = slice(MAX_TERMS)
    total = f" = {errors.sse_text(fit, score(fit, line).length)}"
    ys = display.cache.keep("first ys", (), lambda: [number(y, 4) for y in fit.frame.y[rows].tolist()])
    pairs = zip(ys, fitted(fit, line, rows).tolist(), strict=True)
    terms = [f"({y} {'+' if each < 0 else '−'} {number(abs(each), 4)})²" for y, each in pairs]
    if weights := fit.frame.weights:
        terms = [f"{number(w, 3)}·{term}" for w, term in zip(weights.values[rows].tolist(), terms, strict=True)]

    lines: list[list[Span]] = []
    width = max(map(len, terms))
    across = max((inside.width - 5) // (width + 3), 1)
    count = across * (inside.height - 1) - 1  # leaving room for the total
    count = len(terms) if fit.n <= min(count, len(terms)) else max(min(count - 1, len(terms)), 1)
    cells = [term.ljust(width) for term in terms[:count]]
    if count < fit.n:
        cells.append(f"… {fit.n - count:,} more")
    for start in range(0, len(cells), across):
        lines.append(
            [("    + " if start else "SSE = ", Ink.DIM), (" + ".join(cells[start : start + across]), Ink.TEXT)]
        )
    lines[-1].append((total, Ink.YOURS))
    draw_lines(inside, lines)
    draw_lines(inside.split_top(-1)[1], [conditions(display)])


def status(display: Display) -> list[Span]:
    # Beside a lesson on a small screen there is no room for the pane that has the conditions.
    return conditions(display) if display.lesson_run else errors.verdict(display)
