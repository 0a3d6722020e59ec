"""A script for pandas, NumPy and SciPy. Formula libraries run names through eval, so it builds X itself."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from linreg_core.data.column import LOGICALS, Column
from linreg_core.exports.script_data import Cell, ScriptData, cells_of, constant, listed, literal_number
from linreg_core.language.filters import choices, is_condition
from linreg_core.language.parser import COMPARISONS
from linreg_core.language.syntax import Node
from linreg_core.model.design import Regressor
from linreg_core.model.frame import Frame
from linreg_core.workspace.session import Session

_FIT = """
Q, R = np.linalg.qr(X.to_numpy(float))
estimate = np.linalg.solve(R, Q.T @ y)
sse = ((y - X.to_numpy(float) @ estimate) ** 2).sum()
df = len(X) - X.shape[1]
error = np.sqrt(sse / df * (np.linalg.inv(R) ** 2).sum(axis=1))
reach = stats.t.ppf((1 + level) / 2, df) * error
table = pd.DataFrame({"estimate": estimate, "std_error": error}, index=X.columns)
table["p_value"] = 2 * stats.t.sf(abs(estimate / error), df)
table["conf_low"], table["conf_high"] = estimate - reach, estimate + reach
print(table.to_string(float_format="{:.10g}".format))
print(f"n = {len(X)}, SSE = {sse:.10g}, sigma = {np.sqrt(sse / df):.10g}, R2 = {1 - sse / total:.10g}")"""


def _literal(cell: Cell) -> str:
    return "None" if cell is None else repr(cell) if isinstance(cell, str) else literal_number(cell)


def _code(node: Node, columns: dict[str, Column], beside: Iterable[Column] = (), table: str = "d") -> str:
    if node.kind == "name":
        return f"{table}[{node.value!r}]"
    if node.kind in ("number", "text", "constant"):
        return _literal(constant(node, beside))
    if node.value in (*COMPARISONS, "%in%"):
        beside = [columns[name] for name in node.names]
    parts = [_code(child, columns, beside, table) for child in node.children]
    if node.kind in ("binary", "unary") and node.value in "+-*/^":  # where True + True must be 2, and -True not False
        parts = [f"(1 * {part})" if is_condition(n) else part for n, part in zip(node.children, parts, strict=True)]
    match node.kind, node.value:
        case "binary", "%in%":
            values = ", ".join(_code(each, columns, beside, table) for each in choices(node.children[1]))
            return f"({parts[0]}).isin([{values}])"
        case "binary", sign:
            text = f" {'**' if sign == '^' else sign} ".join(parts)
            return f"({text})" if sign in COMPARISONS else text
        case "unary", sign:
            return f"~({parts[0]})" if sign == "!" else sign + parts[0]
        case "call", "is.na":
            return f"{parts[0]}.isna()"
    return f"({', '.join(parts)})" if node.value in ("", "I", "c") else f"np.{node.value}({parts[0]})"


def _test(condition: Node, columns: dict[str, Column]) -> str:
    def spelt_out(node: Node) -> Node:
        """TRUE and FALSE are held as numbers, so a column that stands alone must be compared."""
        if node.kind == "name":
            return Node("binary", "==", (node, Node("constant", "TRUE")))
        is_logic = node.kind == "group" or node.value in ("&", "|", "!")
        return replace(node, children=tuple(map(spelt_out, node.children))) if is_logic else node

    return f"({_code(spelt_out(condition), columns, table='known')})"


def _in_group(frame: Frame, label: str, level: str, columns: dict[str, Column]) -> str:
    if (name := frame.grouping_column(label)) is None:
        return f"({_test(frame.nodes[label].children[0], columns)}[d.index] == {level == 'TRUE'}).astype(float)"
    if columns[name].as_logical is not None:
        return f"(d[{name!r}] == {LOGICALS[level]})"
    return (
        f"(d[{name!r}] == {level!r})"
        if columns[name].kind == "text"
        else f"np.isclose(d[{name!r}], {float(level)!r}, 1e-14, 0)"
    )


def _column(frame: Frame, regressor: Regressor, columns: dict[str, Column]) -> str:
    parts = [_code(frame.nodes[label], columns) for label in regressor.numeric]
    for label, code in regressor.levels:
        parts.append(_in_group(frame, label, frame.factors[label].levels[code], columns))
    return " * ".join(parts) or "1.0"


def _lines(session: Session) -> Iterator[str]:
    fit, data = session.fit, ScriptData.of(session)
    frame, columns = fit.frame, data.columns
    yield '"""Reproduces a fit made with linreg."""\n'
    yield "import numpy as np\nimport pandas as pd\nfrom scipy import stats\n"
    if data.path:
        types = ", ".join(f"{name!r}: {'object' if c.kind == 'text' else 'float'}" for name, c in columns.items())
        yield f"types = {{{types}}}"
        yield f"d = pd.read_csv({data.path!r}, usecols=list(types), dtype=types,"
        yield f"                na_values={list(data.missing)!r}, keep_default_na=False)"
    else:
        yield "d = pd.DataFrame()  # as linreg read it, with any dates as days since 1970"
        for name, column in columns.items():
            kind = "object" if column.kind == "text" else "float"
            yield f"d[{name!r}] = pd.Series([{listed(cells_of(column), _literal, '    ')}], dtype={kind})"
    for row, name, value in frame.what_if.cells:
        if name in columns:
            yield f"d.loc[{row}, {name!r}] = {value!r}  # what if"
    yield from (f"d[{name!r}] = d[{name!r}].map({counts!r})" for name, counts in data.logicals.items())
    if frame.rows_removed:
        yield f"d = d.drop({frame.rows_removed}, errors='ignore')  # set aside, or subtotals"
    conditions = [frame.nodes[label] for label in frame.factors if not frame.grouping_column(label)]
    if frame.where or conditions:
        yield "# With these types, a test of a missing value keeps no row."
        yield 'known = d.astype({name: "Float64" if d[name].dtype == float else "string[python]" for name in d})'
    if frame.where:
        yield f"d = d[{_test(frame.where.tree, columns)}.fillna(False).astype(bool)]"
    yield from (f"d = d[{_test(node.children[0], columns)}.notna()[d.index]]" for node in conditions)
    needed = [name for node in frame.nodes.values() if node not in conditions for name in node.names]
    yield f"d = d.replace([np.inf, -np.inf], np.nan).dropna(subset={list(dict.fromkeys(needed))!r})"
    computed = [node for node in frame.numeric_nodes if node.kind == "call"]
    if computed:
        yield 'with np.errstate(all="ignore"):'
        yield f"    d = d[{' & '.join(f'np.isfinite({_code(node, columns)})' for node in computed)}]"
    yield f"\nlevel = {session.look.level!r}\ny = ({_code(frame.formula.response, columns)}).to_numpy(float)"
    yield "X = pd.DataFrame(index=d.index)"
    yield from (f"X[{regressor.name!r}] = {_column(frame, regressor, columns)}" for regressor in fit.regressors)
    yield f"total = ({'(y - y.mean())' if fit.has_intercept else 'y'} ** 2).sum()"
    yield _FIT


def write(session: Session) -> Iterable[bytes]:
    return [f"{line}\n".encode() for line in _lines(session)]
