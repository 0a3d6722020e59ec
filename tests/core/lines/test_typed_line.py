import pytest

from linreg_core.errors import LinregError
from linreg_core.lines.typed_line import parse_line
from tests.support import fit_of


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
