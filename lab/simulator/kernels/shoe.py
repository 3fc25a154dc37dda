"""The shuffle and the draw."""

from typing import Any

import numpy as np

from ....solver.compiling import inlined, kernel

unsigned = np.uint64
"""numba checks a signed index for being negative, and an unsigned one not at all."""

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


@kernel
def random_word(key: Any, number: int) -> Any:
    """Any output of SplitMix64 (Steele, Lea and Flood, 2014), without those before it."""
    word = unsigned(key) + unsigned(number + 1) * _GOLDEN
    word = (word ^ (word >> unsigned(30))) * unsigned(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> unsigned(27))) * unsigned(0x94D049BB133111EB)
    return word ^ (word >> unsigned(31))


@kernel
def pick(key: Any, place: int, bound: int) -> Any:
    """A number under `bound`, from 54 bits: no chance is out by a part in 10**13."""
    return ((random_word(key, place) >> unsigned(10)) * unsigned(bound)) >> unsigned(54)


@kernel
def new_shoe(game: Any, table: Any, key: Any) -> None:
    table.key = key
    table.size = len(table.cards) if game.infinite else game.size
    if not game.infinite:
        for place in range(game.size):
            table.cards[unsigned(place)] = game.ordered[unsigned(place)]
    table.shuffled = 0
    _shuffle(game, table, game.ahead)


@kernel
def _shuffle(game: Any, table: Any, until: int) -> None:
    """The engine's Fisher-Yates steps, taken ahead of the deal: they run faster in a row."""
    cards, key, size = table.cards, table.key, table.size
    start, until = table.shuffled, min(until, size)
    for place in range(start, until):
        if game.infinite:
            cards[unsigned(place)] = game.ordered[pick(key, place, game.size)]
        else:
            other = unsigned(place) + pick(key, place, size - place)
            cards[unsigned(place)], cards[other] = cards[other], cards[unsigned(place)]
    for counter in range(game.counters):
        tags, sums = game.tags[unsigned(counter)], table.running[unsigned(counter)]
        running = sums[unsigned(start)]
        for place in range(start, until):
            running += tags[cards[unsigned(place)]]
            sums[unsigned(place + 1)] = running
    table.shuffled = until


@kernel
def shuffle_more(game: Any, table: Any) -> None:
    if table.shuffled == table.size == game.size:
        for place in range(table.first):
            table.cards[unsigned(game.size + place)] = table.cards[unsigned(place)]
        table.size += table.first
    _shuffle(game, table, table.shuffled + 4)


@inlined
def draw(game: Any, table: Any) -> Any:
    """The caller checks afterwards that `dealt` has not passed `size`."""
    place = table.dealt
    if place >= table.shuffled:
        shuffle_more(game, table)
    table.dealt = place + 1
    return kind_at(table, place)


@inlined
def kind_at(table: Any, place: int) -> Any:
    return unsigned(np.uint8(table.cards[unsigned(place)]))
