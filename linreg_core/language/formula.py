"""R's model formulas: from text to a response and a list of terms."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from linreg_core.data.dataset import Dataset
from linreg_core.errors import LinregError
from linreg_core.language.columns import hinting_at_backticks, resolve_names
from linreg_core.language.parser import parse
from linreg_core.language.syntax import Node, SourceError, quote

MAX_TERMS = 500
_FLAGS = ("raw", "center", "scale", "na.rm")

Term = frozenset[str]  # the labels of the variables that it multiplies


@dataclass(frozen=True)
class Formula:
    source: str
    tree: Node
    response: Node
    variables: dict[str, Node]  # by label, in order of first mention; as in R, including those of removed terms
    terms: tuple[tuple[str, ...], ...]
    intercept: bool
    bases: dict[str, tuple[Node, ...]] = field(default_factory=dict)  # the columns of each poly() and ns(), once fitted

    @classmethod
    def parse(cls, source: str, dataset: Dataset) -> "Formula":
        with hinting_at_backticks(source, dataset):
            tree = parse(source)
            if tree.kind != "binary" or tree.value != "~":
                raise SourceError.at(tree, "A formula needs a “~”.", "For example: y ~ x")
            tree = resolve_names(_with_short_flags(tree), dataset, keep=(".",))
            response, right = tree.children
            if not response.names or "." in response.names:
                raise SourceError.at(response, "The left of “~” must name a column.")
            expansion = _Expansion([name for name in dataset.variables if name not in response.names])
            terms = expansion.terms(right)
            if Term([str(response)]) in terms:
                raise SourceError.at(expansion.variables[str(response)], f"{response} is on both sides of “~”.")
            if not terms and not expansion.intercept:
                raise SourceError.at(right, "The formula leaves nothing to fit.")
        position = {label: at for at, label in enumerate(expansion.variables)}
        ordered = tuple(tuple(sorted(term, key=position.__getitem__)) for term in sorted(terms, key=len))
        return cls(source, tree, response, expansion.variables, ordered, expansion.intercept)

    @cached_property
    def text(self) -> str:
        """As R would print it."""
        return str(self.tree)

    def column_labels(self, label: str) -> list[str]:
        """The labels of a basis's columns, or else the variable's own."""
        return list(map(str, self.bases[label])) if label in self.bases else [label]

    @cached_property
    def expanded(self) -> dict[str, Node]:
        """The variables, with each basis replaced by its columns."""
        return {str(each): each for label, node in self.variables.items() for each in self.bases.get(label, [node])}

    @cached_property
    def predictors(self) -> list[str]:
        """The labels of the expanded variables that the terms use."""
        used = {each for term in self.terms for label in term for each in self.column_labels(label)}
        return [label for label in self.expanded if label in used]

    @property
    def predictor_columns(self) -> list[str]:
        return list(dict.fromkeys(name for label in self.predictors for name in self.expanded[label].names))

    @property
    def columns(self) -> list[str]:
        nodes = [self.response, *self.variables.values()]
        return list(dict.fromkeys(name for node in nodes for name in node.names))


def _with_short_flags(node: Node) -> Node:
    """In raw = T, the T is R's short form of TRUE and not a column."""
    if node.kind == "argument" and node.value in _FLAGS and str(node.children[0]) in ("T", "F"):
        return replace(node, children=(replace(node.children[0], kind="constant"),))
    return replace(node, children=tuple(map(_with_short_flags, node.children)))


def pair_formula(y: str, x: str) -> str:
    if x == y:
        raise LinregError(f"x and y are both {x}.", "Choose two different columns.")
    return f"{quote(y)} ~ {quote(x)}"


class _Expansion:
    """Expands formula operators into terms, in the same steps as R so that the terms come out in R's order."""

    def __init__(self, dot: list[str]) -> None:
        self.variables: dict[str, Node] = {}
        self.intercept = True
        self._dot = dot
        self._adding = True

    def terms(self, node: Node) -> list[Term]:
        terms = list(dict.fromkeys(self._expand(node)))
        _check_count(len(terms), node)
        return terms

    def _expand(self, node: Node) -> list[Term]:
        match node.kind, node.value, node.children:
            case "number", digits, _ if float(digits) in (0, 1):
                self.intercept = (float(digits) == 1) == self._adding
                return []
            case "name", ".", _:
                return [self._variable(Node("name", name, (), node.start, node.end)) for name in self._dot]
            case "name" | "call", _, _:
                return [self._variable(node)]
            case ("group", _, (inside,)) | ("unary", "+", (inside,)):
                return self.terms(inside)
            case "unary", "-", (inside,):
                self._removed(inside)
                return []
            case "binary", "+", (left, right):
                return self.terms(left) + self.terms(right)
            case "binary", "-", (left, right):
                kept, removed = self.terms(left), self._removed(right)
                return [term for term in kept if term not in removed]
            case "binary", ":" | "*" | "/" | "%in%", (left, right):
                a, b = self.terms(left), self.terms(right)
                if not (a and b):
                    raise SourceError.at(node, f"“{node.value}” joins terms, not numbers.", "For arithmetic use I().")
                if node.value == "/":
                    return a + _crossed([Term().union(*a)], b, node)
                if node.value == "%in%":
                    return _crossed(a, [Term().union(*b)], node)
                return (a + b if node.value == "*" else []) + _crossed(a, b, node)
            case "binary", "^", (left, right):
                return self._power(node, self.terms(left), right)
            case "constant", _, _:
                raise SourceError.at(node, f"{node} names no column.")
            case "text", _, _:
                raise SourceError.at(node, "Names go in backticks, not quotation marks.", f"Write {quote(node.value)}.")
        what = "A number other than 0 or 1" if node.kind == "number" else f"“{node.value}”"
        raise SourceError.at(node, f"{what} is not part of a formula.", "For arithmetic use I(), as in I(a / 2).")

    def _variable(self, node: Node) -> Term:
        if not node.names or "." in node.names:
            raise SourceError.at(node, f"{node} names no column.")
        self.variables.setdefault(str(node), node)
        return Term([str(node)])

    def _removed(self, node: Node) -> set[Term]:
        self._adding = not self._adding
        terms = self.terms(node)
        self._adding = not self._adding
        return set(terms)

    def _power(self, node: Node, terms: list[Term], exponent: Node) -> list[Term]:
        # R silently reads x^2 as x, which is never what was meant.
        if len(terms) < 2 or exponent.kind != "number" or float(exponent.value) not in range(1, 10):
            raise SourceError.at(node, "In a formula “^” crosses terms.", f"For a power write I({node}).")
        crossed = terms
        for _ in range(int(float(exponent.value)) - 1):
            crossed = _crossed(terms, crossed, node)
        return crossed


def _crossed(left: list[Term], right: list[Term], node: Node) -> list[Term]:
    crossed: dict[Term, None] = {}
    for a in left:
        crossed.update(dict.fromkeys(a | b for b in right))
        _check_count(len(crossed), node)
    return list(crossed)


def _check_count(count: int, node: Node) -> None:
    if count > MAX_TERMS:
        raise SourceError.at(node, f"This makes over {MAX_TERMS} terms, which is the limit.")
