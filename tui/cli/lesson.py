"""`linreg lesson`."""

import json
from argparse import Namespace

from linreg_core.lessons.reading import bundled, read_lesson
from linreg_core.reports.table import aligned
from linreg_core.text import clean, plural


def run(arguments: Namespace) -> int | None:
    if arguments.action == "run":
        from tui.cli import app

        return app.run(arguments)
    if arguments.action == "check":
        from tui.lesson_check import check_lesson

        file = read_lesson(arguments.lesson)
        for number, (step, keys) in enumerate(zip(file.lesson.step, check_lesson(file), strict=True), start=1):
            print(f"step {number}: {step.kind.replace('_', ' ')}, {plural(len(keys), 'key')}")
        print(f"{clean(file.lesson.title)}: no mistakes, and every step can be finished.")
        return None
    lessons = {name: read_lesson(str(path)).lesson for name, path in bundled().items()}
    rows = [
        {"name": name, "title": each.title, "about": each.about, "minutes": each.minutes, "steps": len(each.step)}
        for name, each in lessons.items()
    ]
    table = [(name, f"{each.minutes} min", f"{each.title}: {each.about.lower()}") for name, each in lessons.items()]
    print(json.dumps(rows, indent=2) if arguments.json else "\n".join(aligned(table, left=(0, 2), gap=2)))
    return None
