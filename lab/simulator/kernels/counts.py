"""Each seat's own count, and the bet that it calls for. A count here is a place in its range.

`counts` is by counter, running count and cards seen, with a running count of 0 in the middle.
`bets` is by seat and count.
"""

from typing import Any

from ....solver.compiling import inlined
from .shoe import unsigned


@inlined
def place_bets(game: Any, table: Any, counts: Any, bets: Any) -> None:
    for number in range(game.seats):
        seat = table.seats[unsigned(number)]
        if seat.counter >= 0:
            seat.count = count_before(table, counts, seat.counter, table.first)
            seat.chips = bets[unsigned(number), unsigned(seat.count)]
    if game.sits_out:
        table.playing = 0
        for number in range(game.seats):
            table.seats[unsigned(number)].held = 0
            table.order[unsigned(table.playing)] = number
            table.playing += table.seats[unsigned(number)].chips > 0
        if not table.playing:
            table.order[0], table.playing = game.seats, 1
        table.spots = table.playing * game.hands


@inlined
def count_before(table: Any, counts: Any, counter: int, first: int) -> Any:
    """Of the round that starts at this place in the shoe."""
    return look_up(counts, counter, first, table.running[unsigned(counter), unsigned(first)])


@inlined
def count_at(game: Any, table: Any, counts: Any, counter: int, dealt: int) -> Any:
    """In mid-round, with so many cards dealt from the shoe."""
    sums, hole = table.running[unsigned(counter)], table.hole
    running, seen = sums[unsigned(dealt)], dealt - game.hidden
    running -= game.hidden * (sums[unsigned(hole + 1)] - sums[unsigned(hole)])
    if dealt > game.size:
        # The discards were shuffled, and only this round's cards are still out.
        running, seen = running - sums[unsigned(table.first)], seen - table.first
    return look_up(counts, counter, seen, running)


@inlined
def look_up(counts: Any, counter: int, seen: int, running: int) -> Any:
    return counts[unsigned(counter), unsigned(running + (counts.shape[1] >> 1)), unsigned(seen)]
