"""Numbers every unbusted hand once, by the values of its cards. No rule bears on this."""

from collections.abc import Iterable

import numpy as np

from ...engine import Card, Holding
from .dealing import CODE_BITS, NONE
from .kernels import Hands

EMPTY = 0
"""The number of the hand with no cards."""


def _number_hands() -> tuple[Hands, list[list[int]], list[Holding]]:
    hands = [((0,) * 10, Holding())]
    numbers = {hands[EMPTY][0]: EMPTY}
    children: list[list[int]] = []
    for cards, holding in hands:  # The list grows as it is read.
        children.append([NONE] * 10)
        for value in range(10):
            drawn = holding.plus(value + 1)
            if drawn.total > 21:
                break
            more = (*cards[:value], cards[value] + 1, *cards[value + 1 :])
            children[-1][value] = numbers.setdefault(more, len(hands))
            if len(numbers) > len(hands):
                hands.append((more, drawn))
    shapes: dict[Holding, int] = {}
    shape_of = [shapes.setdefault(holding, len(shapes)) for _, holding in hands]
    held, after, shaped = (np.array(each, np.int16) for each in (list(numbers), children, shape_of))
    codes = held @ (1 << CODE_BITS * np.arange(10, dtype=np.int64))
    counts = held.sum(axis=1, dtype=np.int16)
    return Hands(held, after, shaped, counts, codes), children, list(shapes)


HANDS, _CHILDREN, SHAPES = _number_hands()

_PLACES = {shape: place for place, shape in enumerate(SHAPES)}

DRAWS_TO = [
    [_PLACES[drawn] for drawn in map(shape.plus, range(1, 11)) if drawn.total <= 21]
    for shape in SHAPES
]
"""By shape, those that one more card can make of it."""

HARD_TOTALS = HANDS.cards @ np.arange(1, 11)


def number_of(cards: Iterable[Card]) -> int:
    hand = EMPTY
    for card in cards:
        hand = _CHILDREN[hand][card.points - 1]
    return hand
