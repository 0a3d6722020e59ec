import csv
from contextlib import closing

import openpyxl
import pytest

from linreg_core.errors import LinregError
from tests.tui.classroom.course import CANVAS
from tui.classroom.records.catalogue import offer
from tui.classroom.records.rows import Activity
from tui.classroom.records.store import Store
from tui.classroom.records.students.enrolment import enrol_roster, find_student, rename
from tui.classroom.records.students.merging import merge
from tui.classroom.records.students.roster import read_roster
from tui.classroom.records.students.summary_rows import is_summary

MOODLE = """"First name",Surname,"ID number",Institution,Department,"Email address","Course total (Real)"
Ann,Lee,0042,,,ann@example.org,-
Ann,Lee,,,,lee@example.org,7.00
"""
PARTICIPANTS = '\ufeff"First name","Last name","Email address",Groups\nAnna,Lee,lee@example.org,"A, B"\n'


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "class", create=True)) as opened:
        yield opened


@pytest.mark.parametrize(("delimiter", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")])
def test_a_canvas_export_has_only_its_students(tmp_path, delimiter, encoding):
    with (tmp_path / "roster.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(csv.reader(CANVAS.splitlines()))
    listed = [(each.name, each.ids["SIS User ID"]) for each in read_roster(tmp_path / "roster.csv")]
    assert listed == [("Lee, Ann", "0042"), ("Lee, Ann", "0043"), ("Núñez, José", "0044")]


def test_canvas_with_names_in_two_columns(write):
    text = "LastName,FirstName,ID,SIS Login ID,Section\n    Points Possible,,,,\nLee,Ann,7,al,A\nStudent,Test,9,x,A\n"
    assert [each.name for each in read_roster(write(text, "roster.csv"))] == ["Lee, Ann"]


def test_a_moodle_export_as_text_or_as_a_spreadsheet(write, tmp_path):
    book = openpyxl.Workbook()
    for row in csv.reader(MOODLE.splitlines()):
        book.active.append(row)
    book.save(tmp_path / "grades.xlsx")
    for path in (write(MOODLE, "grades.csv"), tmp_path / "grades.xlsx"):
        listed = [(each.name, each.ids.get("ID number")) for each in read_roster(path)]
        assert listed == [("Ann Lee", "0042"), ("Ann Lee", None)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ann\nAnn\n", "has ann twice"),
        (CANVAS.replace(",102,", ",101,"), "has ID 101 twice"),
        (CANVAS.replace("0042", "1.23457E+11"), "has rounded an ID"),
        (CANVAS.replace('"Lee, Ann",101', "Lee, Ann,101"), "more cells"),
        ("Vorname,Nachname,E-Mail-Adresse\nAnn,Lee,a@example.org\n", "headings that linreg does not know"),
        (f"{MOODLE}Bo,Chen,,,,,7.00\n", "“Bo Chen” has no ID"),
        (CANVAS.replace("103,0044,jnunez", ",,"), "“Núñez, José” has no ID"),
        (f"{MOODLE}Total,,,,,,7.00\n", "“Total” looks like a summary"),
        (f"{MOODLE}Class,Average,21,,,,7.00\n", "“Class Average” looks like a summary"),
        (CANVAS.replace("Possible,,", "Possible,0,"), "“Points Possible” looks like a summary"),
        ("Name,ID\nAnn,1\nBo,2\nTOTAL:,3\n", "“TOTAL:” looks like a summary"),
        ("Ann\nBo\nMean\n", "“Mean” looks like a summary"),
        ("", "from 1 to 2,000 names"),
    ],
)
def test_a_roster_that_cannot_be_trusted_is_refused(write, text, message):
    with pytest.raises(LinregError, match=message):
        read_roster(write(text, "roster.csv"))


def test_a_name_that_is_also_a_statistic_is_a_student():
    names = "Max; Min; Suma; Wing Sum; Sum, Min; Russell Means; Jo Total; Max B; Max (TA); Dev; Sem; N; Group 2; total1"
    assert not any(map(is_summary, names.split("; ")))
    labels = "Grand Total; Section A total; Average (n = 25); Avg.; Std. Dev.; Median; Max Points; Gesamt; 合计; Sum"
    assert all(map(is_summary, labels.split("; ")))


def test_a_newer_roster_updates_by_id(store, write):
    enrol_roster(store, read_roster(write(CANVAS, "old.csv")))
    rename(store, store.student_with_login("jnunez"), "Pepe Núñez")
    before = {each.login: (each.id, each.code) for each in store.students()}
    newer = CANVAS.replace('"Lee, Ann",101,0042,alee,', '"Park, Ann",101,0042,apark,').replace("102,0043", "104,0045")
    dropped = enrol_roster(store, read_roster(write(newer, "new.csv")))
    assert {each.login: each.name for each in store.students()} == {
        "alee": "Park, Ann",
        "alee2": "Lee, Ann",
        "alee22": "Lee, Ann",
        "jnunez": "Pepe Núñez",
    }
    assert before.items() < {each.login: (each.id, each.code) for each in store.students()}.items()
    assert [each.ids["ID"] for each in dropped] == ["102"]
    assert store.student_with_login("Lee, Ann") is None
    with pytest.raises(LinregError, match="alee2 or alee22"):
        find_student(store.students(), "Lee, Ann")


def test_moodles_two_exports_name_the_same_students(store, write):
    for text in (MOODLE, PARTICIPANTS):
        enrol_roster(store, read_roster(write(text, "roster.csv")))
    assert [(each.name, each.ids["Email address"]) for each in store.students()] == [
        ("Ann Lee", "ann@example.org"),
        ("Anna Lee", "lee@example.org"),
    ]


def test_someone_who_joined_under_their_login_is_recognised(store, write):
    early = store.enrol("jnunez")
    enrol_roster(store, read_roster(write(CANVAS, "roster.csv")))
    assert (len(store.students()), store.student(early.id).name) == (3, "Núñez, José")


def test_a_merge_outlasts_the_next_roster(store, write):
    roster = read_roster(write("Jose\nJosé\n", "roster.txt"))
    enrol_roster(store, roster)
    offer(store, [Activity("lab")], None)
    gone, kept = store.students()
    merge(store, gone.id, kept.id)
    assert enrol_roster(store, roster) == []
    assert [each.name for each in store.students()] == ["José"]


def test_work_is_not_given_to_one_of_two_namesakes_by_chance(store, write):
    store.enrol("Lee, Ann")
    with pytest.raises(LinregError, match="which student on record is Lee, Ann"):
        enrol_roster(store, read_roster(write(CANVAS, "roster.csv")))
    assert len(store.students()) == 1
