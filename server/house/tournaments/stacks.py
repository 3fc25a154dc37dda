"""A tournament's chips, as the bank of one of its tables."""

from collections.abc import Callable

from ....engine import Amount
from ....engine.play.heat import Heat
from ....engine.play.round import Round
from ....engine.play.table import Player
from ....protocol import is_house_bot
from ....store.batch import GrantKind
from ...tables.outbox import Outbox


class StackBank:
    """The heat is its ledger, and is saved in the commit that holds the round."""

    top_up: Amount = 0

    def __init__(self, heat: Heat, outbox: Outbox, settled: Callable[[Heat], None]) -> None:
        self._heat, self._outbox, self._settled = heat, outbox, settled
        stacks = heat.stacks().items()
        self._purses = {name: Player(name, stack, is_house_bot(name)) for name, stack in stacks}

    def purse(self, name: str) -> Player:
        """A watcher's is empty."""
        return self._purses.get(name) or Player(name, 0)

    def bot_purse(self, name: str) -> Player:
        return self._purses[name]

    def grant(self, purse: Player, amount: Amount, kind: GrantKind) -> None:
        raise AssertionError("a tournament's chips are never given")

    def settle(self, table: int, shoe: int, finished: Round) -> None:
        self._outbox.batch.settle(table, shoe, finished.events, in_ledger=False)
        self._heat.settle(finished.events)
        self._settled(self._heat)

    def moved(self, name: str, told: object) -> None:
        """A stack is on show at its own table only."""
