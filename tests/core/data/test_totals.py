"""Rows that add up other rows are left out, and rows that only sound like it are not."""

import pandas as pd
import pytest

from tests.support import cli, fit_of, table_text


def report(label, size=3, combine=sum, is_above=False):
    """Three groups, each with its subtotal; and the x of the true rows."""
    lines, xs = ["region,x,y"], []
    for at, region in enumerate(("East", "North", "West")):
        rows = [(at * size + k + 1, (at * size + k) ** 2 % 23 + 1) for k in range(size)]
        total = [",".join([label.format(region), *(f"{combine(column):.2f}" for column in zip(*rows, strict=True))])]
        lines += total * is_above + [f"{region},{x},{y}" for x, y in rows] + total * (not is_above)
        xs += [x for x, _ in rows]
    return "\n".join(lines) + "\n", xs


def xs_of(text, where="", **options):
    return fit_of(text, "y ~ x", where, **options).frame.numbers["x"].tolist()


@pytest.mark.parametrize(
    "how",
    [
        {"label": "{} Total"},
        {"label": "Total {}"},
        {"label": "Subtotal"},
        {"label": "{}_total"},
        {"label": ""},
        {"label": "{} Total", "size": 1},
        {"label": "{} 汇总"},
        {"label": "Total", "is_above": True},
        {"label": "{} Total", "size": 500},
        {"label": "{} Average", "combine": lambda values: sum(values) / len(values)},
    ],
    ids=lambda how: " ".join([how["label"] or "no label", *list(how)[1:]]),
)
def test_subtotals_are_left_out(how):
    text, xs = report(**how)
    assert xs_of(text) == xs


def test_they_are_listed_and_can_be_asked_for(write):
    text, xs = report("{} Total")
    assert cli("rows", write(text), "y ~ x", "--dropped").out.splitlines()[1] == "4,a total or statistic of other rows"
    assert len(xs_of(text, keep_subtotals=True)) == len(xs) + 3
    assert xs_of(text, 'region %in% c("East Total", "West Total")') == [6, 24]


@pytest.mark.parametrize("label", ["Total Recall", "Strawberry", "Median", "Average", "Slope", "Std", "Min", "Overall"])
@pytest.mark.parametrize("at", [2, 4])
def test_a_label_is_not_enough(label, at):
    labels = [*"abcde"]
    labels[at] = label if (label, at) != ("Average", 4) else "Average Joe"
    assert xs_of(table_text(name=labels, x=[1, 3, 2.5, 7, 5], y=[5, 2, 9, 1, 4])) == [1, 3, 2.5, 7, 5]


def test_neighbours_that_share_an_id_are_not_a_group_of_one_and_its_total():
    rows = (f"Total protein,{k},{40 + k},{k * k + 60}\nAlbumin,{k},{40 + k},{k + 30}\n" for k in range(1, 6))
    assert len(xs_of("test,id,x,y\n" + "".join(rows))) == 10


def test_a_real_row_stays_among_true_subtotals():
    text = "g,x,y\na,1,2\na,2,7\na Total,3,9\nb,4,1\nColgate Total,9,5\nb,2,2\nb Total,15,8\n"
    assert xs_of(text) == [1, 2, 4, 9, 2]


@pytest.mark.parametrize(
    "below",
    [
        "Mean,2.5,5\nSt. Dev.,1.29,3.16\nCV%,52,63\nSkew,0,0.6\n",
        "count,4,4\nmean,2.5,5\nstd,1.290994,3.162278\nmin,1,1\n25%,1.75,3.25\nmax,4,8\n",
        "Min,1,1\nMax,4,8\n",
        "Both sites,10,20\n",
    ],
    ids=lambda text: text[:4],
)
def test_statistics_below_a_table(below):
    assert xs_of("g,x,y\na,1,1\nb,2,4\nc,3,7\nd,4,8\n" + below) == [1, 2, 3, 4]


def test_a_description_under_numbered_rows():
    table = pd.DataFrame({"x": [1, 2, 3, 4, 6, 9], "y": [1, 4, 7, 8, 2, 2]})
    assert xs_of(pd.concat([table, table.describe()]).to_csv()) == list(table["x"])


def test_statistics_after_each_group():
    group = "{0},1,1\n{0},2,4\n{0},6,7\nMean,3,4\nSD,2.65,3\n"
    assert xs_of("g,x,y\n" + "".join(map(group.format, ("rat", "mouse", "vole")))) == [1, 2, 6] * 3


def test_a_last_label_that_the_numbers_do_not_bear_out_is_named(write):
    assert (
        "“Class average”, is fitted as data" in cli("fit", write("g,x,y\na,1,1\nb,2,4\nc,4,2\nClass average,7,9\n")).err
    )


def test_total_as_one_group_among_others_is_kept_and_named(write):
    rows = (f"{x},Men,{x},{x + 2}\n{x},Women,3,{x * x}\n{x},Total,{x + 3},{x * x + x + 2}\n" for x in (1, 2, 5))
    result = cli("fit", write("year,sex,x,y\n" + "".join(rows)), "y ~ x", "--json")
    assert result.json["n"] == 9
    assert "count twice" in result.err


def test_an_unlabelled_sum_under_a_long_table():
    rows = [(k % 17 + 0.5, k % 29) for k in range(1000)]
    text = "".join(f"{x};{y}\n" for x, y in [("x", "y"), *rows, map(sum, zip(*rows, strict=True))]).replace(".", ",")
    assert xs_of(text) == [x for x, _ in rows]


@pytest.mark.parametrize("xs", [[2**k for k in range(20)], [1, 1, 2, 4, 8], [0, 1, 2, 3], [50, 100, 150, 200, 500]])
def test_a_series_that_happens_to_add_up_keeps_its_last_row(xs):
    ys = [2 * x + (len(xs) == 5 and x > 9) for x in xs]
    assert xs_of(table_text(x=xs, y=ys, weight=[x * 9.81 for x in xs])) == xs
