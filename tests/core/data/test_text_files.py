"""Untidy text gives the same numbers as a clean file, or a message that names the cause."""

import bz2
import gzip
import io
import lzma
import os
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_core.data.ambiguity import Ambiguity
from linreg_core.data.delimited import blocks
from linreg_core.data.formats import text as text_format
from linreg_core.errors import LinregError
from linreg_core.reports.rows import left_out
from tests.support import dataset_of, fit_of, table_text

CLEAN = "name,x,y\nAnn,1.5,1200\nBo,2.25,-30\nCy,4,2500.5\nDi,10,7\n"
X, Y = [1.5, 2.25, 4, 10], [1200, -30, 2500.5, 7]
BODY = CLEAN.partition("\n")[2]

UNTIDY = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": " name    x       y\n  Ann  1.5    1200\n   Bo 2.25     -30\n   Cy    4  2500.5\n   Di   10       7\n",
    "names with spaces, as R prints them": (
        "         x      y\nAnn Lee 1.5 1200\nBo 2.25 -30\nCy 2 Go 4 2500.5\nDi 10 7\n"
    ),
    "a markdown table in a fence": "```\n| name | x | y |\n|---|--:|--:|\n"
    + "".join(f"| {r.replace(',', ' | ')} |\n" for r in BODY.split())
    + "```\n",
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "a space after each comma": CLEAN.replace(",", ", ").replace("Ann", '"Lee, Ann"'),
    "all quoted": "".join('"' + row.replace(",", '","') + '"\n' for row in CLEAN.split()),
    "a number sign inside a cell": CLEAN.replace("Ann", '"A\n# n"').replace("Cy", '"C\n# y"'),
    "a count of the rows, as psql prints it": "x|y\n1.5|1200\n2.25|-30\n4|2500.5\n10|7\n(4 rows)\n",
    "a line break in a cell": CLEAN.replace("Bo", '"B\no"'),
    "titles": "Results, 2024\n\nExported: today\n\n" + CLEAN,
    "export details": "Rows,4\nVersion,2\n\n" + CLEAN,
    "many comments": "# it's a \"comment, 1, 2\n" * 500 + CLEAN,
    "a comment among the rows": CLEAN.replace("Cy", "# checked\nCy"),
    "a commented header": "# x y\n1.5 1200\n2.25 -30\n4 2500.5\n10 7\n",
    "excel's sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "notes below": CLEAN + "\nSource: a survey, 2020\n* provisional\n",
    "units": "name,x,y\n,(m),(kg)\n" + BODY,
    "a row of groups": ",Measures,\n" + CLEAN,
    "empty rows and columns": ",,,,\n" + "".join(f",{row},\n,,,,\n" for row in CLEAN.split()),
    "r's row names": '"x" "y"\n"1" 1.5 1200\n"2" 2.25 -30\n"3" 4 2500.5\n"4" 10 7\n',
    "another letter case": CLEAN.replace("name,x,y", "NAME, X ,Y"),
    "duplicate names": "x,y,x\n1.5,1200,0\n2.25,-30,0\n4,2500.5,0\n10,7,0\n",
    "money and percentages": 'x,y\n1.5%,"$1,200.00 "\n2.25%,($30.00)\n4 %,"$2,500.50"\n10%,$7\n',
    "european money": "x;y\n1,5;1.200 €\n2,25;−30 €\n4;2.500,50 €\n10;7 €\n",
    "spaces between thousands": "x;y\n1,5;1\u202f200\n2,25;-30\n4;2 500,5\n10;7\n",
    "swiss thousands": "x;y\n1.5;1'200\n2.25;-30\n4;2'500.5\n10;7\n",
    "full-width digits": CLEAN.replace("1200", "１２００"),
    "a short first row": "x,y,a,b,c\n1.5,1200\n2.25,-30,1,1,1\n4,2500.5,1,1,1\n10,7,1,1,1\n",
    "labels that start with a hash": CLEAN.replace("Ann", "#1").replace("Di", "#4"),
    "every label with a hash": CLEAN.replace("\n", "\n#").removesuffix("#"),
    "an unnamed last column": "g,x,y\na,1.5,1200,3\na,2.25,-30,4.5\nb,4,2500.5,8\nb,10,7,20\n",
    "numbers in a cell of two lines": CLEAN.replace("Bo", '"Seen May 3, 2023, twice.\nRead 12, 14, 15"'),
    "a rating of Average": CLEAN.replace("Bo", "Average").replace("Di", "Average"),
    "a company called Total": CLEAN.replace("Cy", "Total"),
    "repeated row names": '"x","y"\n"2000",1.5,1200\n"2000",2.25,-30\n"2001",4,2500.5\n"2001",10,7\n',
    "a printed index": "      x       y\ng\na   1.5    1200\na  2.25     -30\nb     4  2500.5\nb    10       7\n",
    "a comment after the cells": "x y\n1.5 1200\n2.25 -30 # odd one\n4 2500.5\n10 7\n",
    "a comment after aligned cells": "   x       y\n 1.5    1200\n2.25     -30 # odd\n   4  2500.5\n  10       7\n",
    "commented names and units": "#x y\n#m/s m\n1.5 1200\n2.25 -30\n4 2500.5\n10 7\n",
    "two tabs in the header": "x\t\ty\n1.5\t1200\n2.25\t-30\n4\t2500.5\n10\t7\n",
    "a space in the header": "x y\n1.5\t1200\n2.25\t-30\n4\t2500.5\n10\t7\n",
    "bold names": CLEAN.replace("x,y", "**x**,**y**"),
    "a last row called Max": CLEAN.replace("Di", "Max"),
    "numbered columns": "name,x,y\n(1),(2),(3)\n" + BODY,
    "notes beside the table": "x,y,,,\n1.5,1200,,slope,0.9\n2.25,-30,,int,1.2\n4,2500.5,,,\n10,7,,,\n",
    "a header with spaces": "x (s)   y (m)\n1.5  1200\n2.25  -30\n4  2500.5\n10  7\n",
    "aligned names with spaces": (
        "name       x       y\nAnn Lee  1.5    1200\nBo      2.25     -30\nCy 2       4  2500.5\nDi        10       7\n"
    ),
    "aligned blanks": "  z     x       y\n  1   1.5    1200\n     2.25     -30\n        4  2500.5\n       10       7\n",
    "remarks": "   x       y\n 1.5    1200\n2.25     -30  Draft\n   4  2500.5  Draft\n  10       7  Draft\n",
    "a remark on a row that is not aligned": "x y\n1.5 1200\n2.25 -30 redone\n4 2500.5\n10 7\n",
    "prose with numbers above": "Scores from 12 rounds, played in 2020\n" + CLEAN.replace(",", " "),
    "footnote marks": CLEAN.replace("2.25", "2.25*").replace("1200", "1200†"),
    "a unit in each cell": "x,y\n1.5 kg,1200m²\n2.25 kg,-30m²\n4 kg,2500.5m²\n10 kg,7m²\n",
    "a unit that is a word": "x,y\n1.5 cups,1200\n2.25 cups,-30\n4 cups,2500.5\n10 cups,7\n",
    "units between spaces": "x y\n1.5 mm 1200\n2.25 mm -30\n4 mm 2500.5\n10 mm 7\n",
    "thousands of dollars": "x,y\n1.5,$1.2K\n2.25,-$30\n4,$2.5005K\n10,$7\n",
    "every dash as a minus": CLEAN.replace("-30", "— 30"),
    "a trailing minus": CLEAN.replace("-30", "30-"),
    "fortran's exponents": "x y\n1.5d0 0.12D+04\n2.25D0 -3.0D+01\n4.0D0 25005.0D-1\n1.0D1 7.0D0\n",
    "named cells in any order": 'x=1.5 y=1200\ny=-30 x=2.25 note="a b"\nstarted\nx=4, y=2500.5\nx=10 y=7\n',
    "named cells in a log": "".join(
        f"2026-03-01 10:00:0{k},120 INFO x={x} y={y} ms\n" for k, (x, y) in enumerate(zip(X, Y, strict=True))
    ),
    "a number sign in a label": CLEAN.replace("Di", "# 4 High Street"),
    "short rows": "x,y,note\n1.5,1200\n2.25,-30,odd\n4,2500.5\n10,7\n",
}


