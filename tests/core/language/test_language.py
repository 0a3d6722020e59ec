import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_core.errors import LinregError
from linreg_core.lines.typed_line import parse_line
from tests.support import cli, fit_of, table_text


@pytest.mark.parametrize(
    ("formula", "says", "token"),
    [
        ("mpg ~ wtt", "Did you mean wt?", "wtt"),
        ("mpg ~ wt +", "missing at the end", ""),
        ("mpg ~ log(wt", "never closed", "log"),
        ("mpg ~ wt^2", "I(wt^2)", "^"),
        ("mpg ~ poly(wt, 2)", "x + I(x^2)", "poly"),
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
    message, source, pointer = cli("fit", "mtcars", formula).err.splitlines()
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


FILTERED = "x,y,g,day\n1,1,a,2020-01-01\n2,3,b,2020-06-01\n3,2,,2021-01-01\n4,5,a,2021-06-01\n5,4,b,2022-01-01\n"


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        ("x > 3", [4, 5]),
        ('g = "a"', [1, 4]),
        ("g != 'a'", [2, 5]),
        ('!(g == "a")', [2, 5]),
        ('g == "a" | x == 3', [1, 3, 4]),
        ("x > 1 and not y >= 4", [2, 3]),
        ("x %in% c(1, 5)", [1, 5]),
        ('g in ("b")', [2, 5]),
        ("!is.na(g) & x * 2 < 7", [1, 2]),
        ('day >= "2021-06-01"', [4, 5]),
    ],
)
def test_filters(where, kept):
    assert list(fit_of(FILTERED, "y ~ x", where).frame.numbers["x"]) == kept


@pytest.mark.parametrize(
    ("where", "says"),
    [
        ('g == "A"', "Did you mean a"),
        ("day > 2021", "quotation marks"),
        ("1 < x < 4", "chained"),
        ("x", "not a condition"),
        ("x > 9", "No row"),
    ],
)
def test_mistaken_filters(where, says):
    with pytest.raises(LinregError, match=says):
        fit_of(FILTERED, "y ~ x", where)


@pytest.mark.parametrize(
    "text",
    [
        "40 - 5*wt",
        "40−5·wt",
        "mpg = 40 - 5 wt",
        "y=-5x+40",
        "40, -5",
        "40 -5",
        "40,-5",
        "40,0 - 5,0*WT",
        "-5*(wt - 8)",
        "4e1-wt*10/2",
    ],
)
def test_ways_to_type_a_line(text):
    assert parse_line(fit_of("mtcars"), text) == (40, -5)


def test_typing_a_line_with_several_terms():
    fit = fit_of("mtcars", "mpg ~ wt * factor(am) + I(wt^2)")
    assert parse_line(fit, "1 + 2*wt + 3*factor(am)1 + 4*wt^2 + 0.1*wt:factor(am)1") == (1, 2, 3, 4, 0.1)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("1e308", "too far"),
        ("1e308*wt", "too far"),
        ("1e999", "too large"),
        ("wt*wt", "not a straight"),
        ("2*hp", "not a term"),
        ("1 2 3", "2 coefficients"),
        ("1/0", "overflow"),
    ],
)
def test_mistaken_lines(text, says):
    with pytest.raises(LinregError, match=says):
        parse_line(fit_of("mtcars"), text)


WORDS = [*"xyg.~+-*/^:(),012`'\"<&|! é", "day", "1e308", ".5", "==", "%in%", "TRUE", '"a"']
WORDS += ["c(", "I(", "log(", "exp(", "factor(", "is.na(", "relevel(", "ref=", "pi"]
soup = st.lists(st.sampled_from(WORDS), max_size=9).map("".join) | st.text(max_size=12)
operand = st.sampled_from(["x", "y", "g", "day", "0", "2", "1e308", '"a"', ".", "TRUE", "pi"])
tree = st.recursive(
    operand,
    lambda inner: (
        st.tuples(inner, st.sampled_from([*"+-*/^:<&|,", "==", " in ", ", ref="]), inner).map("".join)
        | st.tuples(
            st.sampled_from(["(", "I(", "log(", "exp(", "factor(", "relevel(", "c(", "is.na(", "!(", "-("]), inner
        ).map(lambda p: "".join(p) + ")")
    ),
    max_leaves=6,
)


