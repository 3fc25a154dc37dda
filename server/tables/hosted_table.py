"""A table in the lobby: who is there, and the one frame that tells them of each change."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ...engine.events import Balances, BetPlaced, Event
from ...protocol import Left, Message, Notice, encode
from ...refusal import Refusal
from ...store.recovery import OpenTable
from .. import metrics
from ..clock import Timer
from ..config import TableConfig
from ..house.sessions import Session
from ..services import Services, log
from .countdown import Countdown, Wait
from .live_game import LiveGame
from .outbox import Wire
from .seating import IDLE_ROUNDS

_BROKEN = "This table has stopped after a fault. Its round is saved, and resumes with the server."


class HostedTable:
    def __init__(
        self,
        config: TableConfig,
        found: OpenTable,
        services: Services,
        closed: Callable[["HostedTable"], None],
        creator: str | None = None,
    ) -> None:
        self.id, self.name = found.stored.id, config.name
        self.config, self.creator = config, creator
        self.viewers: dict[str, Session] = {}
        self.game = LiveGame(config, found, services, self.viewers, self.run)
        self.closing = False
        """Once set, it closes as soon as no round is open."""
        self._services, self._closed = services, closed
        self._wires: tuple[Wire, ...] = ()
        self._away: dict[str, Timer] = {}
        self._seated: set[str] = set()
        self._countdown = Countdown(services.clock, partial(self.run, self._time_out))
        self._stopped = self._broken = False

    @property
    def empty(self) -> bool:
        return not (self.viewers or self.game.seating.names)

    def enter(self, session: Session, greeting: Message) -> None:
        earlier = self.viewers.pop(session.name, None)
        if earlier and earlier is not session:
            earlier.table = None
            earlier.send(Left("replaced", "You have come to this table from somewhere else."))
        if away := self._away.pop(session.name, None):
            away.cancel()
        self.game.seating.welcome_back(session.name)
        # The others hear what the arrival changes. The newcomer finds that in its snapshot.
        self._rewire()
        self.viewers[session.name] = session
        self.request(list[Event])
        session.table = self
        self._rewire()
        balance = Balances({session.name: session.player.balance})
        session.send(greeting, *self.game.snapshot(), balance, self._countdown.reading())

    def leave(self, session: Session) -> None:
        self.run(self.game.seating.vacate_all, session.name)
        self.drop(session)

    def drop(self, session: Session) -> None:
        """Its seats are kept for a while."""
        session.table = None
        if self.viewers.pop(session.name, None):
            self._rewire()
            self.refresh()

    def announce(self, message: Message) -> None:
        self._services.outbox.send(self._wires, encode([message]))

    def refresh(self) -> None:
        self.run(list[Event])

    def check_running(self) -> None:
        if self._broken:
            raise Refusal("table_stopped", _BROKEN)

    def request(self, change: Callable[..., list[Event]], *args: Any) -> None:
        """A client's change. One that breaks the table may be unsaved, so it is refused."""
        self.run(change, *args)
        self.check_running()

    def run(self, change: Callable[..., list[Event]], *args: Any) -> None:
        """Every change goes through here. Only `change` itself may refuse."""
        if self._stopped:
            return
        events = None
        try:
            events = change(*args)
            self.game.tell(events)
            self._follow_up()
        except Exception as error:
            if isinstance(error, Refusal) and events is None:
                raise
            # Its stakes stay held, as they are in the journal, so no other table is touched.
            log.exception("The table %s has stopped", self.name)
            metrics.FAULTS.labels("table").inc()
            self._broken = True
            self.stop(Left("table_stopped", _BROKEN))

    def stop(self, left: Left | None = None) -> None:
        """Leaves the table on disk as it is."""
        self._stopped = True
        self._countdown.follow(None)
        for timer in self._away.values():
            timer.cancel()
        if left:
            self.announce(left)
        for session in self.viewers.values():
            session.table = None
        self.viewers.clear()
        self._rewire()

    def _follow_up(self) -> None:
        game = self.game
        game.advance()
        if self.closing and not game.table.round:
            self._close()
            return
        if game.seating.changed:
            game.seating.changed = False
            game.record.save_seats()
            self._note_seated(game.seating.names)
        if not self._seated <= self.viewers.keys():
            for name in self._seated - self.viewers.keys() - self._away.keys():
                seconds = self._services.config.timers.reconnect
                give_up = partial(self.run, game.seating.vacate_all, name)
                self._away[name] = self._services.clock.after(seconds, give_up)
        self._send()
        if game.bots:
            game.wake_bots()

    def _send(self) -> None:
        game = self.game
        events, game.events = game.events, []
        for bot in game.bots.values():
            bot.see(events)
        wait = game.waiting_on()
        if self._abandoned():
            wait = Wait("empty", self._services.config.timers.empty_table)
        clock = self._countdown.follow(wait)
        if events or clock:
            frame = encode([*events, clock] if clock else events)
            if game.moved and game.table.wagers:
                game.record.journal(frame)
            elif game.moved:
                game.record.clear_journal()
            self._services.outbox.send(self._wires, frame)
            self._tell_elsewhere(events)
        game.moved = False
        while game.unseated:
            name, seat = game.unseated.pop()
            if session := self.viewers.get(name):
                message = f"You sat out {IDLE_ROUNDS} rounds, so seat {seat} is free again."
                session.send(Notice("unseated", message))

    def _tell_elsewhere(self, events: list[Event]) -> None:
        """A player's other connections show the same balance."""
        for event in events:
            if type(event) is Balances:
                for name in event.balances:
                    self._services.tell_balance(name, apart_from=self)
            elif type(event) is BetPlaced and (player := self.game.table.players.get(event.seat)):
                self._services.tell_balance(player.name, apart_from=self)

    def _abandoned(self) -> bool:
        return self.creator is not None and self.empty and not self.game.table.round

    def _time_out(self) -> list[Event]:
        if self._abandoned():
            self.closing = True
            return []
        return self.game.time_out()

    def _note_seated(self, names: set[str]) -> None:
        for name in self._seated - names:
            self._services.seated_at[name].discard(self.name)
            if away := self._away.pop(name, None):
                away.cancel()
        for name in names - self._seated:
            self._services.seated_at[name].add(self.name)
        self._seated = names

    def _close(self) -> None:
        self.game.close()
        self._note_seated(set())
        self._send()
        self.stop(Left("table_closed", "The host has changed or closed this table."))
        self._closed(self)

    def _rewire(self) -> None:
        self._wires = tuple(session.wire for session in self.viewers.values())
