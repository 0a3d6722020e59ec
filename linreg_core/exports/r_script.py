"""A script for base R. Every name and cell in it is a quoted literal."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from linreg_core.data.column import Categories
from linreg_core.exports.script_bases import r_bases
from linreg_core.exports.script_data import (
    MAX_WRAPPED_VALUES,
    ScriptData,
    comment,
    listed,
    literal_number,
    number_lines,
)
from linreg_core.exports.script_model import MAX_CONDITION, WHY_CENTRED, ScriptModel
from linreg_core.language.arithmetic import COMPARE
from linreg_core.language.fitted_calls import has_fitted_calls
from linreg_core.language.syntax import Node, quote
from linreg_core.model.fit import Fit
from linreg_core.model.frame import Frame
from linreg_core.reports.standard_errors import errors_note
from linreg_core.support.arrays import Floats, Ints
from linreg_core.workspace.session import Session

_TABLE = """table <- cbind(estimate, error, estimate / error, 2 * pt(-abs(estimate / error), df))
dimnames(table) <- list(terms, c("Estimate", "Std. Error", "t value", "Pr(>|t|)"))
cat("Coefficients:\\n")
print(table, digits = 7)
cat(sprintf("\\nn = %d, SSE = %.10g, sigma = %.10g, R2 = %.10g\\n\\n",
    nobs(model), deviance(model), sigma(model), summary(model)$r.squared))
reach <- qt((1 + level) / 2, df) * error
print(cbind(conf_low = table[, 1] - reach, conf_high = table[, 1] + reach))"""
_CHECK = """if (nobs(model) != linreg_n || length(estimate) != length(linreg_estimate)) {
    stop(sprintf("This fit differs from linreg's: it has %d rows and %d coefficients, not %d and %d.",
        nobs(model), length(estimate), linreg_n, length(linreg_estimate)), call. = FALSE)
}
differs <- is.na(estimate) != is.na(linreg_estimate) | abs(estimate - linreg_estimate) > tolerance
for (at in which(differs)) {
    stop(sprintf("This fit differs from linreg's: %s is %.10g, not %.10g.",
        names(estimate)[at], estimate[at], linreg_estimate[at]), call. = FALSE)
}
cat("n and the coefficients agree with linreg's.\\n")"""


def _text(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _number(value: float) -> str:
    return "NA" if math.isnan(value) else "Inf" if math.isinf(value) else literal_number(value)


def _code(node: Node) -> str:
    match node.kind:
        case "name":  # which letters may stand bare depends on R's locale
            is_bare = node.value.isascii() and not node.value.startswith("NA_")
            return quote(node.value) if is_bare else f"`{node.value}`"
        case "text":
            return _text(node.value)
        case "number":
            return _number(float(node.value))
        case "constant":
            return node.value
    parts = list(map(_code, node.children))
    if node.kind == "argument":
        return f"{node.value} = {parts[0]}"
    if node.kind == "binary":
        return ("^" if node.value == "^" else f" {node.value} ").join(parts)
    return node.value + parts[0] if node.kind == "unary" else f"{node.value}({', '.join(parts)})"


def _as_number(node: Node) -> str:
    """Code that is numeric even for a comparison, which R would otherwise treat as a factor."""
    inside = node
    while inside.kind == "group" or (inside.kind, inside.value) == ("call", "I"):
        inside = inside.children[0]
    return f"I(1 * {_code(node)})" if inside.kind == "binary" and inside.value in COMPARE else _code(node)


def _needs_every_bit(values: Floats | Ints) -> bool:
    """R may round a decimal's last bit the wrong way, which matters where only the last digits vary."""
    low, high = float(values.min()), float(values.max())
    return abs(low) / MAX_CONDITION > high - low > 0 and bool((values % 1).any() or abs(low) > 2**53)


def _numbers(before: str, values: Floats | Ints, after: str) -> Iterator[str]:
    lines = number_lines(values, _needs_every_bit(values))
    if len(values) <= MAX_WRAPPED_VALUES:
        yield from (f'{before}numbers("', *(f"    {line}" for line in lines), f'"){after}')
        return
    # Rscript parses a statement again at each of its lines, which is quadratic in its length.
    yield "text <- character()"
    yield from (f'text[{place}] <- "{line}"' for place, line in enumerate(lines, start=1))
    yield f"{before}numbers(text){after}"


def _data(data: ScriptData) -> Iterator[str]:
    yield "numbers <- function(text) scan(text = text, quiet = TRUE)"
    if data.row_numbers is None:
        yield f"d <- data.frame(row.names = 1:{data.frame.n})"
    else:
        yield from _numbers("d <- data.frame(row.names = as.integer(", data.row_numbers, "))")
    for name, values in data.columns.items():
        if isinstance(values, Categories):
            labels = f", labels = c({listed(map(_text, values.levels))}))"
            yield from _numbers(f"d[[{_text(name)}]] <- factor(", values.codes + 1, labels)
        else:
            yield from _numbers(f"d[[{_text(name)}]] <- ", values, "")


def _keeps_its_order(frame: Frame) -> bool:
    """Whether R, given the terms one by one, orders each interaction's columns as linreg does: by first mention."""
    mentioned = list(dict.fromkeys(label for term in frame.formula.terms for label in term))
    factors = ([label for label in term if label in frame.factors] for term in frame.formula.terms)
    return all(labels == sorted(labels, key=mentioned.index) for labels in factors)


