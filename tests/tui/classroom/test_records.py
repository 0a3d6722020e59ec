"""A class's records through upgrades, edits and restarts."""

import csv
import fcntl
import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest

from tests.support import REFERENCE, Driver, cli
from tests.tui.classroom.server import Server, printed_records, restored_class, run_async
from tui.classroom.dashboard.scene import Dashboard
from tui.classroom.records.folder import shared_file_system
from tui.classroom.records.store import Record, Store

RELEASE = REFERENCE / "release-0.2"
HEAD, WHY, SLOPE, WAY, PIN, TRUCK = (RELEASE / "lab.toml").read_text().split("[[step]]\n")
EDITED = "[[step]]\n".join([HEAD, 'text = "Welcome."\n', WHY.replace("more fuel", "so much fuel"), PIN, WAY, TRUCK])


@pytest.fixture
def folder(tmp_path):
    return restored_class(tmp_path / "class", RELEASE / "class.sql")


def row_of(folder, name):
    return next(
        row for row in printed_records(folder, "--gradebook") if (row["name"], row["activity"]) == (name, "lab")
    )


def cells(row, prefix):
    return [value for name, value in row.items() if name.startswith(prefix)]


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


@run_async
async def test_an_edit_is_followed_by_the_gradebook_an_open_dashboard_and_the_seats(folder, write):
    teach = Driver(Dashboard(Store(folder)), (100, 30)).press("2 right right")
    with Server(folder, "--lesson", write(EDITED, "lab.toml")) as server:
        row = row_of(folder, "ann")  # who has not been back
        assert [row[f"step_{number}_answer"] for number in range(1, 6)] == ["", "", "", "2", ""]
        assert (row["steps_done"], row["at_step"]) == ("1", "3")
        assert cells(row, "changed_1") == [
            "2",
            "Why do heavy cars use more fuel?",
            "1",
            "1",
            "0",
            "They have more to move.",
        ]
        assert cells(row, "changed_2") == ["removed", "What is the slope?", "1", "2", "1", "-5.34"]

        teach.scene.attempt(teach.scene.tick)
        assert all(text in teach.text for text in ("as edited", "Step 4 of 5", "Which way", "Downhill", "Uphill"))
        teach.press("left left")
        assert all(text in teach.text for text in ("so much fuel", "(question changed)", "Was asked: Why do heavy"))
        assert "Answered: -5.34" in teach.press("left left").text

        async with server.visit("ann", server.code_of("ann")) as ann:
            await ann.sees(r"4/5[\s\S]*Which way[\s\S]*Right")
            await ann.sees("You: They have more to move", "Y")
        async with server.visit("obrien", server.code_of("obrien")) as latecomer:  # the class was moved to this step
            await latecomer.sees(r"4/5[\s\S]*Which way")
        assert row_of(folder, "ann") == row | {"at_step": "4"}
    with Server(folder, "--lesson", RELEASE / "lab.toml"):
        assert row_of(folder, "ann")["steps_done"] == "3"


@run_async
async def test_an_open_dashboard_reaches_the_class_of_another_lesson_or_says_that_it_does_not(folder):
    teach, choosing = (Driver(Dashboard(Store(folder))) for _ in range(2))
    assert "reached nobody" in teach.press("m Hello enter").text
    assert "reached nobody" in teach.press("g enter").text
    choosing.press("g")
    with Server(folder, "--lesson", "best-line") as server:
        async with server.visit("ann", server.code_of("ann")) as ann:
            await ann.sees("1/12")
            assert "nobody was moved" in choosing.press("down enter").text
            assert "The best line" in teach.press("m 'Eyes up' enter g Mazda enter").text
            await ann.sees(r"Instructor: Eyes up[\s\S]*3/12")
    shutil.rmtree(folder)
    with Server(folder, "cars") as server:
        async with server.visit("new") as visit:
            await visit.sees("SSE")
            assert "1 of 1 here" in teach.press("m Again enter 1").text
            await visit.sees("Instructor: Again")


def mount(monkeypatch, **kinds):
    mounts = [SimpleNamespace(mountpoint=path, fstype=kind) for kind, path in {"ext4": "/", **kinds}.items()]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: mounts)


def pragma(store, name):
    return store._run(f"PRAGMA {name}")[0][0]


def test_the_innermost_mount_decides_whether_a_folder_is_local(tmp_path, monkeypatch):
    mount(monkeypatch, nfs4=str(tmp_path / "home"), xfs=str(tmp_path / "home" / "scratch"))
    (tmp_path / "link").symlink_to(tmp_path / "home")
    kinds = [shared_file_system(tmp_path / name) for name in ("home/a", "home2", "home/scratch/a", "link/a")]
    assert kinds == ["nfs4", None, None, "nfs4"]


def test_a_local_class_uses_wal_and_full_syncs(tmp_path, monkeypatch):
    mount(monkeypatch)
    with closing(Store(tmp_path, create=True)) as store:
        assert [pragma(store, name) for name in ("journal_mode", "fullfsync", "checkpoint_fullfsync")] == ["wal", 1, 1]
        with store.transaction(durably=True):
            assert pragma(store, "synchronous") == 3


def test_a_class_on_a_network_file_system_leaves_wal_and_takes_many_writers(folder, monkeypatch):
    mount(monkeypatch, nfs=str(folder))

    def sit(number):
        with closing(Store(folder)) as store:
            student = store.enrol(f"seat{number}")
            for moves in range(5):
                store.save(Record(student.id, "other", "", None, moves, b""), durably=False)

    with closing(Store(folder, create=True)) as server, ThreadPoolExecutor(4) as pool:
        list(pool.map(sit, range(8)))
        assert [record.moves_seen for record in server.records("other")] == [4] * 8
        assert [path.name for path in folder.iterdir()] == ["class.sqlite"]
    mount(monkeypatch)  # a dashboard on the file server itself
    with closing(Store(folder)) as store:
        assert pragma(store, "journal_mode") == "delete"
