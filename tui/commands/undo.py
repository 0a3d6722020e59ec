"""Undo and redo."""

from functools import partial

from linreg_core.workspace.analysis import Analysis
from tui.commands.registry import command
from tui.context import Context


def _travel(forward: bool, context: Context) -> None:
    if context.jobs.pending("question"):
        context.jobs.cancel("question")
        context.say("Cancelled.")
        return
    target = context.session.next_in_history(forward)

    def arrive(analysis: Analysis) -> None:
        if context.session.next_in_history(forward) is target:  # unless an edit came while it was being fitted
            context.session.travel(forward, analysis)

    context.is_playing = False
    if target.question == context.work.question:
        arrive(context.session.analysis)
    else:
        context.analyse(target.question, arrive)


command("u ctrl+z", "Undo", "Line", footer="u undo", footer_in="fit point", rank=5)(partial(_travel, False))
command("U", "Redo", "Line")(partial(_travel, True))
