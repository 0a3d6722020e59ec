"""SSE over two coefficients, as shaded contours, with everything that has been tried marked on it."""

import numpy as np

from linreg_core.arrays import Ints
from linreg_core.errors import LinregError
from linreg_core.model.line import Line, best_line, flat_line
from linreg_core.model.surface import Surface
from linreg_core.reports.sentences import level_name
from tui import derived
from tui.commands.line import vertical_coefficient
from tui.commands.plot import zoom
from tui.context import Context
from tui.drawing.canvas import Canvas, Span
from tui.drawing.palette import SHADES, Ink, Paper
from tui.panes.frame import or_explain
from tui.panes.lines import shown_lines
from tui.plotting.plot import DOTS_ACROSS, DOTS_DOWN, Plot, lay_out
from tui.plotting.still import still_layer
from tui.plotting.strokes import Strokes, mark
from tui.scene import Pointer

MOST_PATH_POINTS = 400


def draw(context: Context, canvas: Canvas) -> None:
    fit, look = context.fit, context.look
    across, up = context.session.coefficient, vertical_coefficient(context) or 0
    centred = look.about_mean and fit.has_intercept
    names = ["height at x̄" if centred else "intercept"] * fit.has_intercept + fit.names[fit.has_intercept :]
    names[-1] = "slope" if fit.is_simple else names[-1]
    has_region = not (context.hides_answer or fit.is_exact)
    legend: list[Span] = [("●", Ink.YOURS), (" yours" if context.class_lines is None else " a student", Ink.DIM)]
    legend += [("  ★", Ink.BEST), (" optimum", Ink.DIM)] * (not context.hides_answer)
    legend += [
        ("  ⠶", Ink.BEST),
        (f" {level_name(look.level)}", Ink.DIM),
        (" region" * (canvas.width > 52), Ink.DIM),
    ] * has_region
    inside = canvas.box([("SSE", Ink.TITLE), (" · centred" * centred, Ink.DIM)], [(names[across], Ink.DIM)])
    heading, body = inside.split_top(1)
    heading.split_left(heading.right(0, legend) - 1)[0].text(0, 0, names[up], Ink.DIM)
    with or_explain(body):
        if fit.rank < 2:
            raise LinregError("With one coefficient SSE is a parabola, not a surface.", "Descent works all the same.")
        surface = context.layer("surface", (fit, across, up, centred), lambda: Surface(fit, across, up, centred))
        plot = _plot(context, surface, body)
        held = surface.held(context.work.line)
        key = (surface, plot, held, look.level, has_region)
        body.cells[:] = context.layer(
            "contours", key, lambda: _still(surface, plot, held, look.level if has_region else None)
        ).cells
        _draw_marks(context, plot.area(body), plot, surface)
        _on_mouse(context, plot.area(body), plot, surface)


def _plot(context: Context, surface: Surface, body: Canvas) -> Plot:
    fit, work = context.fit, context.work
    # Under a lock the window must not be centred on the answer.
    centre = flat_line(fit) if context.hides_answer else best_line(fit)
    holding = [work.descent.start or work.line, *(pin.line for pin in work.pins)]
    aspect = (body.width - 5) * DOTS_ACROSS / (max(body.height - 2, 1) * DOTS_DOWN)
    if not derived.current_run(context):
        holding.append(work.line)
    window = surface.window(centre, holding, aspect, context.look.surface_zoom)
    # While the mouse is down the map must not change scale under it.
    window = context.layer("surface window", (surface, context.dragging or window), lambda: window)
    return lay_out(body.width, body.height, window)


def _still(surface: Surface, plot: Plot, held: Line, level: float | None) -> Canvas:
    canvas = still_layer(plot)
    area, excess = plot.area(canvas), surface.excess(held, plot.xs, plot.ys)
    excess -= excess.min()
    # Wider apart as they rise, so that both the valley's floor and its walls have contours.
    bands = np.minimum((excess / (excess.max() or 1.0)) ** 0.7 * (SHADES + 0.5), SHADES - 1).astype(int)
    area.papers[:] = Paper.SHADE + bands[DOTS_DOWN // 2 :: DOTS_DOWN, 1::DOTS_ACROSS]
    contours = Strokes(plot)
    contours.dots[1:] |= bands[1:] != bands[:-1]
    contours.dots[:, 1:] |= bands[:, 1:] != bands[:, :-1]
    contours.stamp(area, Ink.CONTOUR)
    if level:
        Strokes(plot).path(*surface.confidence_region(level)).stamp(area, Ink.BEST)
    return canvas


def _draw_marks(context: Context, area: Canvas, plot: Plot, surface: Surface) -> None:
    work, run = context.work, derived.descent_run(context)
    if work.trail and not derived.current_run(context):
        Strokes(plot).path(*surface.place(np.array([*work.trail, context.shown_line]))).stamp(area, Ink.YOURS)
    if run and work.step:
        Strokes(plot).path(*surface.place(run.path[steps_to_draw(min(work.step, run.steps))])).stamp(area, Ink.TEXT)
    for line in context.class_lines or ():
        mark(area, plot, *_place(surface, line), "●", Ink.YOURS)
    if not context.hides_answer:
        mark(area, plot, *_place(surface, best_line(context.fit)), "★", Ink.BEST)
    if context.class_lines is not None:
        return
    lines = shown_lines(context)
    for each in lines[1:]:
        mark(area, plot, *_place(surface, each.line), each.tag, each.ink)
    x, y = _place(surface, context.shown_line)
    column, row = float(plot.across(x)) / DOTS_ACROSS, float(plot.down(y)) / DOTS_DOWN
    glyph = (
        "◀" if column < 0 else "▶" if column >= plot.columns else "▲" if row < 0 else "▼" if row >= plot.rows else "●"
    )
    area.text(int(np.clip(column, 0, plot.columns - 1)), int(np.clip(row, 0, plot.rows - 1)), glyph, Ink.YOURS)


def steps_to_draw(last: int) -> Ints:
    """Every early step, where the path turns, and ever fewer of the later ones."""
    if last < MOST_PATH_POINTS:
        return np.arange(last + 1)
    half = MOST_PATH_POINTS // 2
    return np.append(np.arange(half), np.geomspace(half, last, half).round().astype(int))


def _place(surface: Surface, line: Line) -> tuple[float, float]:
    x, y = surface.place(line)
    return float(x), float(y)


def _on_mouse(context: Context, area: Canvas, plot: Plot, surface: Surface) -> None:
    def move(column: int, row: int) -> None:
        if surface.fit is context.fit:
            context.move_line(surface.line_at(context.work.line, *plot.value(column, row)), run="drag")

    def pressed(pointer: Pointer) -> None:
        if pointer.kind == "scroll":
            zoom(1 if pointer.lines < 0 else -1, context)
            return
        context.session.end_run()
        context.dragging = lambda at: move(at.x - area.region.x, at.y - area.region.y) if at.kind == "drag" else None
        context.layer("surface window", (surface, context.dragging), lambda: plot.window)
        move(pointer.x, pointer.y)

    context.on_pointer(area, pressed)
