"""Drives the engine's table in real time: when to deal, whom to wait for, and for how long."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

from ...bots.built_in import BUILT_IN
from ...engine import Event, Turn
from ...engine.events import BettingOpened, Sat
from ...engine.play.heat import Heat
from ...engine.play.round import Round
from ...engine.play.table import Player
from ...protocol import SatOut
from ...refusal import Refusal
from ..clock import Clock
from ..config import Config, TableConfig
from ..workers import Workers
from .absences import Absences
from .betting.at_once import AtOnce
from .betting.betting import Betting, Outgoing
from .betting.in_turn import OneByOne
from .countdown import Wait
from .house_bots import HouseBot, bot_names
from .record import TableRecord
from .seating import Seating


class Contest(NamedTuple):
    """What makes a table a tournament's, beside its bank."""

    tournament: str
    heat: Heat
    hints: bool


class LiveGame:
    """Gathers what each change has to tell in `out`, for its host to send."""

    def __init__(
        self,
        config: TableConfig,
        server: Config,
        record: TableRecord,
        clock: Clock,
        workers: Workers,
        contest: Contest | None = None,
    ) -> None:
        self.config, self.server, self.clock, self._workers = config, server, clock, workers
        self.record, self.table, self.shoes = record, record.table, record.shoes
        self.bank, self.contest = record.bank, contest
        self.hints = contest.hints if contest else True
        self.absences = Absences(record.stored.name, clock)
        self.out = Outgoing(self.absences)
        self.moved = False
        """Whether `out` holds a card or a stake that is not yet in the journal or the ledger."""
        self._recorded: Round | None = None
        self._played_by_people = False
        self.bots: dict[Player, HouseBot] = {}
        for name, spec in bot_names(config.bots).items():
            if not contest or name in contest.heat.names:
                self._add_bot(self.bank.bot_purse(name), spec)
        self.seating = Seating(self.table, list(self.bots))
        parts = self.table, self.seating, self.out, server
        self.betting: Betting
        if contest:
            for seat, name in enumerate(contest.heat.names, 1):
                self.table.sit(self.bank.purse(name), seat)
            self.betting = OneByOne(*parts, contest.heat)
        else:
            self.betting = AtOnce(*parts, self.bank, config.always_on)
        self.seating.restored()

    def restore(self, frames: Sequence[bytes], *, from_backup: bool) -> None:
        interrupted = self.record.restore(frames)
        self.seating.restored()
        if interrupted:
            self.tell(self.table.resume(interrupted, self.clock.now()))
        if from_backup:
            # Its shoes may have been played on and revealed since the copy was made.
            if self.table.round:
                self.tell(self.table.void(self.clock.now()))
            self.shoes.retire()
            self.shoes.retire_next(replace_it=True)

    def snapshot(self) -> list[Event | SatOut]:
        """The events that bring a newcomer up to date: none that the table has not been told."""
        table = self.table
        events: list[Event | SatOut] = [*self.shoes.snapshot()]
        events += (Sat(seat, p.name, p.balance, p.bot) for seat, p in sorted(table.players.items()))
        if current := table.round:
            turns = filter(None, map(table.turn, current.turns))
            return [*events, *self.betting.snapshot(), *current.events, *turns]
        assert table.betting is not None
        events += [BettingOpened(table.betting), *self.betting.snapshot()]
        return [*events, *map(table.bet_placed, table.wagers)]

    def tell(self, events: list[Event]) -> None:
        """Takes the events of a bet, a deal, an action or a change of seats."""
        self.out.events += events
        self.moved = self.moved or bool(events)
        if (settled := self.table.settled) and settled is not self._recorded:
            self.record.settle(settled)
            self._recorded, self.moved = settled, False
            for name in self.seating.names.intersection(w.name for w in settled.start.wagers):
                self.absences.note(name, settled.events)

    def heard_from(self, name: str, *, bet: bool = False) -> None:
        """Of someone who has just answered the table, and so has seen all that came before."""
        self.absences.seen(name)
        # At an ordinary table, one may finish a hand on the way out.
        if bet or self.contest:
            self.betting.away.discard(name)

    def advance(self, *, may_deal: bool) -> None:
        """Does all that needs no one's word and no pause."""
        table, seating = self.table, self.seating
        self._played_by_people = self._played_by_people or bool(seating.names)
        while True:
            if seating.queue and not seating.full:
                self.tell(seating.sit(seating.queue.pop(next(iter(seating.queue))), None))
            elif not (current := table.round):
                self._between_rounds()
                if seating.queue and not seating.full:
                    continue
                if not (may_deal and self.betting.close_bets()):
                    return
                self._deal()
            elif not current.turns and not self.server.pace:
                self.tell(table.step(self.clock.now()))
            elif gone := seating.leaving and seating.leaving & current.turns.keys():
                self.tell(table.act_by_default(min(gone), self.clock.now(), left=True))
            else:
                return

    def waiting_on(self, viewers: Collection[str], *, paused: bool) -> Wait | None:
        """A pause stops every clock of a person's. The dealer and the bots finish their round."""
        current, timers = self.table.round, self.server.timers
        if current and not current.turns:
            return Wait((current.start.round, len(current.events)), self.server.pace)
        if paused:
            return None
        if not current:
            return self.betting.waiting_on(viewers)
        if not (seats := [seat for seat in current.turns if not self._is_bot(seat)]):
            return None
        turn = current.turns[seats[0]]
        if turn.insurance:
            wait = Wait((current.start.round, "insurance"), timers.insurance, True)
        else:
            wait = Wait(turn.decision, timers.turn, True)
        return self.betting.turn_clock(wait, seats, viewers)

    def time_out(self) -> list[Event]:
        table, now = self.table, self.clock.now()
        if not (current := table.round):
            return self.betting.time_out()
        if not current.turns:
            # An exposed dealer has no card to turn, and a step with no event would start no timer.
            return table.step(now) or table.step(now)
        for seat, turn in list(current.turns.items()):
            if not self._is_bot(seat) and current.turns.get(seat) is turn:
                self.betting.missed_turn(table.players[seat].name)
                self.tell(table.act_by_default(seat, now))
        return []

    def wake_bots(self, viewers: Collection[str], run: Callable[..., None]) -> None:
        """Call once the bots have seen every event."""
        table, betting = self.table, self.table.betting
        if not betting:
            for seat in table.round.turns if table.round else ():
                if (bot := self.bots.get(table.players[seat])) and (turn := table.turn(seat)):
                    bot.ask(seat, turn.decision, turn, partial(run, self._bot_acts, turn))
        elif self.betting.awake(viewers):
            for seat in self.betting.awaited():
                if bot := self.bots.get(player := table.players[seat]):
                    bot.ask(
                        seat, betting, None, partial(run, self._bot_bets, player, seat, betting)
                    )

    def close(self) -> None:
        """Between rounds: bets go back, and every secret comes out."""
        self.seating.queue.clear()
        self.table.order = None
        for seat in list(self.table.players):
            self.tell(self.table.vacate(seat))
        self.out.events += self.shoes.retire()
        self.shoes.retire_next(replace_it=False)
        self.record.save_seats(still_open=False)
        for bot in self.bots.values():
            self._workers.spawn(bot.close())

    def _add_bot(self, purse: Player, spec: str) -> None:
        # Code is loaded on the word of the configuration, never of the database.
        plays = spec if spec in BUILT_IN or spec in self.server.bots else "basic"
        where = self.config, self.server, self.clock, self._workers
        self.bots[purse] = HouseBot(plays, purse, *where, lambda: for_bots(self.snapshot()))

    def _between_rounds(self) -> None:
        self.betting.prepare()
        if self.seating.changed:
            for bot in self.bots.values():
                if bot.player not in self.table.players.values():
                    bot.stand_up()
        if self._played_by_people and not self.seating.names:
            self._played_by_people = False
            self.out.events += self.shoes.retire()
        # A tournament's table stays open after its last round, and its shoe is to be checked now.
        done = self.contest and self.contest.heat.over
        if self.shoes.cards and (self.shoes.cards.spent or done):
            self.out.events += self.shoes.retire()

    def _deal(self) -> None:
        shoe, started = self.shoes.ready()
        self.out.events += started
        self.tell(self.record.deal(shoe, self.clock.now()))

    def _bot_acts(self, turn: Turn, action: Any) -> list[Event]:
        now = self.table.turn(turn.seat)
        if not now or now.decision != turn.decision:
            return []
        if action in now.actions:
            return self.table.act(turn.seat, action, "bot", self.clock.now())
        return self.table.act_by_default(turn.seat, self.clock.now())

    def _bot_bets(self, bot: Player, seat: int, decision: int, answer: Any) -> list[Event]:
        table = self.table
        if table.betting != decision or table.players.get(seat) is not bot or seat in table.wagers:
            return []
        # It may have lost its chips at another table while it thought.
        self.betting.prepare()
        amount, side_bets = answer or (table.min_bet, None)
        try:
            return table.bet(seat, amount, side_bets) if amount else self.betting.sit_out(seat)
        except Refusal:
            return table.bet(seat, table.min_bet)

    def _is_bot(self, seat: int) -> bool:
        return self.table.players[seat] in self.bots


def for_bots(events: list[Event | SatOut]) -> list[Event]:
    return [event for event in events if not isinstance(event, SatOut)]