def numbers(source, **options):
    frame = fit_of(source, "y ~ x", **options).frame
    return [list(values) for values in reversed(frame.numbers.values())], frame.dropped_count


def dropped(source):
    return list(left_out(fit_of(source, "y ~ x").frame))


@pytest.mark.parametrize("text", UNTIDY.values(), ids=UNTIDY)
def test_untidy_text(text, write):
    assert numbers(write(text)) == ([X, Y], 0)


@pytest.mark.parametrize(("repeats", "end"), [(1, "\n"), (150, "\r\n"), (150, "\r")])
def test_a_second_header_is_asked_about_with_no_gap_above_it(repeats, end, write):
    with pytest.raises(Ambiguity) as caught:
        numbers(write((CLEAN + BODY * repeats + "site,u,co2\n" + BODY * repeats).replace("\n", end)))
    assert ("skip", 5 + 4 * repeats) in [each[:2] for each in caught.value.readings]
    assert numbers(write(CLEAN + BODY * repeats + "Ed,sick,late\n" + BODY * repeats, "b.csv"))[1] == 1


@pytest.mark.parametrize("delimiter", ", ")
def test_an_indented_row_may_be_commented_out(delimiter, write):
    path = write(CLEAN.replace("Cy", " #Ed,3,4\nCy").replace(",", delimiter))
    with pytest.raises(Ambiguity):
        numbers(path)
    assert numbers(path, comments=True) == ([X, Y], 1)


