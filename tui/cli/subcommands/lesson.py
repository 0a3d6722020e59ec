"""`linreg lesson`."""

import json
from argparse import Namespace

from linreg_core.lessons.reading import read_bundled, read_lesson
from linreg_core.lessons.records import Records
from linreg_core.reports.table import aligned
from linreg_core.support.text import clean, plural


def run(arguments: Namespace) -> int | None:
    if arguments.action == "run":
        from tui.cli.subcommands import app

        return app.run(arguments)
    if arguments.action == "check":
        from tui.workbench.lesson_check import check_lesson

        file = read_lesson(arguments.lesson)
        for number, (step, keys) in enumerate(zip(file.lesson.step, check_lesson(file), strict=True), start=1):
            print(f"step {number}: {step.kind.replace('_', ' ')}, {plural(len(keys), 'key')}")
        print(f"{clean(file.lesson.title)}: no mistakes, and every step can be finished.")
        return None
    files, records = read_bundled(), Records.of_user()
    rows = [
        {"name": file.name, **{field: getattr(file.lesson, field) for field in ("title", "about", "minutes")}}
        | {"steps": len(file.lesson.step)}
        for file in files
    ]
    table = [
        (
            file.name,
            f"{file.lesson.minutes} min",
            f"{file.lesson.title}: {file.lesson.about.lower()}",
            records.describe(file),
        )
        for file in files
    ]
    print(json.dumps(rows, indent=2) if arguments.json else "\n".join(aligned(table, left=(0, 2), gap=2)))
    return None
