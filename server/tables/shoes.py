"""A live table's shoes: each is committed to, seeded, dealt from, and then revealed."""

import secrets
from collections import Counter

from msgspec.structs import replace

from ...engine import Event, Rules
from ...engine.events import ShoeCommitted, ShoeRetired, ShoeStarted
from ...engine.play.proof import SECRET_BYTES, commit, proven_shoe
from ...engine.play.shoe import Shoe
from ...refusal import Refusal
from ...store.batch import StoredShoe
from ...store.recovery import OpenTable
from .outbox import Outbox

MAX_SEEDS = 64

SEEDS_EACH = 8
"""More than one, since a player who comes back has forgotten the seed of an earlier visit."""


class Shuffler:
    """The server's only source of chance, so that tests can replace it."""

    def secret(self) -> bytes:
        return secrets.token_bytes(SECRET_BYTES)

    def shoe(self, rules: Rules, stored: StoredShoe) -> Shoe:
        return proven_shoe(rules, stored.secret, stored.commitment, stored.seeds)


class Shoes:
    def __init__(self, found: OpenTable, rules: Rules, outbox: Outbox, shuffler: Shuffler) -> None:
        self._table, stored = found.stored, found.shoes
        self._rules, self._outbox, self._shuffler = rules, outbox, shuffler
        self._seeders = Counter[str]()
        self._next = stored[-1] if stored else self._commit(1)
        self._current = next((shoe for shoe in stored if shoe.state == "started"), None)
        self.cards: Shoe | None = None
        if self._current:
            self.cards = shuffler.shoe(rules, self._current)
            for _ in range(self._current.dealt):
                self.cards.draw()

    def snapshot(self) -> list[Event]:
        committed = ShoeCommitted(self._next.number, self._next.commitment)
        if not (self._current and self.cards):
            return [committed]
        shoe = self._current
        return [ShoeStarted(shoe.number, shoe.commitment, shoe.seeds, self.cards.dealt), committed]

    def seed(self, name: str, number: int, seed: str) -> bool:
        """False if the shoe has it already."""
        shoe = self._next
        if number != shoe.number:
            raise Refusal("too_late", f"Seeds are being taken for shoe {shoe.number} only.")
        if seed in shoe.seeds:
            return False
        if self._seeders[name] >= SEEDS_EACH or len(shoe.seeds) >= MAX_SEEDS:
            raise Refusal("too_many_seeds", "This shoe takes no more seeds from you.")
        self._seeders[name] += 1
        self._next = self._save(replace(shoe, seeds=(*shoe.seeds, seed)))
        return True

    def ready(self) -> tuple[Shoe, list[Event]]:
        """The shoe to deal from, which starts now if none is in play."""
        if self.cards:
            return self.cards, []
        self._current = self._save(replace(self._next, state="started"))
        self.cards = self._shuffler.shoe(self._rules, self._current)
        self._next = self._commit(self._next.number + 1)
        return self.cards, self.snapshot()

    def settled(self) -> int:
        """Records how far a finished round took the shoe, and returns the shoe's number."""
        assert self._current and self.cards
        self._current = self._save(replace(self._current, dealt=self.cards.dealt))
        return self._current.number

    def retire(self) -> list[Event]:
        """The caller checks that no round is open."""
        shoe, self._current, self.cards = self._current, None, None
        return [self._reveal(shoe)] if shoe else []

    def retire_next(self, *, replace_it: bool) -> None:
        self._reveal(self._next)
        if replace_it:
            self._next = self._commit(self._next.number + 1)

    def _reveal(self, shoe: StoredShoe) -> ShoeRetired:
        self._save(replace(shoe, state="retired"))
        return ShoeRetired(shoe.number, shoe.commitment, shoe.seeds, shoe.secret.hex())

    def _commit(self, number: int) -> StoredShoe:
        self._seeders.clear()
        table, secret = self._table, self._shuffler.secret()
        commitment = commit(secret, table.name, number, table.rules_json)
        return self._save(StoredShoe(table.id, number, secret, commitment))

    def _save(self, shoe: StoredShoe) -> StoredShoe:
        self._outbox.batch.save_shoe(shoe)
        return shoe
