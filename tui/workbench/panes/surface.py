"""SSE over two coefficients, as shaded contours, with everything that has been tried marked on it."""

import numpy as np

from linreg_core.errors import LinregError
from linreg_core.lines.line import Line, best_line, flat_line
from linreg_core.plotdata.surface import Surface
from linreg_core.reports.sentences import level_name
from linreg_core.support.arrays import Ints
from tui.drawing.canvas import Canvas, Span
from tui.drawing.palette import SHADES, Ink, Paper
from tui.drawing.plotting.overlay import Overlay, mark
from tui.drawing.plotting.plot import DOTS_ACROSS, DOTS_DOWN, Plot, lay_out
from tui.drawing.plotting.static_layer import axes_layer
from tui.workbench import queries
from tui.workbench.display import Display
from tui.workbench.panes.lines import shown_lines
from tui.workbench.panes.plot_frame import or_explain
from tui.workbench.targets import SurfaceArea

MAX_PATH_POINTS = 400


def draw(display: Display, canvas: Canvas) -> None:
    fit, look = display.fit, display.look
    across, up = display.coefficient, queries.vertical_coefficient(display) or 0
    centred = look.about_mean and fit.has_intercept
    names = list(fit.names)
    if fit.has_intercept:
        names[0] = "height at x̄" if centred else "intercept"
    names[-1] = "slope" if fit.is_simple else names[-1]
    has_region = not (display.hides_answer or fit.is_exact)
    legend: list[Span] = [("●", Ink.YOURS), (" yours" if display.class_lines is None else " a student", Ink.DIM)]
    if not display.hides_answer:
        legend += [("  ★", Ink.BEST), (" optimum", Ink.DIM)]
    if has_region:
        region = " region" if canvas.width > 52 else ""
        legend += [("  ⠶", Ink.BEST), (f" {level_name(look.level)}{region}", Ink.DIM)]
    inside = canvas.box([("SSE", Ink.TITLE), (" · centred" if centred else "", Ink.DIM)], [(names[across], Ink.DIM)])
    heading, body = inside.split_top(1)
    heading.split_left(heading.right(0, legend) - 1)[0].text(0, 0, names[up], Ink.DIM)
    with or_explain(body):
        if fit.rank < 2:
            raise LinregError("With one coefficient SSE is a parabola, not a surface.", "Descent works all the same.")
        surface = display.cache.keep("surface", (fit, across, up, centred), lambda: Surface(fit, across, up, centred))
        plot = _plot(display, surface, body)
        held = surface.held(display.work.line)
        key = (surface, plot, held, look.level, has_region)
        body.cells[:] = display.cache.keep(
            "contours", key, lambda: _contours(surface, plot, held, look.level if has_region else None)
        ).cells
        _draw_marks(display, plot.area(body), plot, surface)
        plot.area(body).mark(SurfaceArea(plot, surface))


def _plot(display: Display, surface: Surface, body: Canvas) -> Plot:
    fit, work = display.fit, display.work
    # Under a lock the window must not be centred on the answer.
    centre = flat_line(fit) if display.hides_answer else best_line(fit)
    holding = [work.descent.start or work.line, *(pin.line for pin in work.pins)]
    aspect = (body.width - 5) * DOTS_ACROSS / (max(body.height - 2, 1) * DOTS_DOWN)
    if not queries.current_run(display):
        holding.append(work.line)
    window = surface.window(centre, holding, aspect, display.look.surface_zoom)
    # The scale stays fixed during a drag, whether here or on the scatter beside it.
    if isinstance(display.dragged, SurfaceArea) and display.dragged.surface is surface:
        window = display.dragged.plot.window
    elif display.dragged is not None:
        key = (surface, display.dragged, id(display.dragged))  # two drags may have equal targets
        window = display.cache.keep("surface window", key, lambda: window)
    return lay_out(body.width, body.height, window)


def _contours(surface: Surface, plot: Plot, held: Line, level: float | None) -> Canvas:
    canvas = axes_layer(plot)
    area, excess = plot.area(canvas), surface.excess(held, plot.xs, plot.ys)
    excess -= excess.min()
    # Wider apart as they rise, so that there are contours both near the minimum and far from it.
    bands = np.minimum((excess / (excess.max() or 1.0)) ** 0.7 * (SHADES + 0.5), SHADES - 1).astype(int)
    area.papers[:] = Paper.SHADE + bands[DOTS_DOWN // 2 :: DOTS_DOWN, 1::DOTS_ACROSS]
    contours = Overlay(plot)
    contours.dots[1:] |= bands[1:] != bands[:-1]
    contours.dots[:, 1:] |= bands[:, 1:] != bands[:, :-1]
    contours.stamp(area, Ink.CONTOUR)
    if level:
        Overlay(plot).path(*surface.confidence_region(level)).stamp(area, Ink.BEST)
    return canvas


def _draw_marks(display: Display, area: Canvas, plot: Plot, surface: Surface) -> None:
    work, run = display.work, queries.descent_run(display)
    if work.trail and not queries.current_run(display):
        Overlay(plot).path(*surface.place(np.array([*work.trail, display.shown_line]))).stamp(area, Ink.YOURS)
    if run and work.step:
        Overlay(plot).path(*surface.place(run.path[steps_to_draw(min(work.step, run.steps))])).stamp(area, Ink.TEXT)
    for line in display.class_lines or ():
        mark(area, plot, *_place(surface, line), "●", Ink.YOURS)
    if not display.hides_answer:
        mark(area, plot, *_place(surface, best_line(display.fit)), "★", Ink.BEST)
    if display.class_lines is not None:
        return
    lines = shown_lines(display)
    for each in lines[1:]:
        mark(area, plot, *_place(surface, each.line), each.tag, each.ink)
    x, y = _place(surface, display.shown_line)
    column, row = float(plot.across(x)) / DOTS_ACROSS, float(plot.down(y)) / DOTS_DOWN
    glyph = (
        "◀" if column < 0 else "▶" if column >= plot.columns else "▲" if row < 0 else "▼" if row >= plot.rows else "●"
    )
    area.text(int(np.clip(column, 0, plot.columns - 1)), int(np.clip(row, 0, plot.rows - 1)), glyph, Ink.YOURS)


def steps_to_draw(last: int) -> Ints:
    """Every early step, where the path turns, and ever fewer of the later ones."""
    if last < MAX_PATH_POINTS:
        return np.arange(last + 1)
    half = MAX_PATH_POINTS // 2
    return np.append(np.arange(half), np.geomspace(half, last, half).round().astype(int))


def _place(surface: Surface, line: Line) -> tuple[float, float]:
    x, y = surface.place(line)
    return float(x), float(y)
