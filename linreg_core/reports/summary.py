"""The summary of a fit, laid out as R's summary(), confint() and anova() are."""

import math
from dataclasses import dataclass

from linreg_core.inference import tables
from linreg_core.inference.tables import CoefficientRow, ModelRow, TermRow
from linreg_core.model.fit import Fit
from linreg_core.reports.r_style import r_format, r_p_values, r_rounded, r_value, stars
from linreg_core.reports.table import aligned


@dataclass(frozen=True)
class Summary:
    fit: Fit
    level: float
    coefficients: list[CoefficientRow]
    model: ModelRow
    terms: list[TermRow]
    quantiles: list[float]

    @classmethod
    def of(cls, fit: Fit, level: float = 0.95) -> "Summary":
        quantiles = tables.residual_quantiles(fit)
        by_coefficient = tables.coefficient_table(fit, level)
        return cls(fit, level, by_coefficient, tables.model_table(fit), tables.term_table(fit), quantiles)

    def text(self) -> str:
        sections = [
            self.call(),
            ["Residuals:", *self.residual_lines()],
            [self.coefficient_title(), *self.coefficient_lines(), "---", SIGNIFICANCE],
            self.model_lines(),
            self.interval_lines(),
            ["Analysis of variance:", *self.term_lines()],
            tables.why_undefined(self.fit),
        ]
        return "\n\n".join("\n".join(lines) for lines in sections if lines)

    def call(self) -> list[str]:
        frame = self.fit.frame
        subset = f", subset = {frame.where.tree}" if frame.where else ""
        return ["Call:", f"lm(formula = {frame.formula.text}, data = {frame.dataset.name}{subset})"]

    def residual_lines(self) -> list[str]:
        largest = max(map(abs, self.quantiles))
        decimals = max(5 - math.ceil(math.log10(largest)), 0) if largest else 0
        cells = r_format([round(value, decimals) for value in self.quantiles], 4)
        width = max(6, *map(len, cells))
        return [" ".join(cell.rjust(width) for cell in row) for row in (("Min", "1Q", "Median", "3Q", "Max"), cells)]

    def coefficient_title(self, colon: str = ":") -> str:
        count = len(self.fit.aliased)
        return f"Coefficients{colon}" + (f" ({count} not defined because of singularities)" if count else "")

    def coefficient_lines(self, width: int | None = None) -> list[str]:
        rows = self.coefficients
        sizes = [row["estimate"] for row in rows] + [row["std_error"] for row in rows]
        shown = r_rounded(sizes, 4, by=min((abs(v) for v in sizes if v and math.isfinite(v)), default=0))
        columns = [
            ["", *(row["term"] for row in rows)],
            ["Estimate", *shown[: len(rows)]],
            ["Std. Error", *shown[len(rows) :]],
            ["t value", *(f"{t:z.3f}" if abs(t) < 1e9 else r_value(t) for t in (row["statistic"] for row in rows))],
            ["Pr(>|t|)", *r_p_values([row["p_value"] for row in rows], 3)],
            ["", *(stars(row["p_value"]) for row in rows)],
        ]
        return aligned(list(zip(*columns, strict=True)), left=(0, 5), width=width)

    def model_lines(self) -> list[str]:
        model = self.model
        lines = [f"Residual standard error: {r_value(model['sigma'])} on {model['df_residual']} degrees of freedom"]
        if model["dropped"]:
            lines.append(f"  ({self.fit.frame.describe_dropped()})")
        if model["df_model"]:
            lines += [
                f"Multiple R-squared:  {r_value(model['r_squared'])},\tAdjusted R-squared: "
                f" {r_value(model['adj_r_squared'])}",
                f"F-statistic: {r_value(model['f_statistic'])} on {model['df_model']} and {model['df_residual']} DF,"
                f"  p-value: {r_p_values([model['f_p_value']], 4)[0]}",
            ]
        totals = {"SSE": model["sse"], "AIC": model["aic"], "BIC": model["bic"]}
        return [*lines, ",  ".join([f"n: {model['n']}", *(f"{k}: {r_value(v, 5)}" for k, v in totals.items())])]

    def interval_lines(self, width: int | None = None) -> list[str]:
        rows, tail = self.coefficients, 50 * (1 - self.level)
        columns = [
            ["", *(row["term"] for row in rows)],
            [f"{tail:.6g} %", *r_format([row["conf_low"] for row in rows], 7)],
            [f"{100 - tail:.6g} %", *r_format([row["conf_high"] for row in rows], 7)],
        ]
        return aligned(list(zip(*columns, strict=True)), width=width)

    def term_lines(self, width: int | None = None) -> list[str]:
        rows, tested = self.terms, self.terms[:-1]
        columns = [
            ["", *(row["term"] for row in rows)],
            ["Df", *(str(row["df"]) for row in rows)],
            ["Sum Sq", *(r_value(row["sum_sq"], 5) for row in rows)],
            ["Mean Sq", *(r_value(row["mean_sq"], 5) for row in rows)],
            ["F value", *(r_value(row["statistic"], 5) for row in tested), ""],
            ["Pr(>F)", *r_p_values([row["p_value"] for row in tested], 4), ""],
        ]
        if len(tested) > 1 and self.fit.has_intercept:
            columns.append(["VIF", *(r_value(row["vif"]) for row in tested), ""])
        return aligned(list(zip(*columns, strict=True)), gap=2, width=width)


SIGNIFICANCE = "Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1"
