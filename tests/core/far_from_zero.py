"""Tables whose variables are far from zero, and their exact design matrices."""

import random
from fractions import Fraction

import pytest

from tests.support import table_text

SCALES = {  # where x starts, and its step
    "near zero": (0, 1),
    "years": (1990, 1),
    "months": (1990, 1 / 12),
    "hours, in days": (20577, 1 / 24),
    "seconds, in days": (20577, 1 / 86400),
    "seconds": (1_700_000_000, 1),
    "tenths of a second": (1_700_000_000, 0.1),
    "milliseconds": (1_700_000_000_000, 1),
    "microseconds, negative": (-1_700_000_000_000_000, 1),
    "nanoseconds": (1.7e18, 1e6),
}
MODELS = {  # w is also far from zero, z is near it, and b is 1 in group b
    "x + I(x^2)": lambda x, w, z, b: [1, x, x**2],
    "x + I(x^2) + I(x^3)": lambda x, w, z, b: [1, x, x**2, x**3],
    "x + I(x^2) + I(x^3) + I(x^4) + I(x^5)": lambda x, w, z, b: [1, x, x**2, x**3, x**4, x**5],
    "I(x^3) + z + I(x * x) + x": lambda x, w, z, b: [1, x**3, z, x**2, x],
    "I(x^2) + I(x^3)": lambda x, w, z, b: [1, x**2, x**3],
    "I(x^2)": lambda x, w, z, b: [1, x**2],
    "0 + x + I(x^2) + I(x^3)": lambda x, w, z, b: [x, x**2, x**3],
    "I(x / 60) + I((x / 60 - 5)^2)": lambda x, w, z, b: [1, x / 60, (x / 60 - 5) ** 2],
    "x * z": lambda x, w, z, b: [1, x, z, x * z],
    "x * w + I(x^2) + I(w^2)": lambda x, w, z, b: [1, x, w, x**2, w**2, x * w],
    "x * w * z": lambda x, w, z, b: [1, x, w, z, x * w, x * z, w * z, x * w * z],
    "x * g": lambda x, w, z, b: [1, x, b, x * b],
    "(x + I(x^2)) * g": lambda x, w, z, b: [1, x, x**2, b, x * b, x**2 * b],
    "0 + g + g:x + g:I(x^2)": lambda x, w, z, b: [1 - b, b, (1 - b) * x, b * x, (1 - b) * x**2, b * x**2],
}
EPOCH = table_text(x=range(1_700_000_000, 1_700_000_004), y=[0, 1, 4, 2])
QUADRATIC, CUBIC = "y ~ x + I(x^2)", "y ~ x + I(x^2) + I(x^3)"


def table(scale, count, seed):
    (start, step), draw = SCALES[scale], random.Random(seed)
    return {
        "x": [float(start + step * k) for k in draw.sample(range(3 * count), count)],
        "w": [float(1_600_000_000 + draw.randrange(500)) for _ in range(count)],
        "z": [round(draw.gauss(0, 1), 2) for _ in range(count)],
        "g": ["ab"[k % 2] for k in range(count)],
        "y": [round(draw.gauss(10, 3), 1) for _ in range(count)],
    }


def design(model, data):
    rows = zip(*(map(Fraction, data[name]) for name in "xwz"), data["g"], strict=True)
    return [MODELS[model](x, w, z, int(g == "b")) for x, w, z, g in rows]


def heights(rows, line):
    return [sum(value * Fraction(b) for value, b in zip(row, line, strict=True)) for row in rows]


def close(expected, rel=1e-11, abs=0):
    return pytest.approx(list(map(float, expected)), rel=rel, abs=abs)
