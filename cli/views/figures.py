"""A measured figure with its margin."""

import math

from ...lab.score import Z95
from ...reports.terminal import needs_ascii


def percent(value: float, error: float | None, sign: str = "+") -> str:
    return _with_margin(100 * value, error and 100 * error, sign, "%", 2)


def chips(value: float, error: float | None) -> str:
    return _with_margin(value, error, "+", "", 3)


def _with_margin(value: float, error: float | None, sign: str, unit: str, places: int) -> str:
    """With enough places for two digits of the margin."""
    if error is None:
        return f"{value:{sign},.{places}f}{unit} {plus_or_minus()} ?"
    margin = Z95 * error
    places = min(6, max(0, 1 - math.floor(math.log10(margin)))) if margin > 1e-9 else places
    return f"{value:{sign},.{places}f}{unit} {plus_or_minus()} {margin:,.{places}f}"


def plus_or_minus() -> str:
    return "+/-" if needs_ascii() else "±"
