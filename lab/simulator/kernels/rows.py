"""Gives each seat's round a row, as `tally.Played` has them.

Most are one hand that gave up no EV. Those share the *usual* rows, which come first, by seat, count
and result, and which the kernel never writes.
"""

from typing import Any

from ....engine import CHIP
from ....solver.compiling import inlined
from .records import RESULTS
from .shoe import unsigned


@inlined
def usual_row(bets: Any, seat: int, count: Any, hand: Any, ending: Any) -> int:
    return (seat * bets.shape[1] + count) * RESULTS + hand.results[ending]


@inlined
def new_row(game: Any, table: Any, rows: Any, count: Any, chips: int, figures: Any) -> int:
    """The `figures` are for a bet of one chip: the net, the stake, the hands and the EV lost."""
    row, (net, stake, hands, lost) = rows[unsigned(table.written)], figures
    row.count, row.bet, row.hands = count, CHIP * chips * game.hands, hands * (chips > 0)
    row.net, row.stake, row.lost = chips * net, chips * stake, CHIP * chips * lost
    table.written += 1
    return table.written - 1
