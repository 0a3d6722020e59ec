"""The steps of a script, which are the same in both languages."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from linreg_core.data.column import Column
from linreg_core.exports.results import Results
from linreg_core.exports.scripts.data import ScriptData
from linreg_core.exports.scripts.draft import Draft
from linreg_core.exports.scripts.language import Language
from linreg_core.exports.scripts.model import ScriptModel
from linreg_core.exports.scripts.predictions import add_predictions
from linreg_core.exports.scripts.text import comment, listed
from linreg_core.inference.comparison import Comparison
from linreg_core.inference.groups import Groups
from linreg_core.inference.hypotheses import restrictions, survives_centring, term_columns
from linreg_core.inference.tables import model_table, why_undefined
from linreg_core.reports.groups import group_notes
from linreg_core.reports.side_by_side import SideBySide
from linreg_core.support.arrays import Floats

_ABOUT = "Reproduces an analysis made with linreg, and checks that it gets the same answers."
_ABOUT_CHECKS = "The check against linreg's figures, each with its tolerance. Delete it if you change the analysis."


class Script:
    def __init__(self, language: Language, results: Results) -> None:
        self.language, self.results, self.fit = language, results, results.summary.fit
        self.draft = Draft(language, ScriptData(self.fit.frame, _other_columns(results)))
        self.model = ScriptModel(self.fit, self.draft.data)

    def write(self) -> Iterator[bytes]:
        language, results, draft = self.language, self.results, self.draft
        self._fit()
        self._tests()
        if not self.fit.is_exact:
            self._residual_checks()
        if results.groups:
            self._groups(results.groups)
        if results.comparison:
            self._comparison(results.comparison)
        add_predictions(draft, self.model, results)
        kind = self.fit.frame.specification.errors.kind
        draft.functions.add("hc" if kind.startswith("hc") else kind)
        lines = chain(
            map(comment, [_ABOUT, *draft.data.notes(), *why_undefined(self.fit), *results.left_out]),
            ["", language.functions(["numbers"])],
            language.table("d", draft.data.rows, draft.data.table()),
            ["", language.functions(draft.functions), *draft.steps, "", comment(_ABOUT_CHECKS), *draft.checks],
            [language.print_line.format('"\\nThese results agree with linreg\'s."')],
        )
        return (f"{line}\n".encode() for line in lines)

    def _fit(self) -> None:
        draft = self.draft
        fitter = draft.fitter(self.model)
        draft.steps.append("")
        draft.assign("level", repr(self.results.summary.level))
        draft.assign("fit", f"{fitter}(d)")
        draft.steps += self.language.after_fitting(self.model)
        draft.assign("table", "coefficient_table(fit)")
        draft.show(self.results.summary.coefficient_title(""), "table")
        draft.check("fit", "n", [self.fit.n], [0])
        self._check_coefficients("table", [self.model])

    def _check_coefficients(self, table: str, models: Sequence[ScriptModel]) -> None:
        estimates = np.concatenate([each.fit.coefficients for each in models])
        self.draft.check(table, "estimate", estimates, np.concatenate([each.tolerances for each in models]))
        errors = np.concatenate([each.fit.covariance.standard_errors for each in models])
        classical = np.concatenate([each.fit.classical_covariance.standard_errors for each in models])
        shares = np.concatenate([np.full(each.fit.rank, each.residual_share) for each in models])
        self.draft.check(table, "std_error", errors, shares * np.maximum(errors, classical))

    def _f_tests(self, name: str, title: str, calls: list[str], statistics: list[float], share: float | Floats) -> None:
        if calls:
            self.draft.functions.add("wald")
            self.draft.steps.append("")
            self.draft.stack(name, calls)
            self.draft.show(title, name)
            self.draft.check(name, "statistic", statistics, 10 * share * (np.array(statistics) + 1))

    def _tests(self) -> None:
        language, draft, summary = self.language, self.draft, self.results.summary
        calls = []
        for term, parts in term_columns(self.fit).items():
            places = [language.vector(at + language.first_index for at in part) for part in parts if part]
            if self.model.centring and survives_centring(self.model.centring, *parts):
                places.append(language.keyword.format("W", f"fit{language.dot}inverse"))
            calls.append(draft.call("term_test", "fit", language.text(term), *places))
        share = self.model.residual_share
        self._f_tests("term_tests", summary.term_title(), calls, [t["statistic"] for t in summary.term_tests], share)
        calls = []
        for text in (test["hypothesis"] for test in summary.tests):
            matrix, targets = restrictions(self.fit, text)
            rows = language.matrix_of.format(listed(map(language.vector, matrix)))
            calls.append(draft.call("hypothesis", "fit", language.text(text), rows, language.vector(targets)))
        self._f_tests("hypotheses", "Hypotheses", calls, [test["statistic"] for test in summary.tests], share)

    def _residual_checks(self) -> None:
        draft, found = self.draft, self.results.assumptions
        draft.steps.append("")
        draft.assign("checks", draft.call("residual_checks", "fit"))
        draft.show("Checks of the residuals", "checks")
        figures = {"breusch_pagan": found.breusch_pagan["statistic"], "durbin_watson": found.durbin_watson}
        for name, value in figures.items():
            draft.check("checks", name, [value], [10 * self.model.residual_share * (value + 1)])

    def _groups(self, found: Groups) -> None:
        draft, text = self.draft, self.language.text
        draft.heading(f"One fit for each {found.column}.", *group_notes(found))
        models = {group.level: ScriptModel(group.fit, draft.data) for group in found.groups if group.fit}
        if models:
            by = text(draft.data.groups(found.column))
            calls = [
                draft.call("group_table", draft.fitter(each), "d", by, text(name)) for name, each in models.items()
            ]
            draft.stack("by_group", calls)
            draft.show(f"Coefficients by {found.column}", "by_group")
            self._check_coefficients("by_group", list(models.values()))

    def _comparison(self, comparison: Comparison) -> None:
        language, draft, table = self.language, self.draft, SideBySide.of(comparison)
        models = [ScriptModel(each.fit, draft.data) for each in comparison.models]
        draft.heading("Models compared.", table.notes[0])
        lost = np.flatnonzero(self.fit.frame.is_used() & ~models[0].fit.frame.is_used())
        if len(lost):
            draft.steps += language.numbers(f"not_shared{language.gets}", lost + 1, "")
        draft.assign("shared", language.without_rows.format("not_shared") if len(lost) else "d")
        for number, model in enumerate(models, start=1):
            draft.assign(f"fit_{number}", f"{draft.fitter(model)}(shared)")
            draft.assign(f"table_{number}", f"coefficient_table(fit_{number})")
            draft.show(table.legend[number - 1], f"table_{number}")
            self._check_coefficients(f"table_{number}", [model])
        numbers = range(1, len(models) + 1)
        draft.stack("models", [draft.call("model_row", f"fit_{at}", language.text(f"({at})")) for at in numbers])
        shares = np.array([model.residual_share for model in models])
        rows = [model_table(model.fit) for model in models]
        if comparison.has_one_response:
            draft.check("models", "aic", [row["aic"] for row in rows], shares * comparison.n)
        else:
            draft.assign(f"models{language.dot}aic", f"{language.undefined}  # the responses differ")
        draft.show("Models compared", "models")
        draft.check("models", "adj_r_squared", [row["adj_r_squared"] for row in rows], 10 * shares)
        errors = [each.loo_rmse for each in comparison.models]
        draft.check("models", "loo_rmse", errors, 10 * shares * errors)
        self._nested_tests(comparison, shares)

    def _nested_tests(self, comparison: Comparison, shares: Floats) -> None:
        calls, statistics, worst = [], [], []
        for at, model in enumerate(comparison.models):
            if model.against_previous and model.error_from is not None:
                used = [*sorted((at - 1, at), key=lambda index: comparison.models[index].fit.rank), model.error_from]
                name = self.language.text(f"({at + 1}) against ({at})")
                calls.append(self.draft.call("nested_test", name, *(f"fit_{index + 1}" for index in used)))
                statistics.append(model.against_previous["statistic"])
                worst.append(shares[used].max())
        self._f_tests("nested_tests", "Tests of nested models", calls, statistics, np.array(worst))


def _other_columns(results: Results) -> list[Column]:
    frame, compared = results.summary.fit.frame, results.comparison.models if results.comparison else []
    columns = [column for model in compared for column in model.fit.frame.columns.values()]
    if results.groups:
        columns.append(frame.column(results.groups.column))
    return columns
