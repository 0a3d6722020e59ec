"""A script for pandas, NumPy and SciPy. Formula libraries run names through eval, so it builds X itself."""

import math
from collections.abc import Iterable, Iterator

from linreg_core.data.column import Categories
from linreg_core.exports.script_bases import python_bases
from linreg_core.exports.script_data import ScriptData, comment, listed, literal_number, number_lines
from linreg_core.exports.script_model import WHY_CENTRED, ScriptModel
from linreg_core.language.arithmetic import COMPARE, by_name, evaluate
from linreg_core.language.syntax import Node
from linreg_core.model.fit import Fit
from linreg_core.reports.standard_errors import errors_note
from linreg_core.support.arrays import Floats, Ints
from linreg_core.workspace.session import Session

_IMPORTS = """
import numpy as np
import pandas as pd
from scipy import linalg, stats

np.seterr(all="ignore")  # what is undefined comes out as NaN


def numbers(text, dtype=float):
    return np.fromstring(text, dtype, sep=" ")

"""
_DESIGN = "X = np.column_stack([np.broadcast_to(column, len(y)) for column in columns]).astype(float)"
_FIT = """Q, R = np.linalg.qr(X)
root = linalg.solve_triangular(R, np.eye(len(R)))  # the covariance is sigma**2 * root @ root.T
estimate = linalg.solve_triangular(R, Q.T @ y)
residual_length = np.float64(linalg.norm(y - X @ estimate))
df = len(y) - len(terms)
sigma = residual_length / np.sqrt(df) if df else np.nan"""
_TABLE = """error = sigma * np.hypot.reduce(root, axis=1, initial=0)
reach = stats.t.ppf((1 + level) / 2, df) * error
table = pd.DataFrame({"estimate": estimate, "std_error": error}, index=terms)
table["p_value"] = 2 * stats.t.sf(abs(estimate / error), df)
table["conf_low"], table["conf_high"] = estimate - reach, estimate + reach
print(table.to_string(float_format="{:.10g}".format))
r_squared = 1 - (residual_length / total_length) ** 2
print(f"n = {len(y)}, SSE = {residual_length**2:.10g}, sigma = {sigma:.10g}, R2 = {r_squared:.10g}")

# The check against linreg. Delete it if you change the data or the model."""
_CHECK = """if len(y) != linreg_n or len(estimate) != len(linreg_estimate):
    raise SystemExit(
        f"This fit differs from linreg's: it has {len(y)} rows and {len(estimate)} coefficients, "
        f"not {linreg_n} and {len(linreg_estimate)}."
    )
for term, found, expected, most in zip(terms, estimate, linreg_estimate, tolerance):
    if not abs(found - expected) <= most:
        raise SystemExit(f"This fit differs from linreg's: {term} is {found:.10g}, not {expected:.10g}.")
print("n and the coefficients agree with linreg's.")"""


def _code(node: Node) -> str:
    if node.kind == "name":
        return f"d[{node.value!r}]"
    if node.kind == "text":
        return repr(node.value)
    if node.kind == "binary" and node.value in COMPARE:  # as a number, since True + True must be 2
        return f"np.where({f' {node.value} '.join(map(_code, node.children))}, 1.0, 0.0)"
    if not node.names:  # Python's own numbers would raise on 1 / 0, and make a complex (-8) ** 0.5
        value = float(evaluate(node, by_name({})))
        text = literal_number(value) if math.isfinite(value) else f"float('{value}')"
        return f"({text})" if text.startswith("-") else text
    parts = list(map(_code, node.children))
    if node.kind == "binary":
        return f" {'**' if node.value == '^' else node.value} ".join(parts)
    if node.kind == "unary":
        return node.value + parts[0]
    if node.kind == "call" and node.value != "I":
        return f"np.{node.value}({parts[0]})"
    return parts[0] if node.children[0].value in COMPARE else f"({parts[0]})"


def _numbers(before: str, values: Floats | Ints, after: str) -> Iterator[str]:
    yield f'{before}numbers("""'
    yield from (f"    {line}" for line in number_lines(values))
    yield f'"""{", int" if values.dtype.kind == "i" else ""}){after}'


