"""The range of a histogram of the class's values."""

LEAST_SHARE = 1e-9  # of the values' size
LEAST_WIDTH = 1e-200


def widened(low: float, high: float) -> tuple[float, float]:
    """Values that differ only by rounding, as 0.3 and 0.1 + 0.2 do, leave no room for the edges of bars."""
    least = max(LEAST_SHARE * abs(low), LEAST_WIDTH)
    return (low, high) if high - low >= least else (low - least, high + least)
