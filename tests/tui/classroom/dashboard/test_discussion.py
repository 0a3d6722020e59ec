import re

from tests.tui.classroom.course import CHOICE, SENTENCE, SLOPE

NAMES = re.compile("Lee|alee|Núñez")


def test_last_answers_and_the_right_one_are_hidden_until_revealed(term):
    term.seat("alee").press(f"enter enter 5.3 enter {SLOPE} 1 enter {CHOICE} {SENTENCE}")
    term.seat("alee2").press(f"enter enter 5.3 enter {SLOPE} 1 enter {CHOICE} enter 'It is just so.' enter")
    term.seat("jnunez").press("enter enter 1e30 enter")
    teach = term.dashboard().press("3 r 5")
    assert all(text in teach.text for text in ("on these 32 cars", "3 of 3 have answered", "First  5.3 ×2"))
    assert not re.search("★|✓|right|Last|5.34", teach.text)
    teach.press("r")
    assert all(text in teach.text for text in ("The answer is −5.344", "0 right at first, 2 in the end"))
    assert (teach.text.count("★"), "e29" in teach.text) == (3, False)
    assert not NAMES.search(teach.text)

    assert re.search(r"• Downhill +0 +│[\s\S]*• Uphill +2 █", teach.press("right").text)
    assert not re.search("✓|last", teach.text)
    assert re.search(r"✓ Downhill +0 +2 █[\s\S]*• Level +0 +0 [\s\S]*• Uphill +2 █+ +0", teach.press("r").text)

    assert "Heavy cars" not in teach.press("right").text
    assert "◆ Heavy cars have more to move." in teach.press("2 d 5").text
    assert not re.search(f"just so|{NAMES.pattern}", teach.text)


def test_a_poll_and_answers_from_each_students_own_sample(term):
    term.set_clock("01-18 10:00")
    term.seat("alee").press("enter 2 enter enter enter 20 enter")
    term.seat("jnunez").press("enter 2 enter enter enter 32 enter")
    teach = term.dashboard().press("5 r")
    assert re.search(r"Poll[\s\S]*• Yes +0 [\s\S]*• No +2 █", teach.text)
    teach.press("right")
    assert all(text in teach.text for text in ("is your slope […]?", "their own sample"))
    assert "The right ones run from 20 to 20" in teach.press("r").text


def test_answers_that_differ_only_by_rounding_share_a_bar(term):
    term.seat("alee").press("enter enter 0.3 enter")
    term.seat("jnunez").press("enter enter 0.1+0.2 enter")
    assert "First  0.3 ×2" in term.dashboard().press("5").text
