"""Powers and products of variables that are far from zero, rewritten in centred variables.

With u = x − c, each column of X is a polynomial in u. Gaussian elimination on those polynomials, in exact arithmetic,
removes from each column its part in the span of earlier ones: 1, x, x² become 1, u, u². So X = Z·T, with T upper
triangular. Z has the same fitted values and sequential sums of squares as X, and none of its cancellation.
"""
