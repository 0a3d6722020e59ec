"""`linreg export`."""

from argparse import Namespace

from linreg_core.errors import LinregError
from linreg_core.exports import EXPORTS, export, write_file
from linreg_core.exports.results import Questions, gather
from linreg_core.inference.comparison import written_out
from linreg_core.inference.tables import check_level
from linreg_core.lines.typed_points import is_whole_point
from linreg_core.model.fit import Fit
from linreg_core.workspace.typed_target import typed_targets
from tui.cli.console import note, progress_bar
from tui.cli.destination import destination
from tui.cli.importing import importing_in_background
from tui.cli.sessions import session_from


def run(arguments: Namespace) -> None:
    path = destination(arguments, [each.suffix for each in EXPORTS.values()])
    kind = next(name for name, each in EXPORTS.items() if each.suffix.lower() == path.suffix.lower())
    is_asked = arguments.others or arguments.test or arguments.by or arguments.at or arguments.invert
    if is_asked and not EXPORTS[kind].has_results:
        raise LinregError(
            f"A {path.suffix} file has no place for tests, groups, predictions or other models.",
            "Export .html, .R or .py.",
        )
    with progress_bar():
        with importing_in_background(f"linreg_core.exports.{kind}"):
            session, notes = session_from(arguments)
        session.work.question.source.protect(path)
        if arguments.level is not None:
            check_level(arguments.level)
            session.show(level=arguments.level)
        results = gather(session, _questions(session.fit, arguments)) if EXPORTS[kind].has_results else None
        notes += write_file(path, export(kind, session, results))
    for each in [*notes, *(results.left_out if results else []), f"Wrote {path}."]:
        note(each)


def _questions(fit: Fit, arguments: Namespace) -> Questions:
    formula = fit.frame.formula
    others = written_out(fit.frame.dataset, formula, arguments.others)
    # With --invert, an --at that leaves a predictor out gives the values to hold. A whole point is predicted at.
    held = [text for text in arguments.at if arguments.invert and not is_whole_point(fit, text)]
    return Questions(
        hypotheses=arguments.test,
        by=arguments.by or "",
        formulas=[formula.source, *others] if others else [],
        points=[text for text in arguments.at if text not in held],
        targets=typed_targets(fit, arguments.invert, held),
    )
