import pytest

from linreg_core.errors import LinregError
from tests.support import fit_of, table_text


def refusal(data, formula):
    with pytest.raises(LinregError) as raised:
        fit_of(data, formula)
    return raised.value.describe(100)


@pytest.mark.parametrize(
    ("formula", "says", "token"),
    [
        ("mpg ~ wtt", "Did you mean wt?", "wtt"),
        ("mpg ~ wt +", "missing at the end", ""),
        ("mpg ~ log(wt", "never closed", "log"),
        ("mpg ~ wt^2", "I(wt^2)", "^"),
        ("mpg ~ wt hp", "backticks", "hp"),
        ("mpg ~ wt + 2", "other than 0 or 1", "2"),
        ("mpg ~ wt $ hp", "no meaning", "$"),
        ("mpg ~ log(model)", "model is text", "model"),
        ("mpg ~ system('ls')", "names no column", "system"),
        ("mpg ~ eval(wt)", "no function eval", "eval"),
        ("mpg ~ wt + mpg", "both sides", "mpg"),
        ("mpg + wt", "needs a “~”", "+"),
    ],
)
def test_errors_point_at_the_token(formula, says, token):
    message, source, pointer = refusal("mtcars", formula).splitlines()
    assert says in message
    assert source[pointer.index("^") : len(pointer)] == token


@pytest.mark.parametrize(
    ("formula", "says"),
    [
        ("y ~ I(" + "(" * 40 + "x" + ")" * 41, "nested over 30"),
        ("y ~ " + "+".join(["x"] * 400), "over 300 operators"),
        ("y ~ " + "*".join(f"I(x+{k})" for k in range(30)), "over 500 terms"),
        ("y ~ factor(x)", "may have 200"),
        ("y ~ factor(a) * factor(b)", "over 500 coefficients"),
        ("y ~ " + "x" * 30_000, "20,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_limits(formula, says):
    rows = range(1000)
    with pytest.raises(LinregError, match=says):
        fit_of(table_text(x=rows, y=rows, a=[k % 30 for k in rows], b=[k % 31 for k in rows]), formula)


def test_the_longest_formula_allowed_is_fitted():
    assert fit_of("cars", "dist ~ I(" + "+".join(["speed"] * 299) + ")").rank == 2


def test_names_with_dots_backticks_and_other_scripts():
    fit = fit_of(
        "a.b,Sale price,收入,y\n1,2,3,4\n2,1,7,3\n5,5,1,8\n4,9,2,1\n8,1,1,2\n", "Y ~ a.b + `sale price` + 收入"
    )
    assert fit.names == ["(Intercept)", "a.b", "`Sale price`", "收入"]


def test_levels_are_in_rs_order():
    fit = fit_of(table_text(g=["b", "A", "a", "B", "_x", "10", "2", "é", "f"] * 2, y=range(18)), "y ~ 0 + g")
    assert fit.names == ["g_x", "g10", "g2", "ga", "gA", "gb", "gB", "gé", "gf"]


def test_rows_that_a_transform_leaves_undefined_are_dropped_and_counted():
    frame = fit_of(table_text(x=[0, -1, 1, 2, 3, "inf"], y=range(6)), "y ~ log(x)").frame
    assert (frame.n, frame.describe_dropped()) == (3, "3 rows dropped: x is infinite in 1; log(x) is undefined in 2")


@pytest.mark.parametrize(
    ("formula", "says"),
    [
        ("mpg ~ log(wt, base = 2)", "log2"),
        ("mpg ~ relevel(factor(cyl), ref = '5')", "no group “5”"),
        ("mpg ~ relevel(cyl, '6')", "takes groups"),
        ("log(mpg - 20) ~ relevel(factor(cyl), '8')", "No row that is used has the baseline"),
        ("I(am == 1) ~ wt:I(am == 1)", "both sides"),
    ],
)
def test_a_formula_is_refused_by_its_true_cause(formula, says):
    assert says in refusal("mtcars", formula)


def test_a_bare_name_with_brackets_is_told_of_backticks(write):
    assert "`Area (ha)`" in refusal(write("Area (ha),y\n1,2\n2,5\n"), "y ~ Area (ha)")


def test_an_overflow_on_the_way_to_a_finite_value():
    assert list(fit_of("x,y\n0,5\n2,1\n3,3\n", "y ~ exp(x - x * 1e308)").coefficients) == pytest.approx([2, 3])
