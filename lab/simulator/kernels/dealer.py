"""The dealer's draws, as a walk over `game.dealer`."""

from typing import Any

from ....solver.compiling import inlined
from .records import DEALER_ENDINGS
from .shoe import kind_at, unsigned

_AHEAD = 3
"""Few dealers draw more cards."""


@inlined
def deal_ahead(game: Any, table: Any, state: Any, cap: Any, place: int) -> tuple[Any, int]:
    """Takes the first draws, if their cards are shuffled. Returns the state and the cards dealt."""
    state, dealt = unsigned(min(state, cap)), place
    if place + _AHEAD <= table.shuffled:
        # An ending leads to itself, so these draws need no branch for the processor to guess.
        for ahead in range(_AHEAD):
            dealt += state >= DEALER_ENDINGS
            state = game.dealer[kind_at(table, place + ahead), state]
    return state, dealt
