import pytest

from linreg_core.errors import LinregError
from linreg_core.language.formula import Formula
from linreg_core.language.update import updated
from tests.support import dataset_of


def update(before, text):
    dataset = dataset_of("mtcars")
    return updated(text, Formula.parse(before, dataset), dataset)


@pytest.mark.parametrize(
    ("before", "text", "after"),
    [
        ("mpg ~ wt * hp", ". ~ . - wt:hp", "mpg ~ wt + hp"),
        ("mpg ~ wt", "~ . + hp", "mpg ~ wt + hp"),
        ("mpg ~ wt", ". ~ . - wt", "mpg ~ 1"),
        ("mpg ~ wt + hp", "log(.) ~ .^2", "log(mpg) ~ wt + hp + wt:hp"),
        ("mpg ~ wt - 1", ". ~ . + hp", "mpg ~ wt + hp - 1"),
        ("mpg ~ wt - 1", ". ~ . + 1", "mpg ~ wt"),
        ("mpg ~ wt", "hp ~ . - am", "hp ~ . - am"),  # not an update: every other column
    ],
)
def test_updates(before, text, after):
    assert update(before, text) == after


def test_a_misspelt_name_is_an_error():
    with pytest.raises(LinregError, match="no column “weight”"):
        update("mpg ~ wt", ". ~ . - weight")
