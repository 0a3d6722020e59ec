import numpy as np

from linreg_core.support.span import BLOCK_ROWS, Span

COUNT = 2 * BLOCK_ROWS + 5


def test_every_block_counts():
    values = np.roll(np.arange(float(COUNT)), BLOCK_ROWS + 1)
    assert Span.of(values) == (COUNT * (COUNT - 1) / 2, 0, COUNT - 1)


def test_a_missing_value_in_the_last_block_shows():
    assert np.isnan(Span.of(np.append(np.ones(COUNT), np.nan))).all()
