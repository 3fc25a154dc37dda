"""A shoe that a number decides, so that it can be dealt again."""

import struct
from collections.abc import Iterator
from hashlib import blake2b
from itertools import count

from ..engine import Rules
from ..engine.play.shoe import Shoe, shuffled_shoe


def seeded_shoe(rules: Rules, seed: int, dealt: int = 0) -> Shoe:
    shoe = shuffled_shoe(rules, _words(seed))
    for _ in range(dealt):
        shoe.draw()
    return shoe


def _words(seed: int) -> Iterator[int]:
    """An infinite deck has a new shoe for each round, and seeding a `Random` is slow."""
    for block in count():
        yield from struct.unpack(">16I", blake2b(b"%d %d" % (seed, block)).digest())
