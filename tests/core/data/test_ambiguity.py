"""Where a file does not decide, reading stops, quotes the place, and each option that it names settles the matter."""

import pytest

from linreg_core.data.ambiguity import Ambiguity
from tests.support import fit_of, table_text

YS = [1, 4, 2, 8]


def column(*cells):
    return table_text(x=cells, y=YS)


# The text, what the message quotes, and x under each option: its values, or its number of groups.
CASES = {
    "day or month first": (
        "x,y\n01/02/1970,1\n03/02/1970,2\n",
        "01/02/1970",
        {"--dates dmy": [31, 33], "--dates mdy": [1, 60]},
    ),
    "a year at either end": ("x,y\n70-01-02,1\n70-01-05,2\n", "70-01-02", {"--dates ymd": [1, 4]}),
    "a month with a year or a day": (
        column("Jan-11", "Jan-12", "Jan-13", "Jan-14"),
        "Jan-11",
        {"--dates my": [14975, 15340, 15706, 16071], "--factor x": 4},
    ),
    "a comma": ("x;y\n1,234;1\n2,500;2\n", "1,234", {"--decimal comma": [1.234, 2.5], "--decimal point": [1234, 2500]}),
    "a point": ("x;y\n1.234;1\n2.500;2\n", "1.234", {"--decimal comma": [1234, 2500], "--decimal point": [1.234, 2.5]}),
    "a point beside tabs": ("x\ty\tq\n1.125\t2\t1,2\n2.250\t3\t2,3\n", "1.125", {"--decimal point": [1.125, 2.25]}),
    "two units": (
        column("1 kg", "2 kg", "3 kg", "9 lb"),
        "9 lb",
        {"--units ignore": [1, 2, 3, 9], "--numeric x": [1, 2, 3], "--factor x": 4},
    ),
    "two currencies": (column("$1", "€2", "$3", "€9"), "€2", {"--units ignore": [1, 2, 3, 9], "--numeric x": [1, 3]}),
    "a percentage among shares": (column(0.1, 0.25, "50%", 0.75), "50%", {"--units scale": [0.1, 0.25, 0.5, 0.75]}),
    "kelvin or thousands": (
        column("1K", "2K", "3K", "9K"),
        "1K",
        {"--units ignore": [1, 2, 3, 9], "--units scale": [1000, 2000, 3000, 9000]},
    ),
    "fractions": (column("1 1/2", 2, "2 1/4", 3), "1 1/2", {"--numeric x": [2, 3], "--factor x": 4}),
    "mostly words": (column("low", "low", "low", 7), "low", {"--factor x": 2}),
    "months in another language": (
        column("luty 2021", "marzec 2021", "lipiec 2021", "maj 2021"),
        "luty",
        {"--factor x": 4},
    ),
    "a level for each row": (column("5'1", "5'4", "5'9", "6'0"), "5'1", {"--factor x": 4}),
    "a region": (column("EU", "NA", "JP", "EU"), "NA", {"--missing NA": 2, "--not-missing NA": 3}),
    "a hash": (
        "name,x,y\nAnn,1,1\n#Bo,2,4\nCy,3,2\n",
        "#Bo,2,4",
        {"--comments": [1, 3], "--no-comments": [1, 2, 3]},
    ),
    "a short header": (
        "x,y\n2,1.5,7.5\n3,2.5,1.5\n8,4.5,2.5\n",
        "2, 1.5, 7.5",
        {"--row-names": [1.5, 2.5, 4.5], "--no-row-names": [2, 3, 8]},
    ),
    "a short header over names": ("name,x,y\nAnn,1,7,4\nBo,2,1,5\nCy,4,2,9\n", "Ann, 1", {"--no-row-names": [1, 2, 4]}),
    "the same header again": (
        "x,y\n1,2\n2,3\n3,5\n\nYearly\nx,y\n60,7\n70,9\n",
        "line 7",
        {"--footer 5": [1, 2, 3], "--skip 6": [60, 70], "--footer 0": [1, 2, 3, 60, 70]},
    ),
    "a narrower table": ("x,y,z\n1,2,1\n2,3,1\n3,5,2\n\nu,v\n100,7\n200,8\n", "u,v", {"--footer 4": [1, 2, 3]}),
    "a title after a gap": ("g,x,y\na,1,2\nb,2,3\nc,3,5\n\nYearly\n2019,60,7\n", "Yearly", {"--footer 3": [1, 2, 3]}),
    "a table headed by years": (
        "g,x,y\na,1,2\nb,2,3\nc,3,5\n\nregion,2019,2020\nd,60,7\ne,70,9\n",
        "region,2019,2020",
        {"--footer 4": [1, 2, 3]},
    ),
    "grades": (table_text(x=[1, 2, "K"] * 3, y=range(9)), "K", {"--factor x": 3, "--numeric x": [1, 2] * 3}),
    "a table above": (
        "u,v\n1,2\n2,3\n3,5\n\ng,x,y\n" + "a,7,1\nb,8,3\n" * 4,
        "u,v",
        {"--skip 5": [7, 8] * 4},
    ),
}


@pytest.mark.parametrize(("text", "quoted", "readings"), CASES.values(), ids=CASES)
def test_each_option_named_settles_it(text, quoted, readings):
    with pytest.raises(Ambiguity) as raised:
        fit_of(text, "y ~ x")
    assert quoted in raised.value.message
    offered = {reading.flag: reading for reading in raised.value.readings}
    for flag, expected in readings.items():
        assert flag in raised.value.hint
        frame = fit_of(text, "y ~ x", **{offered[flag].option: offered[flag].value}).frame
        assert (len(frame.factors["x"].levels) if frame.factors else list(frame.numbers["x"])) == expected


def test_factor_in_the_formula_settles_it_too_and_text_can_always_be_filtered():
    text = table_text(g=["low", "low", "low", 7, 8, "low"], x=range(6), y=[*YS, 5, 7])
    assert fit_of(text, "y ~ factor(g)").rank == 3
    assert fit_of(text, "y ~ x", 'g == "low"').n == 4


@pytest.mark.parametrize(
    "cells", [("2009-10", "2010-11"), ("1st", "2nd"), ("2WD", "4WD"), ("18-24", "25-34"), ("1", "A"), ("5 mg", "10 mg")]
)
def test_labels_that_repeat_are_groups_though_they_hold_digits(cells):
    assert fit_of(table_text(x=[*cells, "other"] * 2, y=range(6)), "y ~ x").rank == 3


def test_quotation_marks_tell_the_region_na_from_a_missing_value():
    cells = ['"Europe"', '"NA"', "NA", '"Asia"'] * 2
    fit = fit_of(table_text(x=cells, y=range(8)), "y ~ x")
    assert (fit.n, fit.names) == (6, ["(Intercept)", "xEurope", "xNA"])