def test_a_page_number_with_a_rows_cells_is_a_note():
    fit = fit_of("who x z y\na 1 2 3\nb 2 5 4\nc 3 1 7\nPage 1 of 1\n", "y ~ x")
    assert list(fit.frame.y) == [3, 4, 7]


def test_a_row_between_a_commented_header_and_its_repeat_is_kept():
    assert list(fit_of("# x,y\n1,2\nx,y\n2,3\n3,5\n4,4\n", "y ~ x").frame.y) == [2, 3, 5, 4]


def test_a_note_in_the_margin_does_not_shift_aligned_names(write):
    lines = ["".join(cell.rjust(12) for cell in row.split(",")) for row in CLEAN.split()]
    with pytest.raises(LinregError, match="Line 4"):
        numbers(write("\n".join([*lines[:3], "Run 2", *lines[3:], ""])))


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("utf-8-sig", "Zoë"),
        ("utf-16", "Zoë"),
        ("utf-16-le", "Zoe"),
        ("cp1252", "año"),
        ("cp1252", "Größe"),
        ("cp1252", "Füße"),
        ("cp1252", "°C"),
        ("utf-8", "£5"),
        ("gbk", "男"),
        ("utf-8", "€"),
        ("gbk", "北京市"),
        ("utf-8", "👩‍💻 Заба"),
    ],
)
def test_encodings(encoding, name, write):
    path = write(CLEAN.replace("Ann", name), encoding=encoding)
    assert numbers(path) == ([X, Y], 0)
    assert dataset_of(path).columns(["name"])["name"].cell(0) == name


def zipped(data):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("data.csv", data)
    return archive.getvalue()


