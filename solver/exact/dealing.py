"""The kernels for how the dealer's hand ends, on many shoes at once."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..compiling import inlined, kernel
from .lanes import LANES, load, spread, store

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int16]
Places: TypeAlias = NDArray[np.uint16]
Flags: TypeAlias = NDArray[np.bool_]

NONE = -1
"""No hand, or no value."""

_VALUES = 10


class Dealer(NamedTuple):
    """The sets of cards that finish the dealer's hand.

    Each is its low cards and its high cards. Few such parts differ, so the ways to draw each part
    are worked out once, and a set then costs one product.
    """

    parts: Places
    """[part]: an earlier part, the value that this one adds, and how many of those that held.
    Part 0 is empty."""
    sets: Places
    """[set]: its two parts. Sets with one ending and one number of cards are listed in a run."""
    orders: Floats
    """[set]: in how many orders its cards finish the hand."""
    runs: Places
    """[run]: how many sets it has, their number of cards, and their ending. Ending 0 is a natural.
    The last has no run, and gets the chance left over."""
    longest: int
    """The most cards in a set."""
    natural: int
    """The value of a second card that would make a natural, or NONE."""
    peeked: bool
    """Whether a peek has ruled that card out."""


@kernel
def finish_dealer(
    shoe: Floats,
    removal: float,
    cards: Ints,
    found: Places,
    rows: Places,
    dealer: Dealer,
    endings: Floats,
) -> None:
    """Fills in these rows of `endings`, less the naturals that a peek has ruled out.

    A row's shoe lacks the `cards` of the hand that is `found` there.
    """
    counts, chances = np.empty((_VALUES, LANES)), np.empty((endings.shape[1], LANES))
    ways, one_in = np.empty((len(dealer.parts), LANES)), np.empty((dealer.longest + 1, LANES))
    for start in range(0, len(rows), LANES):
        for lane in range(LANES):
            hand = found[rows[min(start + lane, len(rows) - 1)]]
            for value in range(_VALUES):
                counts[value, lane] = shoe[value] - removal * cards[hand, value]
        _count_ways(counts, removal, dealer.parts, ways, one_in)
        _sum_sets(dealer, ways, one_in, chances)
        for lane in range(min(LANES, len(rows) - start)):
            row = rows[start + lane]
            for ending in range(dealer.peeked, len(chances)):
                endings[row, ending] = chances[ending, lane]


@inlined
def _count_ways(
    counts: Floats, removal: float, parts: Places, ways: Floats, one_in: Floats
) -> None:
    """Fills in the `ways` to draw each part in one order, and the chance of so many very cards."""
    one, size = spread(1.0), spread(0.0)
    store(ways, 0, one)
    for part in range(1, len(parts)):
        left = load(counts, parts[part, 1]) - spread(removal * parts[part, 2])
        store(ways, part, load(ways, parts[part, 0]) * left)
    for value in range(_VALUES):
        size = size + load(counts, value)
    store(one_in, 0, one)
    for drawn in range(len(one_in) - 1):
        store(one_in, drawn + 1, load(one_in, drawn) / max(size - spread(removal * drawn), one))


@inlined
def _sum_sets(dealer: Dealer, ways: Floats, one_in: Floats, chances: Floats) -> None:
    sets, orders, runs = dealer.sets, dealer.orders, dealer.runs
    for ending in range(len(chances)):
        store(chances, ending, spread(0.0))
    rest, at = spread(1.0), np.uint64(0)
    for run in range(len(runs)):
        total = spread(0.0)
        for _ in range(runs[run, 0]):
            total = total + spread(orders[at]) * load(ways, sets[at, 0]) * load(ways, sets[at, 1])
            at += np.uint64(1)
        chance = total * load(one_in, runs[run, 1])
        store(chances, runs[run, 2], load(chances, runs[run, 2]) + chance)
        rest = rest - chance
    store(chances, len(chances) - 1, rest)
