"""The shuffle and the draw."""

from typing import Any

import numpy as np

from ....solver.compiling import inlined, kernel

unsigned = np.uint64
"""numba checks a signed index for being negative, and an unsigned one not at all."""

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)

PICKS = 3
"""From one random word, as the digits of a fraction: no chance is out by 3 parts in a billion."""

_BITS = np.uint64(55)
"""Of that fraction. The rest of a word holds a number of cards."""


@kernel
def random_word(key: Any, number: int) -> Any:
    """Any output of SplitMix64 (Steele, Lea and Flood, 2014), without those before it."""
    word = unsigned(key) + unsigned(number + 1) * _GOLDEN
    word = (word ^ (word >> unsigned(30))) * unsigned(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> unsigned(27))) * unsigned(0x94D049BB133111EB)
    return word ^ (word >> unsigned(31))


@inlined
def _pick(fraction: Any, bound: int) -> tuple[Any, Any]:
    """A number under `bound`, and the fraction that is left over for the next."""
    scaled = fraction * unsigned(bound)
    return scaled >> _BITS, scaled & ((unsigned(1) << _BITS) - unsigned(1))


@kernel
def new_shoe(game: Any, table: Any, key: Any) -> None:
    table.key = key
    table.size = len(table.cards) - PICKS if game.infinite else game.size
    if not game.infinite:
        for place in range(game.size):
            table.cards[unsigned(place)] = game.ordered[unsigned(place)]
    table.shuffled = 0
    _shuffle(game, table, game.ahead)


@kernel
def _shuffle(game: Any, table: Any, until: int) -> None:
    """The engine's Fisher-Yates steps, taken ahead of the deal: they run faster in a row."""
    start = table.shuffled
    for place in range(start, min(until, table.size), PICKS):
        shuffle_picks(game, table, place)
        table.shuffled = min(place + PICKS, table.size)
    for counter in range(game.counters):
        sum_tags(game, table, counter, start, table.shuffled - start)


@inlined
def shuffle_picks(game: Any, table: Any, start: int) -> None:
    """A place past the end of the shoe picks 0, and so is swapped with itself."""
    cards, fraction = table.cards, random_word(table.key, start) >> (unsigned(64) - _BITS)
    if game.infinite:
        for step in range(PICKS):
            picked, fraction = _pick(fraction, game.size)
            cards[unsigned(start + step)] = game.ordered[picked]
        return
    left = table.size - start
    for step in range(PICKS):
        place, (picked, fraction) = unsigned(start + step), _pick(fraction, left - step)
        cards[place], cards[place + picked] = cards[place + picked], cards[place]


@inlined
def sum_tags(game: Any, table: Any, counter: int, start: int, number: int) -> None:
    tags, sums = game.tags[unsigned(counter)], table.running[unsigned(counter)]
    running = sums[unsigned(start)]
    for step in range(number):
        running += tags[table.cards[unsigned(start + step)]]
        sums[unsigned(start + step + 1)] = running


@kernel
def shuffle_more(game: Any, table: Any) -> None:
    if table.shuffled == table.size == game.size:
        for place in range(table.first):
            table.cards[unsigned(game.size + place)] = table.cards[unsigned(place)]
        table.size += table.first
    _shuffle(game, table, table.shuffled + PICKS)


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