@pytest.mark.parametrize(
    ("suffix", "pack"), [("gz", gzip.compress), ("bz2", bz2.compress), ("xz", lzma.compress), ("zip", zipped)]
)
def test_compressed(suffix, pack, write):
    assert numbers(write(pack(CLEAN.encode()), f"data.csv.{suffix}")) == ([X, Y], 0)


@pytest.mark.parametrize("word", ["", "NA", "?", ".", "***", "n/a", "-", "#DIV/0!", "null", "None"])
def test_spellings_of_missing(word):
    frame = fit_of(CLEAN + f"Ed,{word},3\nFay,5,5\n", "y ~ x").frame
    assert (frame.n, frame.describe_dropped()) == (5, "1 row dropped: x is missing")


def test_stray_words_are_dropped_by_name_and_make_no_factor(write):
    path = write(CLEAN.replace("Ann,1.5", "Ann,about 2"))
    assert fit_of(path, "y ~ x").names == ["(Intercept)", "x"]
    assert dropped(path) == [(1, "x is not a number (“about 2”)")]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (CLEAN.replace("Ann", "Zed,n/a,absent\nAnn"), "y is not a number (“absent”)"),
        (CLEAN.replace("Ann", "Zed,torn,wet\nAnn"), "y is not a number (“wet”)"),
        ("id,x,y\n#0,9,99\n1,1.5,1200\n2,2.25,-30\n3,4,2500.5\n4,10,7\n", "commented out"),
        ("x y\n# 9 99\n1.5 1200\n2.25 -30\n4 2500.5\n10 7\n", "commented out"),
        ("id,x,y\n//0,9,99\n1,1.5,1200\n2,2.25,-30\n3,4,2500.5\n4,10,7\n", "commented out"),
        ("name,x,y\nTOTAL (4),17.75,3677.5\n" + BODY, "a total or statistic of other rows"),
    ],
)
def test_a_first_row_that_is_left_out_is_counted_and_listed(text, reason, write):
    assert numbers(text) == ([X, Y], 1)
    assert dropped(write(text)) == [(1, reason)]


def test_a_row_commented_out_deep_in_a_file_keeps_its_number(write, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 1000)
    rows = [f"{'#' if k == 1500 else ''}{k},{k % 7},{k % 11}\n" for k in range(1, 2001)]
    assert dropped(write("id,x,y\n" + "".join(rows))) == [(1500, "commented out")]


def test_two_titled_sections_are_one_table():
    assert numbers("name,x,y\nEast\nAnn,1.5,1200\nBo,2.25,-30\n\nWest\nCy,4,2500.5\nDi,10,7\n")[0] == [X, Y]


@pytest.mark.parametrize("count", [2, 3, 9])
def test_a_footer_as_long_as_the_file_is_refused(count, write):
    with pytest.raises(LinregError, match=str(count)) as raised:
        fit_of(write("x,y\n1,2\n2,3\n"), footer=count)
    assert "damaged" not in raised.value.message


def test_a_day_and_the_time_beside_it_are_one_moment():
    rows = "1970-01-02{0}06:00{0}5\n1970-01-02{0}18:00{0}6\n1970-01-03{0}12:00{0}8\n"
    for text in (rows.format(" "), rows.format(","), "when y\n" + rows.format(" "), "day time y\n" + rows.format(" ")):
        assert [list(values) for values in fit_of(text).frame.numbers.values()] == [[5, 6, 8], [1.25, 1.75, 2.5]]


def test_no_header_and_headers_of_numbers():
    assert dataset_of("1,2\n3,4\n5,7\n").names == ["V1", "V2"]
    assert dataset_of("place,2019,2020\na,1.5,2\nb,3,4\nc,5,7\n").names == ["place", "2019", "2020"]
    assert dataset_of("1,2\n3,4\n5,7\n", header=True).names == ["1", "2"]


