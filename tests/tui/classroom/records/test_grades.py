"""Week 1 has a number for 2 points, a choice for 1 and a sentence for 4. Late work loses 10% a day, for five days."""

from dataclasses import replace
from unittest.mock import Mock

from tests.tui.classroom.course import CHOICE, COURSE, SENTENCE, SLOPE, WEEK_1, Term, ticked
from tests.tui.classroom.records.test_roster import MOODLE
from tests.tui.classroom.support import printed_records
from tests.tui.support import Driver
from tui.classroom.dashboard.scene import Dashboard
from tui.classroom.records.catalogue import Catalogue
from tui.classroom.records.store import Store
from tui.classroom.records.students.enrolment import enrol_roster
from tui.classroom.records.students.roster import read_roster


def test_no_score_is_uploaded_before_it_is_known(term):
    assert "no score to upload yet" in term.upload()[1]
    term.seat("alee").press(f"enter {SLOPE} {CHOICE} {SENTENCE}")
    term.seat("alee2").press(f"enter {SLOPE}")
    assert "1 student with written answers to mark" in term.upload()[1]
    term.dashboard().press("w /")
    rows, notes = term.upload()
    assert rows == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Weight"],
        ["    Points Possible", "", "", "", "", "7"],
        ["Lee, Ann", "101", "0042", "alee", "Stats A", "5"],
        ["Lee, Ann", "102", "0043", "alee2", "Stats B", ""],
        ["Núñez, José", "103", "0044", "jnunez", "Stats A", ""],
    ]
    assert "Samples has no column: it is not open yet" in notes
    term.set_clock("01-18 00:00")
    assert term.scores() == {"alee": "5", "alee2": "2", "jnunez": ""}
    term.set_clock("01-23 00:00")
    assert term.scores() == {"alee": "5", "alee2": "2", "jnunez": "0"}


def test_moodle_gets_its_own_columns_and_a_dash_for_no_score(tmp_path, monkeypatch, write):
    term = Term(tmp_path, monkeypatch, has_roster=False)
    term.seat("guest")
    enrol_roster(term.store, read_roster(write(MOODLE, "moodle.csv")))
    term.seat("ann.lee").press(f"enter {SLOPE}")
    term.set_clock("01-18 00:00")
    rows, notes = term.upload("moodle")
    assert rows[0] == ["First name", "Last name", "ID number", "Email address", "Weight"]
    assert sorted(rows[1:]) == [
        ["Ann", "Lee", "", "lee@example.org", "-"],
        ["Ann", "Lee", "0042", "ann@example.org", "2"],
    ]
    assert "no ID from Moodle: guest." in notes
    assert "No student has an ID that Canvas knows" in term.upload("canvas")[1]


def test_only_late_steps_lose_points_and_an_extension_restores_them(term):
    term.seat("jnunez").press(f"enter {SLOPE}")
    term.set_clock("01-19 08:00")
    seat = term.seat("jnunez").press("up enter")
    assert "Steps done now earn 80%" in seat.text
    seat.press(f"{CHOICE} {SENTENCE}")
    teach = term.dashboard().press("l Weight enter w y")
    assert term.scores()["jnunez"] == "6"  # 2 + 0.8 × (1 + 4)
    assert "6/7 pts" in ticked(seat.press("escape")).text
    (row,) = [each for each in printed_records(term.store.folder, "--gradebook") if each["activity"]]
    wanted = {"id": "103", "points": "6", "late_penalty": "1", "step_2_answer": "2", "step_2_choice": "Downhill"}
    wanted |= {"step_1_time": "2027-01-12 10:00:00-05:00", "step_3_points": "3.2"}
    assert {name: row[name] for name in wanted} == wanted

    teach.press("e 2027-01-16 enter")
    assert "must be after" in teach.scene.dialog.error
    teach.press("escape e 2027-01-18 enter")
    assert term.scores()["jnunez"] == "6.5"
    term.path.write_text(f'{COURSE}[[extension]]\nstudent = "0044"\nlesson = "week1.toml"\ndue = 2027-01-19\n')
    term.serve()
    assert term.scores()["jnunez"] == "7"
    assert "as the course's file says" in teach.press("e backspace enter").text


def test_the_dashboard_reads_the_catalogue_again_only_after_a_change(term, monkeypatch):
    term.seat("alee").press(f"enter {SLOPE} {CHOICE} {SENTENCE}")
    teach = Driver(Dashboard(Store(term.store.folder)))
    monkeypatch.setattr(Catalogue, "read", read := Mock(wraps=Catalogue.read))
    assert "This lesson is marked" in teach.press("down w y").text
    assert read.call_count == 0
    term.path.write_text(COURSE.replace('"week1.toml"', '"week1.toml"\ntitle = "Renamed"'))
    term.serve()
    assert "Renamed" in teach.press("1").text
    assert read.call_count == 1
    teach.scene.store.close()


def test_a_mark_follows_its_step_and_no_seat_undoes_it(term):
    seat = term.seat("alee").press(f"enter {SLOPE} {CHOICE} {SENTENCE}")
    term.dashboard().press("w y")
    assert "7/7" in seat.press("right p T").text
    head, *steps = WEEK_1.split("[[step]]")
    (term.path.parent / "week1.toml").write_text("[[step]]".join([head, *reversed(steps)]))
    term.serve()
    assert term.scores()["alee"] == "7"
    assert "1 to mark" in term.dashboard().press("2 u").text


def test_merging_keeps_the_work_marks_and_extensions_of_both(tmp_path, monkeypatch):
    term = Term(tmp_path, monkeypatch, has_roster=False)
    term.seat("Jose").press(f"enter enter 5 enter {SLOPE} {CHOICE} {SENTENCE}")
    term.set_clock("01-18 10:00")
    term.seat("Jose").press("enter 2 enter enter enter 20 enter")
    term.seat("José").press(f"up enter {SLOPE} 1 enter")
    teach = term.dashboard().press("l Weight enter w y 6 e 2027-01-20 enter")
    term.store.update(term.store.student_with_login("José").id, is_present=True)
    assert "is in a seat" in teach.press("M enter y").scene.dialog.error
    term.store.mark_all_absent()
    teach.press("y")
    first, second = printed_records(term.store.folder, "--gradebook")
    assert [(row["name"], row["points"]) for row in (first, second)] == [("José", "7"), ("José", "1")]
    assert (first["step_1_attempts"], first["step_2_attempts"]) == ("5 | -5.344 | -5.344", "Downhill | Uphill")
    teach.press("N 'José Núñez' enter")
    for login in ("jose", "josé"):
        assert all(text in term.seat(login).text for text in ("José Núñez", "7/7", "Wed 20 Jan"))


def test_two_students_of_a_roster_are_not_merged_or_given_one_name(term):
    teach = term.dashboard()
    assert "two people" in teach.press("M enter y").scene.dialog.error
    assert "Another student" in teach.press("escape N jnunez enter").scene.dialog.error


def test_a_damaged_record_is_no_zero_and_hides_no_other(term):
    for login in ("alee", "jnunez"):
        term.seat(login).press(f"enter {SLOPE}")
    student = term.store.student_with_login("alee")
    term.store.save(replace(term.store.record(student.id, "week1"), saved=b"{"), durably=False)
    term.set_clock("01-23 00:00")
    assert term.scores() == {"alee": "", "alee2": "0", "jnunez": "2"}
    assert "cannot be read" in term.dashboard().press("l Weight enter 6").text
    assert "neighbour" in term.seat("alee").press("enter").text
