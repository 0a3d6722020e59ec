"""Code that computes the columns of poly() and ns() in a script, from the constants that linreg fitted.

The script cannot fit those itself, since they may rest on rows that the model drops.
"""

from collections.abc import Callable, Iterable, Iterator

from linreg_core.exports.script_data import ScriptData, listed, literal_number
from linreg_core.language.syntax import Node
from linreg_core.language.transforms import NaturalSplines, OrthogonalPolynomials

_R_POLY = """orthogonal <- function(u, shifts, norms) {  # as poly(), by its three-term recurrence
    p <- cbind(0, rep(1 / norms[1], length(u)))
    for (k in seq_along(shifts)) p <- cbind(p, ((u - shifts[k]) * p[, k + 1] - norms[k] * p[, k]) / norms[k + 1])
    p[, -(1:2), drop = FALSE]
}"""
_PYTHON_POLY = '''

def orthogonal(u, shifts, norms):
    """As R's poly(), by its three-term recurrence."""
    p = [0, np.full(len(u), 1 / norms[0])]
    for k, shift in enumerate(shifts):
        p.append(((u - shift) * p[-1] - norms[k] * p[-2]) / norms[k + 1])
    return np.column_stack(p[2:])

'''
_PYTHON_NS = '''

def natural_splines(x, knots):
    """As R's ns(). The first and last knots are the boundary."""
    from scipy.interpolate import BSpline

    splines = BSpline(np.pad(knots, 3, mode="edge"), np.eye(len(knots) + 2)[:, 1:], 3)
    curvatures = splines([knots[0], knots[-1]], 2).T
    curvatures[2:, 0] = curvatures[:-3, 1] = 0  # exactly, since the signs in Q depend on them
    inside = np.clip(x, knots[0], knots[-1])
    straightened = splines(inside) + (x - inside)[:, None] * splines(inside, 1)
    return straightened @ np.linalg.qr(curvatures, mode="complete")[0][:, 2:]

'''


def _listed(values: Iterable[float]) -> str:
    return listed(map(literal_number, values))


def _uses(data: ScriptData, kind: type) -> bool:
    return any(isinstance(basis, kind) for basis in data.bases)


def r_bases(data: ScriptData, code: Callable[[Node], str]) -> Iterator[str]:
    if _uses(data, OrthogonalPolynomials):
        yield _R_POLY
    for basis, (variable, names) in data.bases.items():
        x = f"with(d, as.numeric({code(variable)}))"
        # In hexadecimal, since R may round a decimal's last bit the wrong way.
        if isinstance(basis, NaturalSplines):
            yield f"knots <- c({listed(map(float.hex, basis.knots.tolist()))})"
            yield f"basis <- splines::ns({x}, knots = knots[-c(1, length(knots))], Boundary.knots = range(knots))"
        else:
            yield f"shifts <- c({_listed(basis.shifts)})\nnorms <- c({_listed(basis.norms)})"
            yield f"basis <- orthogonal({x} - {basis.centre.hex()}, shifts, norms)"
        yield from (f"d${code(Node('name', name))} <- basis[, {at + 1}]" for at, name in enumerate(names))


def python_bases(data: ScriptData, code: Callable[[Node], str]) -> Iterator[str]:
    if _uses(data, OrthogonalPolynomials):
        yield _PYTHON_POLY
    if _uses(data, NaturalSplines):
        yield _PYTHON_NS
    for basis, (variable, names) in data.bases.items():
        yield f"x = np.asarray({code(variable)}, float)"
        if isinstance(basis, NaturalSplines):
            yield f"basis = natural_splines(x, [{_listed(basis.knots)}])"
        else:
            yield f"shifts = [{_listed(basis.shifts)}]\nnorms = [{_listed(basis.norms)}]"
            yield f"basis = orthogonal(x - {literal_number(basis.centre)}, shifts, norms)"
        yield f"d[[{listed(map(repr, names))}]] = basis"