def _data(data: ScriptData) -> Iterator[str]:
    if data.row_numbers is None:
        yield f"d = pd.DataFrame(index=range(1, {data.frame.n} + 1))"
    else:
        yield from _numbers("d = pd.DataFrame(index=", data.row_numbers, ")")
    for name, values in data.columns.items():
        if isinstance(values, Categories):
            levels = f", [{listed(map(repr, values.levels))}])"
            yield from _numbers(f"d[{name!r}] = pd.Categorical.from_codes(", values.codes, levels)
        else:
            yield from _numbers(f"d[{name!r}] = ", values, "")


def _robust_errors(fit: Fit) -> Iterator[str]:
    """Multiplies `root` by a square root of the sandwich's middle."""
    kind = fit.frame.specification.errors.kind
    if fit.covariance is fit.classical_covariance:
        return
    yield from map(comment, errors_note(fit))
    yield "scores = Q * ((y - X @ estimate) / sigma)[:, None]"
    if fit.frame.clusters is not None:
        yield from _numbers("cluster = ", fit.frame.clusters, "")
        yield "scores = pd.DataFrame(scores).groupby(cluster).sum().to_numpy()"
        yield "scores = scores * np.sqrt(len(scores) / (len(scores) - 1) * (len(y) - 1) / df)\ndf = len(scores) - 1"
    if kind == "hac":
        yield f"window = np.ones({fit.lags} + 1)  # sums over such windows give Bartlett's weights"
        yield "scores = np.column_stack([np.convolve(each, window) for each in scores.T]) / np.sqrt(len(window))"
    if kind in ("hc1", "hac"):
        yield "scores *= np.sqrt(len(y) / df)"
    if kind in ("hc2", "hc3"):
        yield f"scores /= (1 - (Q**2).sum(axis=1, keepdims=True)){' ** 0.5' if kind == 'hc2' else ''}"
    yield 'root = root @ np.linalg.qr(scores, mode="r").T'


def _lines(session: Session) -> Iterator[str]:
    fit, model = session.fit, ScriptModel(session.fit)
    yield '"""Reproduces a fit made with linreg, and checks that it gets the same answer."""\n'
    yield from map(comment, model.notes())
    yield _IMPORTS
    yield from _data(model.data)
    yield from python_bases(model.data, _code)
    yield f"\nlevel = {session.look.level!r}\nterms = [{listed(map(repr, fit.names))}]"
    if model.centring:
        yield comment(WHY_CENTRED)
        yield from (f"{name} = {_code(node)}" for name, node in model.inputs.items())
    yield f"y = np.asarray({_code(model.response)}, float)"
    yield from ("columns = [", *(f"    {column}," for column in model.columns(_code, "**")), "]")
    yield _DESIGN
    if model.data.weights:
        yield f"w = np.asarray({_code(model.data.weights)}, float)"
        deviations = "(y - np.average(y, weights=w))" if fit.has_intercept else "y"
        yield f"total_length = linalg.norm(np.sqrt(w) * {deviations})"
        yield "X, y = X * np.sqrt(w)[:, None], y * np.sqrt(w)  # least squares on these is weighted least squares"
    yield _FIT
    yield from _robust_errors(fit)
    if not model.data.weights:
        yield f"total_length = linalg.norm({'y - y.mean()' if fit.has_intercept else 'y'})"
    if model.centring:
        yield f"back = np.zeros(({fit.rank}, {fit.rank}))"
        yield from (f"back[{row}, {column}] = {literal_number(value)}" for row, column, value in model.conversion())
        yield "estimate, root = back @ estimate, back @ root"
    if model.y_centre:
        yield f"estimate[0] += {literal_number(model.y_centre)}"
    yield _TABLE
    yield f"linreg_n = {fit.n}"
    yield f"linreg_estimate = [{listed(map(repr, fit.coefficients.tolist()))}]"
    yield f"tolerance = [{listed(f'{each:.2g}' for each in model.tolerances)}]"
    yield _CHECK


def write(session: Session) -> Iterable[bytes]:
    return (f"{line}\n".encode() for line in _lines(session))
