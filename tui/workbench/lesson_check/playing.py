"""Proves that a lesson can be finished, by pressing keys on a workbench as a learner would."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from msgspec import structs

from linreg_core.data.ambiguity import Ambiguity
from linreg_core.data.options import ReadOptions
from linreg_core.errors import LinregError
from linreg_core.lessons.format import Step
from linreg_core.lessons.lesson_run import LessonRun
from linreg_core.lessons.mistakes import LessonMistakes, Mistake
from linreg_core.lessons.reading import LessonFile, find_lesson, read_lesson
from linreg_core.lessons.values.calls import index_of
from linreg_core.workspace.analysis import AnalysisCache
from linreg_core.workspace.progress import Progress
from tui.drawing.palette import Ink
from tui.framework.key_script import press_words, split_keys
from tui.framework.scene import SMALLEST
from tui.workbench.commands.lessons import go_to
from tui.workbench.lesson_check.advice import check_length, on_answers, on_lesson, on_step
from tui.workbench.lesson_check.keys import moves
from tui.workbench.scene import Workbench
from tui.workbench.state.host import Host

MAX_MOVES = 2000
LEARNERS = 8  # who are tried, where each has their own sample


@dataclass
class Play:
    """One learner's way through a lesson."""

    keys: list[list[str]] = field(default_factory=list)  # that finish each step
    mistakes: list[Mistake] = field(default_factory=list)
    advice: list[Mistake] = field(default_factory=list)
    progress: Progress = field(default_factory=Progress)


def check_file(name_or_path: str) -> tuple[LessonFile, Play]:
    """Raises LessonMistakes with those in the file's fields, and those that playing the rest of it finds."""
    try:
        file = read_lesson(name_or_path)
    except LessonMistakes as error:
        if error.rest is None:
            raise
        file = LessonFile(*find_lesson(name_or_path), error.rest)
        raise LessonMistakes(file.name, [*error.mistakes, *_play_all(file, False).mistakes]) from None
    return file, check_lesson(file, with_advice=True)


def check_lesson(file: LessonFile, with_advice: bool = False) -> Play:
    if (play := _play_all(file, with_advice)).mistakes:
        raise LessonMistakes(file.name, play.mistakes)
    return play


def _play_all(file: LessonFile, with_advice: bool) -> Play:
    plays = [
        _play(LessonRun(file, seed + 1), with_advice) for seed in range(LEARNERS if file.lesson.is_personal else 1)
    ]

    def gathered(found: list[list[Mistake]], least: float) -> list[Mistake]:
        """Once for each place, if at least so many learners met it."""
        places = [{each[:2]: each for each in own} for own in found]
        merged = []
        for place in dict.fromkeys(place for own in places for place in own):
            met = [own[place] for own in places if place in own]
            share = "" if len(met) == len(plays) else f" (For {len(met)} of the {len(plays)} learners tried.)"
            merged += [met[0]._replace(problem=met[0].problem + share)] if len(met) >= least else []
        return merged

    notes = [*gathered([play.advice for play in plays], len(plays) / 4 + 0.5), *on_lesson(file.lesson)]
    notes += on_answers(file.lesson, [play.progress for play in plays])
    return Play(plays[0].keys, gathered([play.mistakes for play in plays], 1), sorted(notes))


def _in_lesson_terms(error: LinregError) -> str:
    """The error's text, naming the lesson's fields in place of command-line options."""
    if not isinstance(error, Ambiguity):
        return str(error)
    choices = [
        f"{each.option} = {json.dumps(getattr(each.added_to(ReadOptions()), each.option))} ({each.meaning})"
        for each in error.readings
    ]
    return f"{error.message} Under [data], add {'; or '.join(choices)}."


def _play(lesson_run: LessonRun, with_advice: bool) -> Play:
    play, setup_problems = Play(), set[str]()
    try:
        plain = replace(lesson_run.file, written=structs.replace(lesson_run.file.lesson, step=[Step(text="-")]))
        workbench = Workbench(
            LessonRun(plain, lesson_run.seed).begin(AnalysisCache()), Host(has_files=False), lesson_run
        )
    except LinregError as error:
        return Play(mistakes=[Mistake(0, "data", _in_lesson_terms(error))])
    for position, step in enumerate(lesson_run.steps):
        try:
            go_to(workbench, position)
        except LinregError as error:
            # A mistake in a step's setup would otherwise be reported again at every later step.
            if (problem := _in_lesson_terms(error)) not in setup_problems:
                play.mistakes.append(Mistake(position + 1, "setup", problem))
            setup_problems.add(problem)
            continue
        if with_advice:
            found = on_step(workbench, step, lesson_run.values(workbench.session))
            play.advice += [Mistake(position + 1, *each) for each in found]
        for name, check in _checks(workbench, lesson_run, step, play):
            try:
                check()
            except LinregError as error:
                play.mistakes.append(Mistake(position + 1, name, _in_lesson_terms(error)))
    return replace(play, progress=workbench.session.progress)


def _checks(
    workbench: Workbench, lesson_run: LessonRun, step: Step, play: Play
) -> Iterator[tuple[str, Callable[[], object]]]:
    """By field, in the order that they must run. Playing the right answer never touches most fields."""
    values = replace(lesson_run.values(workbench.session), is_strict=True)
    for row in step.setup.aside or ():
        if isinstance(row, int):
            yield "setup", partial(index_of, row, workbench.fit.frame.total, "row")
    for name, text in step.texts().items():
        if name != "after":
            yield name, partial(values.text, text)
    for number, slip in enumerate(step.slip, start=1):
        yield f"slip {number}, number", partial(values.number, slip.number or "0")
    yield "", partial(check_length, step, lesson_run.values(workbench.session))
    yield "solution" if step.solution else f"goal.{step.kind}", lambda: play.keys.append(_finish(workbench, lesson_run))
    if lesson_run.response(workbench.session.progress).done or "answer(" not in step.after:
        yield "after", partial(replace(lesson_run.values(workbench.session), is_strict=True).text, step.after)


def _finish(workbench: Workbench, lesson_run: LessonRun) -> list[str]:
    pressed: list[str] = []
    step = lesson_run.step(workbench.session.progress)
    workbench.message = None
    workbench.settle()
    for count, words in enumerate([split_keys(step.solution)] if step.solution else moves(workbench, lesson_run, step)):
        if count > MAX_MOVES or (lesson_run.response(workbench.session.progress).done and step.kind != "read"):
            break
        for word in words:
            press_words(workbench, [word])
            if workbench.dialog and workbench.dialog.error:
                raise LinregError(workbench.dialog.error.partition("\n")[0])
            if workbench.message and workbench.message[1] == Ink.BAD:
                raise LinregError(f"The key {word} is refused: {workbench.message[0]}")
        pressed += words
    workbench.render(SMALLEST)
    response = lesson_run.response(workbench.session.progress)
    if response.worked or not (response.done or step.kind == "read"):
        raise LinregError(
            "The goal was not met.", "" if step.solution else "If keys can meet it, give them as solution."
        )
    return pressed
