"""Double-double arithmetic: about 32 digits from pairs of floats, the same on every platform."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg_core.support.arrays import Floats


@dataclass(frozen=True)
class DoubleDouble:
    """The unevaluated sum high + low."""

    high: Floats
    low: Floats

    __array_ufunc__ = None  # so that array * DoubleDouble comes here, not to NumPy

    @classmethod
    def of(cls, value: "DoubleDouble | Floats | float") -> "DoubleDouble":
        if isinstance(value, DoubleDouble):
            return value
        high = np.asarray(value, dtype=np.float64)
        return cls(high, np.zeros_like(high))

    def __getitem__(self, index: Any) -> "DoubleDouble":
        return DoubleDouble(self.high[index], self.low[index])

    def __setitem__(self, index: Any, value: "DoubleDouble | Floats | float") -> None:
        value = DoubleDouble.of(value)
        self.high[index], self.low[index] = value.high, value.low

    def __neg__(self) -> "DoubleDouble":
        return DoubleDouble(-self.high, -self.low)

    def __add__(self, other: "DoubleDouble | Floats | float") -> "DoubleDouble":
        other = DoubleDouble.of(other)
        total = _two_sum(self.high, other.high)
        return _two_sum(total.high, total.low + self.low + other.low)

    def __sub__(self, other: "DoubleDouble | Floats | float") -> "DoubleDouble":
        return self + -other

    def __mul__(self, other: "DoubleDouble | Floats | float") -> "DoubleDouble":
        other = DoubleDouble.of(other)
        product = self.high * other.high
        (a, b), (c, d) = _split(self.high), _split(other.high)
        error = ((a * c - product) + a * d + b * c) + b * d + self.high * other.low + self.low * other.high
        # Splitting overflows above 1e300; there the plain product is used.
        return _two_sum(product, np.where(np.isfinite(error), error, 0.0))

    def __truediv__(self, other: "DoubleDouble | Floats | float") -> "DoubleDouble":
        other = DoubleDouble.of(other)
        quotient = self.high / other.high
        return _two_sum(quotient, np.nan_to_num((self - other * quotient).high / other.high))

    def __pow__(self, other: "DoubleDouble") -> "DoubleDouble":
        if other.high.ndim or not is_exact_power(float(other.high)):
            return DoubleDouble.of(self.high**other.high)
        result = self
        for _ in range(int(abs(other.high)) - 1):
            result = result * self
        return result if other.high > 0 else DoubleDouble.of(1.0) / result

    def __matmul__(self, other: "DoubleDouble") -> "DoubleDouble":
        """Ozaki's scheme: splits each matrix into slices of so few bits that BLAS multiplies them without rounding."""
        bits = (52 - self.high.shape[1].bit_length()) // 2
        a1, a2, a3 = _slices(self, bits, axis=1)
        b1, b2, b3 = _slices(other, bits, axis=0)
        return _two_sum(a1 @ b1, a1 @ b2) + a2 @ b1 + (a1 @ b3 + a2 @ (b2 + b3) + a3 @ other.high)

    def scaled(self, factor: Floats | float) -> "DoubleDouble":
        """Times a power of two, which is exact."""
        return DoubleDouble(self.high * factor, self.low * factor)

    @property
    def T(self) -> "DoubleDouble":
        return DoubleDouble(self.high.T, self.low.T)


def is_exact_power(power: float) -> bool:
    """Whether a power is taken by multiplying, and so keeps all 32 digits."""
    return 0 < abs(power) <= 64 and not power % 1


def _two_sum(a: Floats, b: Floats) -> DoubleDouble:
    """Knuth's TwoSum: a + b and its exact rounding error."""
    total = a + b
    part = total - a
    return DoubleDouble(total, (a - (total - part)) + (b - part))


def _split(value: Floats) -> tuple[Floats, Floats]:
    """Veltkamp's split into two floats of 26 bits, whose products are exact."""
    spread = value * (2.0**27 + 1)
    high = spread - (spread - value)
    return high, value - high


def _slices(matrix: DoubleDouble, bits: int, axis: int) -> tuple[Floats, Floats, Floats]:
    _, exponent = np.frexp(np.abs(matrix.high).max(axis=axis, keepdims=True, initial=0.0))
    rounder = np.ldexp(1.5, exponent + 52 - bits)
    # In place where it can be: on long rows, the time goes on new arrays.
    first = matrix.high + rounder
    first -= rounder
    rest = matrix.high - first
    rounder *= 2.0**-bits
    second = rest + rounder
    second -= rounder
    rest -= second
    rest += matrix.low
    return first, second, rest
