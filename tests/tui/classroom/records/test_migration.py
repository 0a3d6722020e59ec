"""Records that earlier releases wrote."""

import csv
import fcntl
import os
import sqlite3
from contextlib import closing

from tests.support import REFERENCE
from tests.tui.classroom.gradebook import RELEASE, cells, row_of
from tests.tui.classroom.support import printed_records, restored_class
from tests.tui.support import cli
from tui.classroom.records.store import Store


def test_records_of_version_1_open(tmp_path):
    (tmp_path / "class").mkdir()
    with closing(sqlite3.connect(tmp_path / "class" / "class.sqlite")) as database:
        database.executescript((REFERENCE / "class-version-1.sql").read_text())
    (row,) = csv.DictReader(cli("teach", "--dir", tmp_path / "class", "--gradebook").out.splitlines())
    assert (row["name"], row["step_1_answer"]) == ("student1", "Heavy cars use more fuel.")


def test_a_class_from_0_2_gives_the_gradebook_that_0_2_gave(folder):
    assert printed_records(folder, "--gradebook") == list(csv.DictReader((RELEASE / "gradebook.csv").open()))


def test_answers_that_0_2_had_already_shifted_are_kept_apart(tmp_path):
    row = row_of(restored_class(tmp_path / "class", RELEASE / "class-edited.sql"), "ann")
    assert (row["step_1_answer"], row["step_2_answer"]) == ("", "")
    assert {"They have more to move.", "-5.34", "2"} <= set(cells(row, "changed_"))


def test_records_are_not_upgraded_under_a_running_0_2_server(folder):
    descriptor = os.open(folder, os.O_RDONLY)
    fcntl.flock(descriptor, fcntl.LOCK_EX)
    assert "older linreg is serving" in cli("teach", "--dir", folder, "--codes").err
    os.close(descriptor)
    assert len(printed_records(folder, "--codes")) == 7


def test_one_damaged_record_does_not_stop_the_upgrade(folder):
    with closing(sqlite3.connect(folder / "class.sqlite")) as database, database:
        database.execute("UPDATE works SET saved = x'7b' WHERE student = 'ann'")
    with closing(Store(folder)) as store:
        assert [record.saved for record in store.records("lab", "ann")] == [b"{"]
