"""Undo and redo."""

from functools import partial

from linreg_core.workspace.analysis import Analysis
from tui.workbench.commands.registry import command
from tui.workbench.state.context import Context
from tui.workbench.state.fitting import FIT_SLOT, analyse


def _undo_or_redo(forward: bool, context: Context) -> None:
    if context.jobs.pending(FIT_SLOT):
        context.jobs.cancel(FIT_SLOT)
        context.say("Cancelled.")
        return
    target = context.session.next_in_history(forward)

    def arrive(analysis: Analysis) -> None:
        if context.session.next_in_history(forward) is target:  # unless an edit came while it was being fitted
            context.session.undo_or_redo(forward, analysis)

    context.animation.stop()
    if target.question == context.work.question:
        arrive(context.session.analysis)
    else:
        analyse(context, target.question, arrive)


command("u ctrl+z", "Undo", "Line", footer=("u", "undo"), footer_in="fit point", rank=5)(partial(_undo_or_redo, False))
command("U", "Redo", "Line")(partial(_undo_or_redo, True))
