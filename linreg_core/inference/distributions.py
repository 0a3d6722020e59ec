"""Tail areas and quantiles. SciPy is imported on first use: the workbench opens without it."""

import math
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # NumPy is not imported, so that the command line can start on SciPy first
    from linreg_core.support.arrays import Floats

LIBRARY = "scipy.special"
_library: Any = None


def use(library: object) -> None:
    """Takes the functions from something that stands for the library."""
    global _library
    _library = library


def special() -> Any:
    if _library is None:
        use(import_module(LIBRARY))
    return _library


def are_loaded() -> bool:
    return _library is not None


def t_two_sided(statistic: float, df: int) -> float:
    return 2 * float(special().stdtr(df, -abs(statistic)))


def t_critical(level: float, df: int) -> float:
    return -float(special().stdtrit(df, (1 - level) / 2))


def f_upper_tail(statistic: float, df_numerator: int, df_denominator: int) -> float:
    return float(special().fdtrc(df_numerator, df_denominator, statistic))


def chi_squared_upper_tail(statistic: float, df: int) -> float:
    return float(special().chdtrc(df, statistic))


def f_critical_2df(level: float, df: int) -> float:
    """The quantile of F on 2 and `df` degrees of freedom, which has a closed form."""
    return df / 2 * math.expm1(-2 / df * math.log1p(-level))


def normal_quantiles(probabilities: "Floats") -> "Floats":
    quantiles: Floats = special().ndtri(probabilities)
    return quantiles
