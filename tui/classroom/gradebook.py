"""The class's records as CSV. Names and answers stay text in a spreadsheet."""

from collections.abc import Iterator
from pathlib import Path

from linreg_core.errors import LinregError
from linreg_core.reports.rows import csv_line
from linreg_core.storage import write_atomically
from linreg_core.workspace import saved
from tui.classroom.activity import lesson_of
from tui.classroom.store import Activity, Store


def gradebook(store: Store) -> Iterator[str]:
    """A row for each student in each activity, and one for a student who has done nothing."""
    records = store.records()
    activities = [store.get(f"activity {name}", Activity) for name in {record.activity for record in records}]
    lessons = {each.name: file.lesson for each in activities if each and (file := lesson_of(each))}
    most = max((len(lesson.step) for lesson in lessons.values()), default=0)
    header = ["name", "activity", "steps_done", "steps", "at_step", "best_sse", "best_sse_model", "snapped"]
    header += [f"step_{number}_{what}" for number in range(1, most + 1) for what in ("done", "tries", "hint", "answer")]
    yield csv_line(header)
    for student in store.students():
        rows: list[list[object]] = []
        for record in store.records(student=student.id):
            workspace, lesson = (saved.decode(record.saved, student.name).workspace, lessons.get(record.activity))
            responses = [workspace.progress.on(at) for at in range(len(lesson.step))] if lesson else []
            steps = (
                [sum(r.done for r in responses), len(responses), workspace.progress.step + 1] if lesson else [None] * 3
            )
            answers = [cell for r in responses for cell in (int(r.done), r.tries, int(r.hinted), r.text)]
            best = next(([each.sse, each.model] for each in reversed(workspace.progress.bests)), [None, None])
            rows.append([student.name, record.activity, *steps, *best, int(workspace.progress.has_snapped), *answers])
        for row in rows or [[student.name]]:
            yield csv_line(row + [None] * (len(header) - len(row)))


def code_list(store: Store) -> Iterator[str]:
    yield csv_line(["name", "code"])
    yield from (csv_line([student.name, student.code]) for student in store.students())


def write_gradebook(store: Store, path: Path) -> None:
    if path.suffix.lower() != ".csv":
        raise LinregError("The gradebook's name must end in .csv.")
    # The mark makes Excel read names as UTF-8.
    write_atomically(path, ["".join(gradebook(store)).encode("utf-8-sig")], mode=0o600)
