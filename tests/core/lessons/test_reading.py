from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_core.errors import LinregError
from linreg_core.lessons.reading import bundled, parse_lesson

LINES = [line for line in bundled()["best-line"].read_text().splitlines() if line]
VALUES = ["1", "-1", "nan", "1e999", "true", '"x"', "[]", "[1]", "{}", "[{}]", "{a=1}", "1979-05-27", "9" * 30]


@settings(max_examples=150)
@given(st.integers(0, len(LINES) - 1), st.sampled_from(VALUES), st.booleans())
def test_a_damaged_lesson_reads_or_gives_our_own_error(at, value, deletes):
    changed = [] if deletes else [f"{LINES[at].rpartition('=')[0]}= {value}"]
    try:
        assert parse_lesson("\n".join(LINES[:at] + changed + LINES[at + 1 :]), "lab").step
    except LinregError as error:
        assert error.message.startswith("lab ")
