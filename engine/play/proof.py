"""A shuffle that anyone can check once its secret is out. docs/fairness.md specifies it."""

import hashlib
import hmac
import json
import struct
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import count

from ..cards import Card
from ..events import ShoeRetired
from ..rules import Rules
from .shoe import Shoe, shuffled_shoe

SECRET_BYTES = 32


def commit(secret: bytes, table: str, shoe: int, rules_json: str) -> str:
    fields = (b"upcard shoe 1", secret, table.encode(), b"%d" % shoe, rules_json.encode())
    return hashlib.sha256(_framed(fields)).hexdigest()


def proven_shoe(rules: Rules, secret: bytes, commitment: str, seeds: Iterable[str]) -> Shoe:
    message = _framed(text.encode() for text in (commitment, *seeds))
    return shuffled_shoe(rules, _words(hmac.digest(secret, message, "sha256")))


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


def _words(key: bytes) -> Iterator[int]:
    keyed = hmac.new(key, digestmod="sha256")
    for counter in count():
        block = keyed.copy()  # Twice as quick as keying it again.
        block.update(counter.to_bytes(4))
        yield from struct.unpack(">8I", block.digest())