@pytest.mark.parametrize(
    "dates",
    [
        ("2020-01-31", "2020-02-01"),
        ("30/01/2020 19:00:00 -05:00", "Sat 1 Feb 2020 01:30 +0130"),
        ("31/01/2020", "01/02/2020"),
        ("1/31/20", "2/1/20"),
        ("31.01.2020", "1.2.2020"),
        ("Jan 31 2020", "Feb 1 2020"),
        ("31-Jan-2020", "1 February 2020"),
        ("2020年1月31日", "2020年2月1日"),
        ("2020-01-31T01:00:00+01:00", "2020-02-01T00:00:00Z"),
        ("31. Januar 2020", "1er février 2020"),
        ("31 de enero de 2020", "1 de febrero de 2020"),
        ("31jan2020", "01feb2020"),
        ("31-Jan-20", "1 Feb 20"),
        ("31/Jan/2020:01:00:00 +0100", "01/Feb/2020:00:00:00 +0000"),
        ("1/31/2020 12:00 AM", "2/1/2020 12:00 AM"),
    ],
    ids=lambda dates: dates[0],
)
def test_dates_are_days_since_1970(dates):
    assert numbers(f"x,y\n{dates[0]},1\n{dates[1]},2\n")[0][0] == [18292, 18293]


@pytest.mark.parametrize(
    "cells",
    [
        ("Jan-70", "Apr-70", "Jul-70"),
        ("70-Jan", "70-Apr", "70-Jul"),
        ("gennaio 1970", "aprile 1970", "luglio 1970"),
        ("01/1970", "04/1970", "07/1970"),
        ("1970Q1", "1970 Q2", "Q3 1970"),
        ("1970M01", "1970M04", "1970M07"),
    ],
    ids=lambda cells: cells[0],
)
def test_a_period_is_its_first_day(cells):
    assert numbers(table_text(x=cells, y=[1, 2, 4]))[0][0] == [0, 90, 181]


def test_overrides(write):
    path = write("junk\n1,2\nx:y\n1:-999\n2:5\n3:9\n4:0\n", encoding="cp1251")
    assert numbers(path, skip=2, delimiter=":", missing=("-999",), footer=1, encoding="cp1251") == ([[2, 3], [5, 9]], 1)