@settings(max_examples=400)
@given(soup | tree)
def test_any_text_gives_a_result_or_our_own_error(text):
    fit = fit_of(FILTERED, "y ~ x")
    attempts = (
        lambda: fit_of(FILTERED, f"y ~ {text}").coefficients,
        lambda: fit_of(FILTERED, f"{text} ~ x").coefficients,
        lambda: fit_of(FILTERED, "y ~ x", text).coefficients,
        lambda: parse_line(fit, text),
    )
    for attempt in attempts:
        try:
            assert all(abs(value) < float("inf") for value in attempt())
        except LinregError as error:
            assert error.describe(60).splitlines()[0].isprintable()


@pytest.mark.parametrize("spellings", [("TRUE", "FALSE"), ("True", "False"), ("T", "F")])
def test_true_and_false_are_groups_numbers_and_conditions(spellings, write):
    yes, no = spellings
    text = table_text(x=[1, 2, 3, 4, 5], flag=[no, no, yes, yes, "NA"], y=[1, 3, 8, 6, 0])
    assert list(fit_of(text, "y ~ flag").coefficients) == pytest.approx([2, 5])
    assert list(fit_of(text, "flag ~ x").coefficients) == pytest.approx([-0.5, 0.4])
    for where, xs in {"flag": [3, 4], "!flag": [1, 2], "flag == TRUE": [3, 4], f'flag == "{no}"': [1, 2]}.items():
        assert list(fit_of(text, "y ~ x", where).frame.numbers["x"]) == xs
    (point,) = cli("predict", write(text), "y ~ I(2 * flag)", "--at", "TRUE", "--json").json
    assert point["fit"] == pytest.approx(7)


def test_predictions_follow_a_condition_and_a_chosen_baseline(write):
    path = write(table_text(x=[1, 2, 3, 4], g=[*"aabb"], y=[1, 3, 8, 6]))
    for formula, points in {"y ~ I(x > 2)": "2.5 1", 'y ~ I(g == "b")': "b a", 'y ~ relevel(g, "b")': "b a"}.items():
        found = [cli("predict", path, formula, "--at", point, "--json").json[0]["fit"] for point in points.split()]
        assert found == pytest.approx([7, 2])


@pytest.mark.parametrize(
    ("formula", "says"),
    [
        ("mpg ~ poly(wt, 2, raw = TRUE)", "Write the powers out"),
        ("mpg ~ log(wt, base = 2)", "log2"),
        ("mpg ~ cyl / wt", "nested"),
        ("mpg ~ relevel(factor(cyl), ref = '5')", "no group “5”"),
        ("mpg ~ relevel(cyl, '6')", "takes groups"),
        ("log(mpg - 20) ~ relevel(factor(cyl), '8')", "No row that is used has the baseline"),
        ("I(am == 1) ~ wt:I(am == 1)", "both sides"),
    ],
)
def test_a_formula_is_refused_by_its_true_cause(formula, says):
    assert says in cli("fit", "mtcars", formula).err


def test_a_row_with_no_text_can_still_meet_a_condition(write):
    path = write(table_text(g=["a", "", "b", "a"], y=[1, 2, 4, 3]))
    assert cli("rows", path, 'y ~ I(g %in% c("a"))').out.splitlines()[2].startswith('2,"",3,-1,')


def test_a_bare_name_with_brackets_is_told_of_backticks(write):
    assert "`Area (ha)`" in cli("fit", write("Area (ha),y\n1,2\n2,5\n"), "y ~ Area (ha)").err


def test_an_overflow_on_the_way_to_a_finite_value():
    assert list(fit_of("x,y\n0,5\n2,1\n3,3\n", "y ~ exp(x - x * 1e308)").coefficients) == pytest.approx([2, 3])
