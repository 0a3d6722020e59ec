"""A learner's report to hand in: one HTML page that needs no other file."""

import time
from collections.abc import Iterator
from datetime import datetime
from html import escape

from linreg_core.errors import LinregError
from linreg_core.lessons import scoring
from linreg_core.lessons.card import in_points
from linreg_core.lessons.lesson_run import LessonRun
from linreg_core.lessons.revision import changed_answers
from linreg_core.lessons.values.step_values import StepValues
from linreg_core.support.text import clean, plural
from linreg_core.workspace.progress import Response
from linreg_core.workspace.session import Session

SUFFIX = ".html"
MAX_NAME = 100
_VERDICTS = {True: "✓ right", False: "✗ wrong", None: ""}
_HEAD = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 16px/1.45 system-ui, sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em }
p, td { overflow-wrap: anywhere }
h2 { font-size: 1em; border-top: 1px solid #bbb; margin: 1.4em 0 0; padding-top: .7em }
p { margin: .4em 0 } small, time { color: #555 } td { padding: .1em 1em .1em 0; vertical-align: top }
td:first-child, td:nth-child(2) { white-space: nowrap }
</style>"""


def checked_name(typed: str) -> str:
    if not 0 < len(name := clean(typed)) <= MAX_NAME:
        raise LinregError(f"A report needs your name, in up to {MAX_NAME} characters.")
    return name


def report(lesson_run: LessonRun, session: Session, name: str) -> bytes:
    lesson, progress = lesson_run.file.lesson, session.progress
    scores = scoring.step_scores(lesson, progress)
    total = scoring.total(scores)
    facts = [f"Score: {scoring.points_text(total.earned)} of {in_points(total.possible)}."]
    facts += [f"Written answers worth {in_points(total.awaiting)} await a mark."] if total.awaiting else []
    facts.append(f"{progress.steps_done} of {plural(len(scores), 'step')} done.")
    facts += [f"The lesson was begun again {plural(progress.restarts, 'time')}."] if progress.restarts else []
    parts = [_HEAD, _tag("title", f"{lesson.title}: {name}"), _tag("h1", lesson.title), _tag("p", f"Name: {name}")]
    parts += [_tag("p", " ".join(facts)), f"<p><small>Written {_time(time.time())}</small></p>"]
    for at, score in enumerate(scores):
        response = progress.on(at)
        parts.append(_tag("h2", f"Step {at + 1}: {_standing(response, score)}"))
        if at <= progress.step or response != Response(at):  # a later question may give an answer away
            parts += _step(lesson_run.values_at(at, session), response)
    if changed := changed_answers(progress):
        parts.append(_tag("h2", "Answers to steps that have since been edited"))
        for each in changed:
            parts += [_tag("p", each.question), _table([(each.response.done_at, "", each.summary)])]
    return "\n".join([*parts, "</html>\n"]).encode()


def _standing(response: Response, score: scoring.Score) -> str:
    if score.awaiting:
        return f"awaits a mark, for up to {in_points(score.awaiting)}"
    state = "done" if response.done else "not done"
    return f"{state}, {scoring.points_text(score.earned)} of {in_points(score.possible)}" if score.possible else state


def _step(values: StepValues, response: Response) -> Iterator[str]:
    step = values.lesson.step[values.position]
    yield _tag("p", values.text(step.text))
    rows = []
    for each in response.known_attempts(step.kind):
        verdict = _VERDICTS[each.is_right] if each.time else f"try {response.tries}"
        rows.append((each.time or None, verdict, values.answer_text(each.text)))
    if response.worked or (response.done and not rows):
        rows.append((response.done_at, "", "The worked answer was shown." if response.worked else "Done."))
    if rows:
        yield _table(rows)
    if hints := max(response.hints, int(response.hinted)):
        yield _tag("small", f"{plural(hints, 'hint')} taken.")


def _table(rows: list[tuple[float | None, str, str]]) -> str:
    cells = (f"<tr><td>{_time(when)}</td>{_tag('td', verdict)}{_tag('td', text)}</tr>" for when, verdict, text in rows)
    return f"<table>{''.join(cells)}</table>"


def _time(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return _tag("time", datetime.fromtimestamp(seconds).astimezone().strftime("%Y-%m-%d %H:%M:%S %Z"))


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(clean(text))}</{name}>"
