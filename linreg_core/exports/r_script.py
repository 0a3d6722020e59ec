"""A script for base R. Every name and cell in it is a quoted literal."""

from collections.abc import Iterable, Iterator

from linreg_core.data.column import Column
from linreg_core.exports.script_data import Cell, ScriptData, cells_of, constant, listed, literal_number
from linreg_core.language.filters import choices
from linreg_core.language.parser import COMPARISONS
from linreg_core.language.syntax import Node, quote
from linreg_core.workspace.session import Session


def _literal(cell: Cell) -> str:
    if not isinstance(cell, str):
        return "NA" if cell is None else literal_number(cell)
    return '"' + cell.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _vector(values: Iterable[Cell]) -> str:
    return f"c({listed(values, _literal, '    ')})"


def _code(node: Node, columns: dict[str, Column], beside: Iterable[Column] = ()) -> str:
    if node.kind == "name":
        return quote(node.value.replace("\\", "\\\\"))  # between backticks R reads escapes
    if node.kind in ("text", "constant") and not beside:  # relevel()'s baseline, or pi
        return _literal(node.value) if node.kind == "text" else node.value
    if node.kind in ("number", "text", "constant"):
        return _literal(constant(node, beside))
    if node.value in (*COMPARISONS, "%in%"):
        beside = [columns[name] for name in node.names]
    parts = [_code(child, columns, beside) for child in node.children]
    if node.value == "%in%":
        return f"{parts[0]} %in% c({', '.join(_code(each, columns, beside) for each in choices(node.children[1]))})"
    if node.kind == "argument":
        return f"{node.value} = {parts[0]}"
    if node.kind == "binary":
        return f" {node.value} ".join(parts)
    return node.value + parts[0] if node.kind == "unary" else f"{node.value}({', '.join(parts)})"


def _lines(session: Session) -> Iterator[str]:
    frame, data = session.fit.frame, ScriptData.of(session)
    formula, what_if, columns = frame.formula, frame.what_if, data.columns
    yield "# Reproduces a fit made with linreg. Run it with Rscript."
    if data.path:
        texts = ", ".join(f'{_literal(name)} = "character"' for name, c in columns.items() if c.kind == "text")
        yield f'd <- read.csv({_literal(data.path)}, check.names = FALSE, encoding = "UTF-8",'
        yield f"    na.strings = {_vector(data.missing)}{f', colClasses = c({texts})' if texts else ''})"
    else:
        yield f"d <- data.frame(row.names = 1:{data.count})  # as linreg read it, with any dates as days since 1970"
        yield from (f"d[[{_literal(name)}]] <- {_vector(cells_of(column))}" for name, column in columns.items())
    for row, name, value in sorted(what_if.cells, key=lambda cell: cell[0]):
        if name in columns:
            yield f"d[{row + 1}, {_literal(name)}] <- {_literal(value)}  # what if"
    yield from (f"d[[{_literal(name)}]] <- as.logical(d[[{_literal(name)}]])" for name in data.logicals)
    if frame.rows_removed:
        yield f"d <- d[-{_vector(row + 1 for row in frame.rows_removed)}, , drop = FALSE]  # set aside, or subtotals"
    if frame.where:
        yield f"d <- subset(d, {_code(frame.where.tree, columns)})"
    yield f"d <- d[{_vector(name for name in columns if name in formula.columns)}]"
    used = {level for factor in frame.factors.values() for level in factor.levels}
    for name in dict.fromkeys(frame.grouping_columns):
        if columns[name].kind == "text" and name not in data.logicals:
            levels = [level for level in frame.columns[name].categories.levels if level in used]
            yield f"d[[{_literal(name)}]] <- factor(d[[{_literal(name)}]], levels = {_vector(levels)})"
    numeric = frame.numeric_nodes
    yield f"d <- suppressWarnings(subset(d, {' & '.join(f'is.finite({_code(node, columns)})' for node in numeric)}))"
    yield f"model <- lm({_code(formula.tree, columns)}, data = d, tol = 1e-13)"
    yield "print(summary(model))"
    yield f"print(confint(model, level = {session.look.level!r}))"


def write(session: Session) -> Iterable[bytes]:
    return [f"{line}\n".encode() for line in _lines(session)]
