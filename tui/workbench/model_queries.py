"""What the Models view and its commands derive from the analysis."""

from linreg_core.inference.comparison import compare_formulas
from linreg_core.inference.term_changes import TermChanges, term_changes
from linreg_core.model.checklist import Candidate, checklist
from linreg_core.reports.side_by_side import SideBySide
from linreg_core.workspace.kept_models import table_formulas
from linreg_core.workspace.state import ViewState
from tui.workbench.display import Display


def in_table(look: ViewState) -> bool:
    """Whether the keys act on the table, and not on the checklist."""
    return look.panel == 1


def candidates(display: Display) -> list[Candidate]:
    taken_out = display.look.taken_out
    return display.cache.keep("checklist", taken_out, lambda: checklist(display.fit.frame, taken_out))


def cursor(display: Display) -> int:
    """It starts on the model's first term."""
    listed = candidates(display)
    start = next((at for at, each in enumerate(listed) if each.is_in), 0)
    return next((at for at, each in enumerate(listed) if each.label == display.look.term), start)


def changes(display: Display) -> TermChanges | None:
    """Always in a job: however small the model, the unused columns may be many, and not yet read."""
    fit, listed = display.fit, candidates(display)
    return display.cache.derive("term changes", listed, lambda: term_changes(fit, listed), is_heavy=True)


def table(display: Display) -> SideBySide | None:
    fit, work = display.fit, display.work
    formulas = display.cache.keep("table formulas", work.kept_models, lambda: table_formulas(work, fit.frame))
    return display.cache.derive(
        "model table", formulas, lambda: SideBySide.of(compare_formulas(fit, formulas)), is_heavy=True
    )
