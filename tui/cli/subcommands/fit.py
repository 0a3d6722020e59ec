"""`linreg fit`."""

from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from linreg_core.inference.groups import Group, fit_groups
from linreg_core.inference.hypotheses import can_test, hypothesis_test
from linreg_core.inference.tables import check_level
from linreg_core.model.fit import Fit
from linreg_core.reports.groups import group_notes, group_sections
from linreg_core.reports.records import fit_record, to_json
from linreg_core.reports.standard_errors import errors_note, name_errors
from linreg_core.reports.summary import Summary, describe_test
from linreg_core.reports.weights import weights_note
from tui.cli.console import note, progress_bar
from tui.cli.fitting import fit_and_hypotheses


def run(arguments: Namespace) -> None:
    check_level(arguments.level)
    fit, kept = fit_and_hypotheses(arguments)
    with progress_bar():
        output = _by_group(fit, kept, arguments) if arguments.by else _whole(fit, kept, arguments)
    print(output)


def _hypotheses(fit: Fit, kept: Sequence[str], arguments: Namespace) -> list[str]:
    """Those of saved work that apply, since a group may lack a coefficient, and then those asked for."""
    return [*(text for text in kept if text not in arguments.test and can_test(fit, text)), *arguments.test]


def _whole(fit: Fit, kept: Sequence[str], arguments: Namespace) -> str:
    summary = Summary.of(fit, arguments.level, _hypotheses(fit, kept, arguments))
    return to_json(fit_record(summary)) if arguments.json else summary.text(arguments.sequential)


def _group_record(group: Group, kept: Sequence[str], arguments: Namespace) -> dict[str, Any]:
    if group.fit is None:
        return {"n": len(group.rows), "error": group.error}
    return fit_record(Summary.of(group.fit, arguments.level, _hypotheses(group.fit, kept, arguments)))


def _by_group(fit: Fit, kept: Sequence[str], arguments: Namespace) -> str:
    found, level = fit_groups(fit, arguments.by), arguments.level
    for each in group_notes(found):
        note(each)
    if arguments.json:
        return to_json([{"group": group.level, **_group_record(group, kept, arguments)} for group in found.groups])
    sections = [[f"{title}:", *lines] for title, lines in group_sections(fit, found, level).items()]
    tests = [
        f"{group.level}: {describe_test(hypothesis_test(group.fit, text))}"
        for group in found.groups
        if group.fit
        for text in _hypotheses(group.fit, kept, arguments)
    ]
    notes = weights_note(fit.frame)
    if errors_note(fit):
        notes.append(f"The fit to all the rows has {name_errors(fit)}.")
    return "\n\n".join("\n".join(lines) for lines in [*sections, tests, notes] if lines)
