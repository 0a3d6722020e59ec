from tests.tui.support import Driver


def test_the_summary_says_what_the_slope_means():
    text = " ".join(Driver.open(size=(140, 45)).press("4").text.replace("│", "").split())
    assert "mpg is on average 5.344 miles/gallon lower" in text
    assert "from −6.486 to −4.203 (95% confidence)" in text