def _formula(response: str, terms: list[str], has_intercept: bool) -> str:
    return f"{response} ~ {' + '.join(terms if has_intercept else ['0', *terms]) or '1'}"


def _fit_by_formula(model: ScriptModel) -> Iterator[str]:
    frame = model.fit.frame
    code = {
        label: _code(node) if label in frame.factors else _as_number(node)
        for label, node in model.data.variables.items()
    }
    terms = [":".join(code[label] for label in term) for term in frame.formula.terms]
    if frame.factors:
        yield 'options(contrasts = c("contr.treatment", "contr.poly"))'
    weights = f", weights = as.numeric({_code(model.data.weights)})" if model.data.weights else ""
    yield f"model <- lm({_formula(code[frame.response], terms, frame.formula.intercept)}, data = d{weights})"
    yield "estimate <- coef(model)\nprint(summary(model))\nprint(confint(model, level = level))"


def _fit_by_columns(model: ScriptModel) -> Iterator[str]:
    fit = model.fit

    def on_data(node: Node) -> str:
        return f"with(d, as.numeric({_code(node)}))"

    if model.centring:
        yield comment(WHY_CENTRED)
        yield from (f"{name} <- {on_data(node)}" for name, node in model.inputs.items())
    columns = {f"z{at + 1}": code for at, code in enumerate(model.columns(on_data, "^")[fit.has_intercept :])}
    yield f'z <- data.frame(y = {on_data(model.response)}, row.names = attr(d, "row.names"))'
    yield from (f"z${name} <- {code}" for name, code in columns.items())
    weights = ""
    if model.data.weights:
        yield f"z$w <- {on_data(model.data.weights)}"
        weights = ", weights = w"
    yield f"model <- lm({_formula('y', list(columns), fit.has_intercept)}, data = z{weights}, tol = 0)"
    yield f"back <- diag({fit.rank})"
    yield from (f"back[{row + 1}, {column + 1}] <- {_number(value)}" for row, column, value in model.conversion())
    yield f"terms <- c({listed(map(_text, fit.names))})"
    yield "estimate <- setNames(drop(back %*% coef(model)), terms)"
    if model.y_centre:
        yield f"estimate[1] <- estimate[1] + {_number(model.y_centre)}"
    yield from _standard_errors(fit)
    yield _TABLE


def _standard_errors(fit: Fit) -> Iterator[str]:
    kind = fit.frame.specification.errors.kind
    yield "df <- df.residual(model)\nroot <- back %*% backsolve(qr.R(model$qr), diag(model$rank))"
    if fit.covariance is fit.classical_covariance:
        yield "error <- sigma(model) * sqrt(rowSums(root^2))"
        return
    yield from map(comment, errors_note(fit))
    residuals = "weighted.residuals" if fit.frame.weights else "residuals"
    yield f"n <- nobs(model)\nQ <- qr.Q(model$qr)\nscores <- (Q * {residuals}(model)) %*% t(root)"
    if fit.frame.clusters is not None:
        yield from _numbers("cluster <- ", fit.frame.clusters, "")
        yield "scores <- rowsum(scores, cluster)"
        yield "scores <- scores * sqrt(nrow(scores) / (nrow(scores) - 1) * (n - 1) / df)\ndf <- nrow(scores) - 1"
    if kind in ("hc1", "hac"):
        yield "scores <- scores * sqrt(n / df)"
    if kind in ("hc2", "hc3"):
        yield f"scores <- scores / {'sqrt' if kind == 'hc2' else ''}(1 - rowSums(Q^2))"
    yield "variance <- colSums(scores^2)"
    if kind == "hac":
        yield f"lags <- {fit.lags}\nfor (j in seq_len(min(lags, n - 1))) {{"
        yield "    products <- scores[1:(n - j), , drop = FALSE] * scores[(j + 1):n, , drop = FALSE]"
        yield "    variance <- variance + 2 * (1 - j / (lags + 1)) * colSums(products)\n}"
    yield "error <- sqrt(variance)"


def _lines(session: Session) -> Iterator[str]:
    fit, model = session.fit, ScriptModel(session.fit)
    yield "# Reproduces a fit made with linreg, and checks that it gets the same answer. Run it with Rscript."
    yield from (*map(comment, model.notes()), "")
    yield from _data(model.data)
    yield from r_bases(model.data, _code)
    yield f"\nlevel <- {session.look.level!r}"
    expected = np.array([fit.coefficients, model.tolerances])
    is_robust = fit.covariance is not fit.classical_covariance
    if model.centring or is_robust or has_fitted_calls(fit.frame.formula) or not _keeps_its_order(fit.frame):
        yield from _fit_by_columns(model)
    else:
        yield from _fit_by_formula(model)
        kept, expected = expected, np.full((2, len(fit.all_regressors)), np.nan)  # lm() lists aliased terms too
        expected[:, fit.solution.kept] = kept
    yield "\n# The check against linreg. Delete it if you change the data or the model."
    yield f"linreg_n <- {fit.n}L"
    yield f"linreg_estimate <- c({listed(map(_number, expected[0]))})"
    yield f"tolerance <- c({listed(_number(float(f'{each:.2g}')) for each in expected[1])})"
    yield _CHECK


def write(session: Session) -> Iterable[bytes]:
    return (f"{line}\n".encode() for line in _lines(session))