@pytest.mark.parametrize(
    ("content", "name", "says"),
    [
        (b"", "a.csv", "is empty"),
        (b"x,y\n", "a.csv", "no rows"),
        (b"x,y\n1,2\n", "a.csv", "only one row"),
        (b"a,b\nx,y\nz,w\n", "a.csv", "no numeric columns"),
        (b"x,y\n1,2\n3,4\n5,6,5\n7,8\n", "a.csv", "Line 4"),
        (b'x,y,n\n1,2,a\n5,6,c\n3,4,"b\n', "a.csv", "never closed"),
        (np.random.default_rng(0).bytes(5000), "a.csv", "not text"),
        (bytes(range(8)) * 500, "a.csv", "binary data"),
        (b"x,y\n1,2,5\n2,3,1\n3,4,8\n", "a.csv", "decimal comma"),
        (b'n,x,y\na,1,2\n",2,3\n",3,5\nd,4,4\n', "a.csv", "stray quotation mark"),
        (b"x,y\n15:10,1\n1:01:05,2\n20:45,4\n", "a.csv", "minutes and seconds"),
        (b'n,x,y\na,1,2\n"b \\"c\\", d",2,3\ne,3,5\nf,4,4\n', "a.csv", "backslash"),
        (b"x,y\n" + b"1,2\n2,5\n" * 300 + b"\nTable 2\nu,v\n" + b"7,1\n8,3\n" * 300, "a.csv", "second table"),
        (b"n,x,y\n" + b"a,1,2\nb,2,5\n" * 300 + b'",2,3\n",3,5\n' + b"c,7,1\n" * 300, "a.csv", "stray quotation"),
        (b"x,y\n1,2\n2,4,9.5\n3,5,8.5\n4,4,7.5\n", "a.csv", "Line 3 of a.csv has 3 cells"),
        (b"1," * 2_000_000, "a.csv", "line of over"),
        (gzip.compress(CLEAN.encode())[:-20], "a.csv.gz", "cut short"),
        (b"PK\x03\x04broken", "a.xlsx", "damaged"),
        (b"PAR1\x15broken", "a.parquet", "damaged"),
        (b"[" * 100_000, "a.json", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(content, name, says, write):
    with pytest.raises(LinregError, match=says):
        fit_of(write(content, name))


def test_a_file_of_many_blocks_keeps_its_rows_in_step(write, monkeypatch):
    for module in (blocks, text_format):
        monkeypatch.setattr(module, "BLOCK_BYTES", 1000)
    odd = {900: '"a\nb";900;n/a', 1200: "c;1200", 1500: "d;1500;oops", 1700: ";;\ne;1700;1.700,5"}
    rows = [odd.get(k, f"r{k};{k};{k},5") for k in range(2000)]
    dataset = dataset_of(write("name;x;y\n" + "\n".join(rows) + "\n"))
    y, name = (dataset.columns([each])[each] for each in ("y", "name"))
    expected = [np.nan if k in (900, 1200, 1500) else k + 0.5 for k in range(2000)]
    np.testing.assert_array_equal(y.numbers, expected)
    assert (y.stray(1500), name.cell(900), name.cell(1999)) == ("oops", "a b", "r1999")


def test_only_the_columns_in_use_are_read():
    frame = fit_of("a,x,b,y\n1,2,3,4\n5,6,7,9\n", "y ~ x").frame
    assert set(frame.dataset._columns) == {"x", "y"}


PIECES = [
    *',,,;\t| \n\n\r"#',
    "1",
    "2.5",
    "3,5",
    "x",
    "y",
    "NA",
    "1/2/2020",
    "2020-01-01",
    "Total",
    "a=1",
    "1 kg",
    "$",
    "10:00",
    "May",
    '"NA"',
    "é",
    "\0",
    "%",
    "-",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_table_gives_a_result_or_our_own_error(pieces):
    try:
        dataset = dataset_of("".join(pieces) + "\n")
        assert len({len(column) for column in dataset.columns(dataset.names).values()}) <= 1
        fit_of("".join(pieces) + "\n")
    except LinregError as error:
        assert "damaged" not in error.message  # which would be a fault of ours, passed off as the file's


def test_a_file_that_changes_while_open_is_not_mixed_with_its_old_self(write):
    dataset = dataset_of(path := write(CLEAN))
    dataset.columns(["x"])
    write(CLEAN.replace("1200", "9999"))
    os.utime(path, (0, 0))
    with pytest.raises(LinregError, match="changed while it was open"):
        dataset.columns(["y"])


def test_two_digit_years_stay_in_one_run_and_times_may_pass_a_day():
    assert numbers("x,y\n1/15/68,1\n1/15/69,2\n1/15/70,3\n")[0][0] == [-717, -351, 14]
    assert numbers("x,y\n18:00,1\n36:00,2\n")[0][0] == [0.75, 1.5]


def test_durations_as_python_writes_them():
    assert numbers('x,y\n1 days 12:00:00,1\n"2 days, 6:00:00",2\n0 days 18:00:00,4\n')[0][0] == [1.5, 2.25, 0.75]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("word", ["né", "été", "€", "Köln", "año"])
def test_a_column_of_one_accented_word_does_not_change_the_encoding(word, encoding, write):
    path = write(table_text(g=[word] * 6, x=range(6), y=range(6)).encode(encoding))
    assert dataset_of(path).columns("g")["g"].cell(0) == word


def test_labels_of_several_words_may_be_aligned_to_the_right():
    rows = zip(["name", "Ann Lee", "Bo", "Cy van der Berg", "Di Wu"], ["x", *X], ["y", *Y], strict=True)
    assert numbers("".join(f"{name:>16}{x:>7}{y:>9}\n" for name, x, y in rows)) == ([X, Y], 0)


def test_a_first_row_with_one_word_for_every_value_is_no_header():
    assert numbers("name,x,y\nZed,error,error\n" + BODY) == ([X, Y], 1)


def test_skip_reaches_a_table_deep_in_a_file(write):
    path = write("u,v\n" + "1000000,2000000\n" * 200_000 + "\n" + CLEAN)
    assert numbers(path, skip=200_002) == ([X, Y], 0)


def test_race_times_either_side_of_an_hour_share_one_unit():
    assert numbers("x,y\n45:00,1\n1:30:00,2\n")[0][0] == [45 / 1440, 90 / 1440]
    assert numbers("x,y\n06:00,1\n18:00:00,2\n")[0][0] == [0.25, 0.75]


def test_a_name_that_was_decoded_wrongly_points_to_the_encoding(write):
    path = write("Délka_ř,y\n" + "1.5,2\n2.5,7\n" * 50, encoding="cp1250")
    with pytest.raises(LinregError, match="--encoding"):
        fit_of(path, "y ~ Délka_ř")
    assert fit_of(path, "y ~ Délka_ř", encoding="cp1250").n == 100


def test_the_sample_for_the_encoding_never_ends_inside_a_character(write):
    for padding in ("", "a", "aa"):
        path = write(f"名{padding},x,y\n" + "北京市北京市北京市,1,2\n上海市上海市上海市,2,5\n" * 5000)
        assert dataset_of(path).names[0] == f"名{padding}"


@pytest.mark.parametrize("middle", ["c,1,2\n\nBob,absent,absent\n", '"Fine.\n\nClean, quiet, cheap",1,2\nd,odd,1\n'])
def test_a_gap_deep_in_a_file_is_not_always_a_second_table(middle):
    assert len(numbers("n,x,y\n" + "a,1,2\nb,2,5\n" * 300 + middle + "c,7,1\n" * 300)[0][0]) == 901


@pytest.mark.parametrize(
    ("top", "name", "unit"),
    [
        ("sep=;", "V1", ""),
        ("sep=;\nmass", "mass", ""),
        ("mass\ngrams", "mass", "grams"),
        ("heat\nC", "heat", "C"),
        ("body mass", "body mass", ""),
        ("mass\n-", "mass", ""),
        ("Results of 2024\nmass", "mass", ""),
    ],
)
def test_the_name_of_a_lone_column(top, name, unit, write):
    dataset = dataset_of(write(f"{top}\n1\n2\n4\n"))
    assert (list(dataset.names), dataset.unit_of(name) or "") == ([name], unit)
    assert dataset.columns([name])[name].numbers.tolist() == [1, 2, 4]


def test_a_stray_word_at_the_top_of_a_lone_column_is_a_row(write):
    dataset = dataset_of(write("mass\nabout 7\n" + "1\n2\n4\n" * 9))
    assert len(dataset.columns(["mass"])["mass"]) == 28


def test_a_name_of_two_words_over_aligned_columns(write):
    text = "Disk  x   y Mounted on\nsda   1  15 /mnt/disk/a\nsdb   2 270 /\nsdc   3   9 /mnt/c\n"
    assert list(dataset_of(write(text)).names) == ["Disk", "x", "y", "Mounted on"]


def test_a_last_column_of_free_text(write):
    text = (
        "USER    x     y COMMAND\n"
        'ann   1.5  1200 sh -c "sleep 5"\n'
        "bo   2.25   -30 vi\n"
        "cy      4 2500.50000 make -j 4 all\n"
        "di     10     7 tail -n 20 log\n"
    )
    assert numbers(path := write(text)) == ([X, Y], 0)
    assert dataset_of(path).columns(["COMMAND"])["COMMAND"].cell(2) == "make -j 4 all"
