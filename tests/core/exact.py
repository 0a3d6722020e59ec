"""Least squares in exact rational arithmetic, and points to try it on."""

from fractions import Fraction

from hypothesis import strategies as st


def exact_fit(columns, y):
    """The coefficients, their variances over σ², and SSE; or None if the columns are dependent."""
    columns, y, count = [list(map(Fraction, c)) for c in columns], list(map(Fraction, y)), len(columns)

    def dot(a, b):
        return sum(u * v for u, v in zip(a, b, strict=True))

    rows = [
        [*(dot(a, b) for b in columns), dot(a, y), *(int(i == j) for j in range(count))] for i, a in enumerate(columns)
    ]
    for at in range(count):
        if not rows[at][at]:
            return None
        rows[at] = [value / rows[at][at] for value in rows[at]]
        rows = [
            row if row is rows[at] else [v - row[at] * p for v, p in zip(row, rows[at], strict=True)] for row in rows
        ]
    beta = [row[count] for row in rows]
    return beta, [rows[at][count + 1 + at] for at in range(count)], dot(y, y) - dot(beta, [dot(c, y) for c in columns])


small = st.integers(-1000, 1000)
points = st.lists(st.tuples(small, small), min_size=3, max_size=20).filter(lambda p: len({x for x, _ in p}) > 1)
