"""Amounts are whole hundredths of a chip, so that nothing is ever rounded."""

from typing import TypeAlias

Amount: TypeAlias = int

CHIP: Amount = 100


def format_chips(amount: Amount, *, signed: bool = False) -> str:
    """`1,250` or `7.50`; with `signed`, a gain has a plus."""
    whole, rest = divmod(abs(amount), CHIP)
    sign = "-" if amount < 0 else "+" if signed and amount else ""
    return f"{sign}{whole:,}.{rest:02}" if rest else f"{sign}{whole:,}"
