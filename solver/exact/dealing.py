"""The kernels for how the dealer's hand ends, on many shoes at once. Most of the time goes here."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..compiling import kernel

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int16]
Codes: TypeAlias = NDArray[np.int64]
Indices: TypeAlias = NDArray[np.uint8]
Flags: TypeAlias = NDArray[np.bool_]

NONE = -1
"""No hand, or no value."""

CODE_BITS = 6
"""For each value's count in a shoe's code. It is exact, since only the tens can number 64."""

_VALUES = 10
_LANES, _STRIDE = 128, 16
"""Shoes worked on at once: few enough to stay in the cache, and a whole number of vector steps."""

_SCATTER = 0x2545F4914F6CDD1D
"""Odd, with its bits well mixed: multiplying by it spreads like shoes over the memo."""


class Dealer(NamedTuple):
    """The sets of cards that finish the dealer's hand, as a prefix tree listed depth first."""

    depths: Indices
    """[node]: how many cards come before this one."""
    values: Indices
    repeats: Indices
    """[node]: how many of those have the same value."""
    orders: Floats
    """[node]: in how many orders these cards finish the hand. 0 if they do not."""
    endings: Indices
    """[node]: 0 is a natural. The last ending has no nodes, and gets the chance left over."""
    stands: int
    """The ending of a dealer who takes no card, and so has no tree. Otherwise NONE."""
    natural: int
    """The value of a second card that would make a natural, or NONE."""
    peeked: bool
    """Whether a peek has ruled that card out."""


class Memo(NamedTuple):
    """One dealer's endings on shoes met before. A slot holds the last shoe that fell to it."""

    shoes: Codes
    """[slot]: its counts as one number, or NONE. The slots are a power of two, or none at all."""
    endings: Floats
    """[slot, ending]"""


@kernel
def code_of(shoe: Floats) -> int:
    code = 0
    for value in range(_VALUES):
        code += int(shoe[value]) << CODE_BITS * value
    return code


@kernel
def recall(
    memo: Memo, whole: int, removal: float, codes: Codes, found: Ints, rows: Ints, endings: Floats
) -> Ints:
    """Fills in those of these rows that the memo holds, and returns the others.

    A row's shoe is the `whole` less the code of the hand that is `found` there.
    """
    shoes, kept = memo
    if not len(shoes):
        return rows
    new, size = np.empty(len(rows), np.int16), 0
    for row in rows:
        code = whole - int(removal) * codes[found[row]]
        slot = (code * _SCATTER >> 40) & (len(shoes) - 1)
        if shoes[slot] == code:
            for ending in range(endings.shape[1]):
                endings[row, ending] = kept[slot, ending]
        else:
            new[size] = row
            size += 1
    return new[:size]


@kernel
def note(
    memo: Memo, whole: int, removal: float, codes: Codes, found: Ints, rows: Ints, endings: Floats
) -> None:
    shoes, kept = memo
    for row in rows[: len(rows) if len(shoes) else 0]:
        code = whole - int(removal) * codes[found[row]]
        slot = (code * _SCATTER >> 40) & (len(shoes) - 1)
        shoes[slot] = code
        for ending in range(endings.shape[1]):
            kept[slot, ending] = endings[row, ending]


@kernel
def finish_dealer(
    shoe: Floats,
    removal: float,
    cards: Ints,
    found: Ints,
    rows: Ints,
    dealer: Dealer,
    endings: Floats,
) -> None:
    """Fills in these rows of `endings`, less the naturals that a peek has ruled out.

    A row's shoe lacks the `cards` of the hand that is `found` there.
    """
    if dealer.stands != NONE:
        for row in rows:
            endings[row, dealer.stands] = 1.0
        return
    counts, chances = np.empty((_VALUES, _LANES)), np.empty((endings.shape[1] - 1, _LANES))
    deepest = dealer.depths.max() + 1
    one_in, path = np.empty((deepest, _LANES)), np.empty((deepest, _LANES))
    for start in range(0, len(rows), _LANES):
        some = rows[start : start + _LANES]
        lanes = len(some) if len(some) < 4 else -(-len(some) // _STRIDE) * _STRIDE
        for lane in range(lanes):
            hand = found[some[min(lane, len(some) - 1)]]
            for value in range(_VALUES):
                counts[value, lane] = shoe[value] - removal * cards[hand, value]
        _walk_tree(lanes, counts, removal, dealer, one_in, path, chances)
        for lane, row in enumerate(some):
            rest = 1.0
            for ending in range(len(chances)):
                endings[row, ending] = chances[ending, lane]
                rest -= chances[ending, lane]
            endings[row, len(chances)] = rest
            if dealer.peeked:
                endings[row, 0] = 0.0


@kernel
def _walk_tree(
    lanes: int,
    counts: Floats,
    removal: float,
    dealer: Dealer,
    one_in: Floats,
    path: Floats,
    chances: Floats,
) -> None:
    """Fills in `chances`, by ending and lane.

    `path[depth]` is the chance of the cards so far and then of one very card, which is `one_in`.
    """
    path[0, :lanes] = chances[:, :lanes] = 0.0
    for value in range(_VALUES):
        for lane in range(lanes):
            path[0, lane] += counts[value, lane]
    for depth in range(len(one_in)):
        for lane in range(lanes):
            one_in[depth, lane] = 1 / max(path[0, lane] - removal * depth, 1.0)
    for lane in range(lanes):
        path[0, lane] = one_in[0, lane]

    depths, values, repeats, all_orders, endings = dealer[:5]
    for node in range(len(depths)):
        depth, value, ending = depths[node], values[node], endings[node]
        taken, orders = removal * repeats[node], all_orders[node]
        if orders:
            for lane in range(lanes):
                chances[ending, lane] += orders * path[depth, lane] * (counts[value, lane] - taken)
        if node + 1 < len(depths) and depths[node + 1] > depth:
            for lane in range(lanes):
                so_far = path[depth, lane] * (counts[value, lane] - taken)
                path[depth + 1, lane] = so_far * one_in[depth + 1, lane]
