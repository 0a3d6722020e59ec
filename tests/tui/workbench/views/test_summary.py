from tests.tui.support import Driver


def test_the_summary_says_what_the_slope_means():
    text = " ".join(Driver.open(size=(140, 45)).press("4").text.replace("│", "").split())
    assert "mpg is on average 5.344 miles/gallon lower" in text
    assert "from −6.486 to −4.203 (95% confidence)" in text


def test_colouring_by_a_group_shows_each_groups_slope():
    text = Driver.open("penguins", "bill_depth_mm ~ bill_length_mm").press("C species enter 4").text
    assert all(part in text for part in ("by species", "0.1788", "(all rows)", "-0.085"))  # as in R
