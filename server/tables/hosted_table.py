"""An open table: the one way in which it changes, and the one frame that tells of each change."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Protocol

from ...engine import Event
from ...engine.events import Balances, BetPlaced
from ...protocol import Clock, Left, Message, Notice, SatOut, Staked, encode
from ...refusal import Refusal
from .. import metrics
from ..metrics import log
from .absences import Report
from .audience import Audience, Viewer
from .countdown import Countdown, Wait
from .door import Door
from .kept_places import KeptPlaces
from .live_game import LiveGame, for_bots
from .outbox import Outbox
from .remarks import with_remarks

UNUSED = Left("table_closed", "This table has closed, since no one was at it.")
"""The one way of closing that leaves an invitation."""

_BROKEN = "This table has stopped after a fault. Its round is saved, and resumes with the server."
_REMOVED = Left("removed", "The host has removed you. Your account loses no chips by it.")

SendWord = Callable[[str, Report], None]
"""To a player who is no longer at the table."""


class Owner(Protocol):
    def reseated(self, table: "HostedTable", gone: set[str], come: set[str]) -> None: ...

    def played(self, table: "HostedTable") -> None:
        """A round has been settled, and its viewers told."""
        ...

    def closed(self, table: "HostedTable") -> None: ...


class HostedTable:
    def __init__(
        self, game: LiveGame, outbox: Outbox, owner: Owner, door: Door, send_word: SendWord
    ) -> None:
        self.game, self.config, self.door, self._owner = game, game.config, door, owner
        self._send_word = send_word
        stored = game.record.stored
        self.id, self.name, self.rules = stored.id, stored.name, game.table.rules
        self._audience = Audience(outbox, door)
        self.viewers = self._audience.viewers
        self.closing: Left | None = None
        """Once set, it closes with these words as soon as no round is open."""
        self._seated: set[str] = set()
        self._kept = KeptPlaces(game.clock, partial(self.run, self._give_up_on))
        self._countdown = Countdown(game.clock, partial(self.run, self._time_out))
        self._last_played = game.table.settled
        self._stopped = self._broken = self._full = False
        game.betting.away |= door.state.away

    @property
    def empty(self) -> bool:
        return not (self.viewers or self.game.seating.names)

    def people(self) -> set[str]:
        return {*self.viewers, *self.game.seating.names, *self.game.seating.queue}

    def in_round(self, name: str) -> bool:
        table = self.game.table
        return bool(table.round) and any(wager.name == name for wager in table.wagers.values())

    def enter(self, viewer: Viewer, greeting: Message) -> None:
        if earlier := self.viewers.get(viewer.name):
            self.game.absences.cut_off(viewer.name)
        if earlier and earlier is not viewer:
            earlier.send(Left("replaced", "You have opened this table somewhere else."))
            earlier.move_to(None)
        self.game.betting.arrive(viewer.name)
        self.viewers[viewer.name] = viewer
        # The others hear what the arrival changes. The newcomer finds that in its snapshot.
        self._audience.rewire(but=viewer.name)
        self.request(list[Event])
        viewer.move_to(self)
        self._audience.rewire()
        told = with_remarks(self.game.table, self.game.snapshot())
        viewer.send(greeting, *told, *self._own_news(viewer.name))

    def leave(self, viewer: Viewer) -> None:
        self.game.absences.seen(viewer.name)
        self.run(self.game.betting.release, viewer.name)
        self._part(viewer)

    def drop(self, viewer: Viewer, *, cleanly: bool) -> None:
        """Its seats are kept for a while."""
        absences = self.game.absences
        (absences.seen if cleanly else absences.cut_off)(viewer.name)
        self._part(viewer)

    def close(self, words: Left) -> None:
        self.closing = words
        self.refresh()

    def announce(self, message: Message) -> None:
        self._audience.send(encode([message]))

    def clock(self) -> Clock:
        return self._countdown.reading()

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
        self._kept.follow({})
        if left:
            self.announce(left)
        for viewer in self.viewers.values():
            viewer.move_to(None)
        self.viewers.clear()
        self._audience.rewire()

    def _own_news(self, name: str) -> Iterator[Message]:
        purse = self.game.bank.purse(name)
        yield Balances({name: purse.balance})
        yield self._countdown.reading()
        if elsewhere := purse.staked - self.game.table.staked_by(name):
            yield Staked(elsewhere)
        if name not in self.door.state.removed:
            yield from self._audience.room_for_newcomer()
        if report := self.game.absences.report(name):
            yield Notice("while_away", report.text)

    def _part(self, viewer: Viewer) -> None:
        viewer.move_to(None)
        if self.viewers.pop(viewer.name, None):
            self._audience.rewire()
            self.refresh()
            self._send_after({viewer.name})

    def _send_after(self, names: set[str]) -> None:
        """Whoever has neither a seat nor a view of the table hears the last of it elsewhere."""
        for name in sorted(names - self._seated - self.viewers.keys()):
            if report := self.game.absences.report(name):
                self._send_word(name, report)

    def _follow_up(self) -> None:
        game, state = self.game, self.door.state
        game.advance(may_deal=not (state.paused or self.closing or self._removable()))
        if self.closing and not game.table.round:
            self._close(self.closing)
            return
        if removed := self._removable():
            for name in removed:
                game.tell(game.betting.release(name))
            game.advance(may_deal=not state.paused)
        if game.seating.changed:
            game.seating.changed = False
            game.record.save_seats()
            self._note_seated(game.seating.names)
        if not game.contest and state.away != game.betting.away:
            state.away = {*game.betting.away}
            game.record.save_door(self.door.to_json())
        self._kept.follow({} if state.paused else game.betting.kept_for(self.viewers))
        self._send()
        self._show_out(removed)
        self._audience.show_room(self._seated, game.seating.queue, game.betting.away)
        if game.bots:
            game.wake_bots(self.viewers, self.run)
        if game.table.settled is not self._last_played:
            self._last_played = game.table.settled
            self._owner.played(self)

    def _removable(self) -> list[str]:
        """A hand in play is its player's to finish, or removal could cost them its stake."""
        if not (removed := self.door.state.removed):
            return []
        here = self.viewers if self.game.contest else self.people()
        return [name for name in removed if name in here and not self.in_round(name)]

    def _show_out(self, names: list[str]) -> None:
        for name in names:
            if viewer := self.viewers.pop(name, None):
                self.game.absences.seen(name)
                self._audience.rewire()
                viewer.send(_REMOVED)
                viewer.move_to(None)
                # Whoever is left may now be alone, and so on no clock.
                self._send()

    def _send(self) -> None:
        game, out = self.game, self.game.out
        events, out.events = out.events, []
        if game.bots:
            played = for_bots(events)
            for bot in game.bots.values():
                bot.see(played)
        wait = game.waiting_on(self.viewers, paused=self.door.state.paused and not self.closing)
        if self._abandoned():
            wait = Wait("empty", game.server.timers.empty_table)
        clock = self._countdown.follow(wait)
        if events or clock:
            told = with_remarks(game.table, events)
            frame = encode([*told, clock] if clock else told)
            if game.moved and game.table.wagers:
                game.record.journal(frame)
            elif game.moved:
                game.record.clear_journal()
            self._audience.send(frame)
            self._tell_elsewhere(events)
        game.moved = False
        for name, notice in out.notices:
            if viewer := self.viewers.get(name):
                viewer.send(notice)
        out.notices.clear()

    def _tell_elsewhere(self, events: list[Event | SatOut]) -> None:
        """The same purse may be on show at other tables."""
        for event in events:
            if type(event) is Balances:
                for name in event.balances:
                    self.game.bank.moved(name, self.viewers.get(name))
            elif type(event) is BetPlaced and (player := self.game.table.players.get(event.seat)):
                self.game.bank.moved(player.name, self.viewers.get(player.name))

    def _abandoned(self) -> bool:
        game = self.game
        return bool(self.door.maker) and self.empty and not (game.table.round or game.contest)

    def _time_out(self) -> list[Event]:
        if self._abandoned():
            self.closing = UNUSED
            return []
        return self.game.time_out()

    def _give_up_on(self, name: str) -> list[Event]:
        game = self.game
        if not game.table.round and game.table.staked_by(name):
            game.absences.note(name, "Your bet came back, since no card was dealt to it.")
        if name in self.viewers:
            game.out.notify(name, Notice("unseated", "You were away too long to keep your seat."))
        elif name in game.seating.queue:
            self._send_word(name, Report(f"You lost your place in line at {self.name}.", False))
        return game.betting.release(name)

    def _note_seated(self, names: set[str]) -> None:
        before, self._seated = self._seated, names
        self._owner.reseated(self, before - names, names - before)
        for name in before - names - self.viewers.keys() if not self.game.contest else ():
            self.game.absences.note(name, "You no longer have a seat there.")
        was_full, self._full = self._full, self.game.seating.full
        if was_full and not self._full and not self.closing:
            free = Notice("seat_free", "A seat has come free.")
            self.game.out.notices += ((name, free) for name in self.viewers.keys() - before - names)
        self._send_after(before)

    def _close(self, words: Left) -> None:
        self.game.close()
        self._note_seated(set())
        self._send()
        self.stop(words)
        self._owner.closed(self)
