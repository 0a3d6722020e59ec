import csv
import io

import pyarrow as pa
import pyarrow.parquet

from tests.tui.support import Driver, cli

TABLE = """id,zip,row,x,y,day,note,dose,phone
1234567890123456789,01234,a,1,2,2020-03-04,=cmd,5,447700900123
1234567890123456790,00777,b,2,,2020-03-05,,6,447700900124
1234567890123456791,90210,c,3,3.5,,"two, words",,447700900125
1234567890123456792,10001,d,4,3,2020-03-07,Zoë,7.5,447700900126
"""
RESULTS = ["fitted", "residual", "leverage", "std_residual", "cooks_d"]


def rows(*words):
    result = cli("rows", *words)
    assert result.status == 0, result.err
    return list(csv.reader(io.StringIO(result.out)))


def test_all_has_the_row_number_and_every_cell_as_it_was(write):
    header, *found = rows(write(TABLE), "y ~ x", "--all")
    given = list(csv.reader(io.StringIO(TABLE.replace("=cmd", "'=cmd"))))
    assert header == ["row", *("row.1" if name == "row" else name for name in given[0]), *RESULTS]
    assert [row[:10] for row in found] == [[str(at), *given[at]] for at in (1, 3, 4)]
    assert [row[10:] for row in found] == [row[2:] for row in rows(write(TABLE), "y ~ x")[1:]]


def test_a_word_among_numbers_is_kept(write):
    table = "x,y,dose\n" + "".join(f"{at},{at * at % 7},{'<0.1' if at in (3, 20) else at + 0.5}\n" for at in range(40))
    doses = [row[3] for row in rows(write(table), "y ~ x", "--all", "--where", "x != 3")[1:]]
    assert doses == ["<0.1" if at == 20 else str(at + 0.5) for at in range(40) if at != 3]


def test_parquets_long_integers_keep_every_digit(tmp_path):
    ids = [2**62 + at for at in range(3)]
    pyarrow.parquet.write_table(pa.table({"id": ids, "x": [1, 2, 4], "y": [1.0, 3, 2]}), tmp_path / "t.parquet")
    assert [int(row[1]) for row in rows(tmp_path / "t.parquet", "y ~ x", "--all")[1:]] == ids


def test_an_added_point_has_only_the_cells_that_were_typed(write, tmp_path):
    Driver.open(write(TABLE), "y ~ x").press(f"A '9 8' enter S {tmp_path}/work enter")
    assert rows(tmp_path / "work.linreg", "--all")[-1][:10] == ["5", "", "", "", "9", "8", "", "", "", ""]


def test_a_dropped_word_puts_no_quotes_round_the_numbers(write):
    printed = cli("rows", write("x,y\n1,2\n2,oops\n3,5\n4,4\n5,7\n"), "y ~ x").out
    assert [line[:4] for line in printed.splitlines()[1:]] == ["2,1,", "5,3,", "4,4,", "7,5,"]
