"""Makes the PettingZoo environment. Gymnasium's works without that library."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ..engine import CHIP
from ..engine.play.table import Table
from ..engine.play.tournament import Format
from ..engine.rules.rules import Variant, read_variant
from ..refusal import Refusal, quote
from .asking import read_bets
from .contest import Contest
from .extra import needs_extra
from .game import Game

if TYPE_CHECKING:
    from pettingzoo import AECEnv  # pyright: ignore[reportMissingTypeStubs]

_USUAL = Format()
_TOURNAMENT_BETS = (10, 20, 50, 100, 200, 500)


def table_env(
    variant: Variant = "classic",
    seats: int = 3,
    *,
    hints: bool = False,
    bets: Iterable[int] | None = None,
    tournament: bool = False,
    rounds: int = _USUAL.rounds,
    stack: int = _USUAL.stack // CHIP,
    render_mode: str | None = None,
) -> "AECEnv[str, Any, Any]":
    """Agents at one table, who share its shoe. An episode is a round, or a whole `tournament`.

    A tournament has so many `rounds`, from a `stack` of so many chips, and its bets are chosen.
    """
    try:
        from .many_seats import in_order
    except ModuleNotFoundError as error:
        raise needs_extra(error) from None

    for name, number in {"seats": seats, "rounds": rounds, "stack": stack}.items():
        if type(number) is not int:
            raise Refusal("bad_number", f"{name} is a whole number, not {quote(number)}.")
    if not tournament and (rounds, stack * CHIP) != (_USUAL.rounds, _USUAL.stack):
        raise Refusal("bad_options", "rounds and stack are a tournament's. Add tournament=True.")
    rules, chips = read_variant(variant), read_bets(bets)
    names = tuple(f"player_{index}" for index in range(Table(rules, seats).seats))
    if tournament:
        game = Contest(rules, names, chips or _TOURNAMENT_BETS, rounds, stack)
    else:
        game = Game(rules, names, chips)
    return in_order(game, hints, render_mode)
