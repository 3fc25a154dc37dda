"""The accounts' own chips, as a table's bank."""

from weakref import WeakValueDictionary

from ...engine import Amount
from ...engine.events import Balances
from ...engine.play.round import Round
from ...engine.play.table import Player
from ...protocol import Staked, is_house_bot
from ...store.accounts import WELCOME_CHIPS
from ...store.batch import Grant, GrantKind
from ..clock import Clock
from ..tables.outbox import Outbox
from .sessions import Sessions


class AccountBank:
    """A purse is ahead of the database, so it is kept while a session, seat or commit holds it."""

    top_up: Amount = WELCOME_CHIPS

    def __init__(self, outbox: Outbox, clock: Clock, sessions: Sessions) -> None:
        self._outbox, self._clock, self._sessions = outbox, clock, sessions
        self.purses = WeakValueDictionary[str, Player]()
        self._bots: set[Player] = set()
        """Kept for good, since they never sign in to be read again."""

    def admit(self, stored: Player) -> Player:
        purse = self.purses.setdefault(stored.name, stored)
        if is_house_bot(purse.name):
            self._bots.add(purse)
        return purse

    def purse(self, name: str) -> Player:
        return self.purses[name]

    def bot_purse(self, name: str) -> Player:
        return self.admit(Player(name, 0, bot=True))

    def grant(self, purse: Player, amount: Amount, kind: GrantKind) -> None:
        purse.balance += amount
        self._outbox.batch.grant(Grant(purse.name, amount, kind, self._clock.now()))
        self._outbox.held.append(purse)

    def settle(self, table: int, shoe: int, finished: Round) -> None:
        self._outbox.batch.settle(table, shoe, finished.events)
        self._outbox.held += [self.purses[wager.name] for wager in finished.start.wagers]

    def moved(self, name: str, told: object) -> None:
        for session in self._sessions.get(name, ()):
            if session is not told and not (session.table and session.table.game.contest):
                here = session.table.game.table.staked_by(name) if session.table else 0
                purse = session.player
                session.send(Balances({name: purse.balance}), Staked(purse.staked - here))
                if here and session.table:
                    # That table may be waiting for a bet which the player can no longer make.
                    self._clock.after(0, session.table.refresh)
