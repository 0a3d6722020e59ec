"""The class's records as CSV. Names and answers stay text in a spreadsheet."""

from collections.abc import Iterator, Sequence
from datetime import tzinfo
from itertools import chain, zip_longest

from linreg_core.errors import LinregError
from linreg_core.lessons.revision import answer_text
from linreg_core.lessons.scoring import points_text
from linreg_core.reports.rows import csv_line
from linreg_core.workspace.progress import Response
from tui.classroom.records.catalogue import Catalogue
from tui.classroom.records.course.schedule import iso_time
from tui.classroom.records.grades.submission import Submission
from tui.classroom.records.rows import Student
from tui.classroom.records.store import Store
from tui.classroom.records.students.roster import KEYS

_SUMMARY = ("name", "activity", "steps_done", "steps", "at_step", "best_sse", "best_sse_model", "snapped")
_RESPONSE = ("done", "tries", "hint", "answer")
_CHANGED = ("step", "question", *_RESPONSE)
_GRADE = ("login", "id", "points", "points_possible", "unmarked", "late_penalty", "due")
_DETAIL = ("choice", "points", "time", "attempts")
Cells = list[object]


def gradebook(store: Store) -> Iterator[str]:
    """A row for each student in each activity, and one for a student who has done nothing."""
    catalogue = Catalogue.read(store)
    rows: list[tuple[Cells, ...]] = []
    for student in store.students():
        records = [record for name in sorted(catalogue.activities) if (record := store.record(student.id, name))]
        for record in records:
            work = Submission(catalogue.activities[record.activity], record, catalogue.terms(student, record.activity))
            if work.is_damaged:
                raise LinregError(f"The record of {student.name} on {record.activity} cannot be read.")
            summary = [student.name, record.activity, *_summary(work)]
            grade = [*_who(student), *_grade(work, catalogue.zone)]
            rows.append((summary, _steps(work), _changed(work), grade, _details(work, catalogue.zone)))
        if not records:
            rows.append(([student.name], [], [], _who(student), []))
    widths = [max((len(row[part]) for row in rows), default=0) for part in range(5)]
    header = (
        _SUMMARY,
        _numbered("step", _RESPONSE, widths[1]),
        _numbered("changed", _CHANGED, widths[2]),
        _GRADE,
        _numbered("step", _DETAIL, widths[4]),
    )
    yield csv_line(chain(*header))
    for row in rows:
        yield csv_line(cell for names, part in zip(header, row, strict=True) for _, cell in zip_longest(names, part))


def _numbered(prefix: str, fields: Sequence[str], cells: int) -> list[str]:
    return [f"{prefix}_{at + 1}_{field}" for at in range(cells // len(fields)) for field in fields]


def _who(student: Student) -> Cells:
    return [student.logs_in_as, next((student.ids[key] for key in KEYS if key in student.ids), "")]


def _summary(work: Submission) -> Cells:
    progress = work.progress
    steps: Cells = [progress.steps_done, len(progress.outline), progress.step + 1] if progress.outline else [None] * 3
    best: Cells = [progress.bests[-1].sse, progress.bests[-1].model] if progress.bests else [None] * 2
    return [*steps, *best, int(progress.has_snapped)]


def _grade(work: Submission, zone: tzinfo | None) -> Cells:
    if not work.scores:
        return []
    earned, possible, penalty = map(points_text, (work.score.earned, work.score.possible, work.late_penalty))
    return [earned, possible, len(work.unmarked), penalty, iso_time(work.terms.due, zone)]


def _effort(response: Response) -> Cells:
    return [int(response.done), response.tries, int(response.hinted)]


def _steps(work: Submission) -> Cells:
    responses = map(work.progress.on, range(len(work.progress.outline)))
    return [cell for response in responses for cell in (*_effort(response), response.text)]


def _details(work: Submission, zone: tzinfo | None) -> Cells:
    cells: Cells = []
    for step, (prompt, score) in enumerate(zip(work.progress.outline, work.scores, strict=False)):
        response = work.progress.on(step)
        cells += [
            answer_text(prompt, response) if prompt.choices else "",
            points_text(score.earned) if score.possible and not score.awaiting else "",
            iso_time(response.done_at, zone),
            " | ".join(answer_text(prompt, each) for each in response.known_attempts(prompt.kind)),
        ]
    return cells


def _changed(work: Submission) -> Cells:
    cells: Cells = []
    for each in work.changed_answers:
        step = "removed" if each.position is None else each.position + 1
        cells += [step, each.question, *_effort(each.response), each.answer]
    return cells


def code_list(store: Store) -> Iterator[str]:
    yield csv_line(["name", "code", "login"])
    yield from (csv_line([each.name, each.code, each.logs_in_as]) for each in store.students())
