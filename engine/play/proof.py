"""A shuffle that anyone can check once its secret is out. docs/fairness.md specifies it."""

import hashlib
import hmac
import json
import struct
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain

from ..cards import Card
from ..events import ShoeRetired
from ..rules import Rules
from .shoe import Shoe, shuffled_shoe

SECRET_BYTES = 32

_BLOCK = struct.Struct(">8I")


def commit(secret: bytes, table: str, shoe: int, rules_json: str) -> str:
    fields = (b"upcard shoe 1", secret, table.encode(), b"%d" % shoe, rules_json.encode())
    return hashlib.sha256(_framed(fields)).hexdigest()


def proven_shoe(rules: Rules, secret: bytes, commitment: str, seeds: Iterable[str]) -> Shoe:
    message = _framed(text.encode() for text in (commitment, *seeds))
    blocks = _blocks(hmac.digest(secret, message, "sha256"))
    return shuffled_shoe(rules, chain.from_iterable(blocks))


def check_shoe(
    retired: ShoeRetired, table: str, rules_json: str, seen: Mapping[int, Card], discards: int = 0
) -> str | None:
    """What is wrong with a retired shoe, given the cards seen by place, or None if it holds.

    `discards` is the number reshuffled if the shoe ran dry.
    """
    try:
        secret = bytes.fromhex(retired.secret)
    except ValueError:
        return "its secret is not hexadecimal"
    if commit(secret, table, retired.shoe, rules_json) != retired.commitment:
        return "its secret does not match its commitment"
    shoe = proven_shoe(_shoe_rules(rules_json), secret, retired.commitment, retired.seeds)
    for place in range(max(seen, default=-1) + 1):
        if place == shoe.size and not shoe.refill(discards):
            return f"it holds no card at place {place}"
        card = shoe.draw()
        if seen.get(place, card) != card:
            return f"place {place} holds {card}, but {seen[place]} was dealt"
    return None


@lru_cache(maxsize=64)
def _shoe_rules(rules_json: str) -> Rules:
    """From only the keys that make the shoe, so that a later release's shoes can be checked."""
    keys = json.loads(rules_json)
    return Rules(**{key: keys[key] for key in ("decks", "removed_ranks") if key in keys})


def _framed(fields: Iterable[bytes]) -> bytes:
    return b"".join(len(field).to_bytes(4) + field for field in fields)


def _blocks(key: bytes) -> Iterator[tuple[int, ...]]:
    """The words of the HMACs of the counters 0, 1, 2 and so on."""
    yield _BLOCK.unpack(hmac.digest(key, bytes(4), "sha256"))
    done, blocks = 0, 4
    while True:
        # With no salt and one round, PBKDF2 gives those from 1 on, and far faster than a loop.
        stream = hashlib.pbkdf2_hmac("sha256", key, b"", 1, blocks * _BLOCK.size)
        yield from _BLOCK.iter_unpack(stream[done:])
        done, blocks = len(stream), blocks + 32
