import datetime
import gzip
import json
import resource
import subprocess
import sys
import zipfile

import pandas as pd
import pyreadstat
import pytest
import rdata

import linreg_core
from linreg_core.errors import LinregError
from tests.support import LINREG, dataset_of, fit_of

TABLE = pd.DataFrame({"x": [1.0, 2, 4, None], "y": [2.0, 3, 8, 1], "g": ["a", "b", "a", "b"]})


def write_ods(path):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return (
            "<table:table-cell/>"
            if pd.isna(value)
            else f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        )

    rows = "".join(
        f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in [TABLE.columns, *TABLE.values]
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml", f'<office:spreadsheet><table:table table:name="S">{rows}</table:table></office:spreadsheet>'
        )


WRITERS = {
    "a.xlsx": lambda path: TABLE.to_excel(path, index=False, startrow=2, startcol=1),
    "a.ods": write_ods,
    "a.parquet": TABLE.to_parquet,
    "records.json": lambda path: TABLE.to_json(path, orient="records", indent=2),
    "columns.json": TABLE.to_json,
    "split.json": lambda path: TABLE.to_json(path, orient="split"),
    "index.json": lambda path: TABLE.to_json(path, orient="index"),
    "rows.json": lambda path: path.write_text(f'[["x","y","g"],{TABLE.to_json(orient="values")[1:]}'),
    "wrapped.json": lambda path: path.write_text(f'[{{"page": 1}}, {TABLE.to_json(orient="records")}]'),
    "a.jsonl": lambda path: TABLE.to_json(path, orient="records", lines=True),
    "a.dta": lambda path: TABLE.to_stata(path, write_index=False),
    "a.sav": lambda path: pyreadstat.write_sav(TABLE, str(path)),
    "a.xpt": lambda path: pyreadstat.write_xport(TABLE, str(path)),
    "a.rds": lambda path: rdata.write_rds(path, TABLE.astype({"g": object})),
    "a.rda": lambda path: rdata.write_rda(path, {"table": TABLE.astype({"g": object})}),
    "really-text.xls": lambda path: TABLE.to_csv(path, sep="\t", index=False),
}


@pytest.mark.parametrize("name", WRITERS)
def test_each_format(name, tmp_path):
    WRITERS[name](tmp_path / name)
    fit = fit_of(tmp_path / name, "y ~ x")
    assert (fit.n, list(fit.coefficients)) == (3, pytest.approx([-1 / 2, 29 / 14]))
    assert fit_of(tmp_path / name, "y ~ g").names == ["(Intercept)", "gb"]


def test_a_sheet_can_be_chosen_and_its_dates_are_days(tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        TABLE.to_excel(book, sheet_name="First", index=False)
        pd.DataFrame({"x": [datetime.date(1970, 1, 2), datetime.datetime(1970, 1, 3, 12)], "y": [1, 4]}).to_excel(
            book, sheet_name="Second", index=False
        )
    assert "sheet First of 2" in dataset_of(tmp_path / "a.xlsx").how_read
    assert list(fit_of(tmp_path / "a.xlsx", "y ~ x", sheet="second").frame.numbers["x"]) == [1, 2.5]
    with pytest.raises(LinregError, match="Did you mean Second"):
        dataset_of(tmp_path / "a.xlsx", sheet="Secnd")


def test_a_stored_factor_keeps_its_order(tmp_path):
    TABLE.assign(g=pd.Categorical(["1", "NA", "1", "2"], ["2", "NA", "1"])).to_parquet(tmp_path / "a.parquet")
    assert fit_of(tmp_path / "a.parquet", "y ~ g").names == ["(Intercept)", "gNA", "g1"]


def test_a_missing_extra_says_how_to_install_it(write, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyreadstat", None)
    monkeypatch.delitem(sys.modules, "linreg_core.data.formats.readstat", raising=False)
    with pytest.raises(LinregError, match=r"pip install '.\[all\]'"):
        dataset_of(write(b"$FL2", "a.sav"))


def test_control_characters_are_stripped():
    dataset = dataset_of("\x1b[31mx\x07,y\n1,2\n2,\x9b3\n3,5\n" + "4,4\n" * 100)
    assert dataset.names == ["x", "y"]
    assert dataset.columns("y")["y"].numbers[1] == 3


def test_a_file_that_unpacks_without_end_is_refused_under_a_cap_on_memory(write):
    path = write(gzip.compress(b"1,2\n" * (1 << 22)) * 200, "a.csv.gz")

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))

    result = subprocess.run([LINREG, "fit", path], capture_output=True, text=True, preexec_fn=cap)
    assert result.returncode == 1
    assert "which is the limit" in result.stderr


def test_a_sheets_true_numbers_are_never_read_again_as_text(tmp_path):
    pd.DataFrame({"x": [1.125, 2.25, "3,5"], "y": [1, 4, 2]}).to_excel(tmp_path / "a.xlsx", index=False)
    assert list(fit_of(tmp_path / "a.xlsx", "y ~ x", decimal="comma").frame.numbers["x"]) == [1.125, 2.25, 3.5]


@pytest.mark.parametrize(("size", "encoding"), [(200_000, "utf-8-sig"), (200_000, "utf-16"), (2_500_000, "utf-8")])
def test_json_lines_may_start_with_a_long_record(size, encoding, write):
    records = [{"x": 1, "y": 2, "note": "} " * (size // 2)}, {"x": 2, "y": 5}, {"x": 4, "y": 6}]
    table = linreg_core.read(write("\r\n".join(map(json.dumps, records)).encode(encoding), "a.jsonl"))
    assert table[["x", "y"]].to_numpy().tolist() == [[1, 2], [2, 5], [4, 6]]


def test_json_lines_may_be_rows_but_not_whole_tables(write):
    assert linreg_core.read(write('["x", "y"]\n[1, 2]\n[2, 5]\n', "a.jsonl")).y.tolist() == [2, 5]
    with pytest.raises(LinregError, match="no table"):
        dataset_of(write('[{"x": 1}]\n[{"x": 2}, {"x": 3}]\n', "b.jsonl"))


def test_json_lines_are_held_to_the_limit_on_fields(write):
    with pytest.raises(LinregError, match="2,001 different fields"):
        dataset_of(write(2 * (json.dumps({f"x{at}": at for at in range(2001)}) + "\n"), "a.jsonl"))


def test_json_null_among_text_stays_missing(write):
    table = linreg_core.read(write('[{"g": "a", "f": true}, {"g": null, "f": null}]', "a.json"))
    assert table.isna().to_numpy().tolist() == [[False, False], [True, True]]


@pytest.mark.parametrize("is_stored", [False, True])
def test_a_named_index_is_a_column(is_stored, tmp_path):
    for table in (
        TABLE.set_index(pd.RangeIndex(10, 2, -2, name="t")),
        TABLE.assign(t=[10, 8, 6, 4]).set_index(["g", "t"]),
    ):
        table.to_parquet(tmp_path / "a.parquet")
        assert list(linreg_core.fit(tmp_path / "a.parquet" if is_stored else table, "y ~ t").rows["t"]) == [10, 8, 6, 4]
