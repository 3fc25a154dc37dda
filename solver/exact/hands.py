"""Numbers every unbusted hand once, by the values of its cards. No rule bears on this."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from msgspec.structs import replace

from ...engine import Card, Holding
from .kernels import Hands

EMPTY = 0
"""The number of the hand with no cards."""

_POINTS = range(1, 11)


def _number_hands() -> tuple[Hands, list[list[int]], list[Holding]]:
    """By hard total, so that a hand comes before those it draws to, and among those it is like."""
    hands: list[tuple[tuple[int, ...], Holding]] = [((), Holding())]
    for cards, holding in hands:  # The list grows as it is read.
        more = range(cards[-1] if cards else 1, min(10, 21 - sum(cards)) + 1)
        hands += [((*cards, points), holding.plus(points)) for points in more]
    hands.sort(key=lambda hand: (sum(hand[0]), hand[1].soft, len(hand[0])))
    held = np.array([[cards.count(points) for points in _POINTS] for cards, _ in hands], np.int16)
    digits = 32 ** np.arange(10, dtype=np.int64)
    codes = held @ digits
    numbers = {code: number for number, code in enumerate(codes.tolist())}
    drawn = np.add.outer(codes, digits).tolist()
    children = [[numbers.get(code, EMPTY) for code in row] for row in drawn]
    shapes: dict[Holding, int] = {}
    shape_of = [shapes.setdefault(holding, len(shapes)) for _, holding in hands]
    draws = np.count_nonzero(children, axis=1)
    after, draws, shaped = (np.array(each, np.uint16) for each in (children, draws, shape_of))
    counts = held.sum(axis=1, dtype=np.int16)
    return Hands(held, after, draws, shaped, counts), children, list(shapes)


HANDS, _CHILDREN, SHAPES = _number_hands()

_PLACES = {shape: place for place, shape in enumerate(SHAPES)}

DRAWS_TO = [
    [_PLACES[drawn] for drawn in map(shape.plus, _POINTS) if drawn.total <= 21] for shape in SHAPES
]
"""By shape, those that one more card can make of it."""

HARD_TOTALS = HANDS.cards @ np.array(_POINTS)


@cache
def shortened(most: int) -> list[int]:
    """By shape, the one with its total and no more than so many cards."""
    return [_PLACES[replace(shape, count=min(shape.count, most))] for shape in SHAPES]


def number_of(cards: Iterable[Card]) -> int:
    hand = EMPTY
    for card in cards:
        hand = _CHILDREN[hand][card.points - 1]
    return hand
