from linreg_core.lessons.outline import outline_of
from linreg_core.lessons.reading import outline_in_0_2, parse_lesson
from linreg_core.lessons.scoring import Score, lesson_score
from linreg_core.workspace.progress import Progress, Response
from tests.core.lessons.lab import CARS, RELEASE, SLOPE, sentence, text_of


def test_marks_and_times_weigh_each_step():
    poll = 'text = "Guess."\ngoal.poll = true\n'
    lesson = parse_lesson(
        text_of(poll, "points = 4\n" + SLOPE, "points = 2\n" + sentence("Why?"), SLOPE, head=CARS), ""
    )
    done = [Response(0).finished(1), Response(1).charged(0.25).finished(10), Response(2).finished(20)]
    progress = Progress(responses=(*done, Response(3, done=True)))  # the last from before times were kept
    assert lesson_score(lesson, progress) == Score(4, 7, 2)
    assert lesson_score(lesson, progress, {2: 0.5}) == Score(5, 7, 0)
    assert lesson_score(lesson, progress, {2: 0.5}, lambda time: float(time <= 9)) == Score(1, 7, 0)
    assert lesson_score(lesson, progress, {2: 1}, lambda time: 1 if time < 15 else 0.5) == Score(5, 7, 0)


def test_the_checksums_of_an_old_lesson_are_still_those_recorded():
    assert outline_of(parse_lesson((RELEASE / "best-line.toml").read_text(), "")) == outline_in_0_2("best-line")
