"""One table of bots on the engine, with no delays."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias

from ...bots.bot import Bot
from ...bots.kept import Kept
from ...bots.seat import BotSeat
from ...bots.tabled import Tabled
from ...engine import Action, Amount, Event, RoundEvent, Turn
from ...engine import events as ev
from ...engine.play.round import Round
from ...engine.play.shoe import Shoe
from ...engine.play.table import Player
from ...engine.rules import MAX_SEATS
from ...solver.solver import solver_for
from ...store.names import STAND_IN
from ...strategy.files import USUAL, built_in_strategy
from ...strategy.playbook import Playbook
from ..plan import MIN_BET, Plan
from ..tally import Row

AsideRow: TypeAlias = tuple[int, int, int, str, Amount, Amount]
"""A round of a shoe, a seat and its count, and then one bet's name, stake and net."""


def reserve(plan: Plan) -> Amount:
    """A balance that can afford any play."""
    # Four quadrupled hands, insurance and eight side bets come to 24.5 bets.
    return 25 * plan.max_bet * plan.rules.hands_dealt * 2**plan.rules.redoubles


def refill(reserve: Amount, balance: Amount) -> Amount:
    """What a bot is given before a round."""
    return 4 * reserve - balance if balance < reserve else 0


class BotTable:
    def __init__(
        self, plan: Plan, specs: tuple[str, ...], seed: str, kept: Kept | None = None
    ) -> None:
        kept = kept or Kept()
        self._rules, self._table, self._reserve = plan.rules, plan.new_table(), reserve(plan)
        self._solver = solver_for(plan.rules, plan.model)
        self._seats: dict[int, BotSeat] = {
            number: kept.seat(number, partial(plan.seat, spec, number, f"{seed}/{number}"))
            for number, spec in enumerate(specs, 1)
        }
        self._watchers = [seat for seat in self._seats.values() if seat.watches]
        traits = dict(enumerate(map(plan.traits, specs), 1))
        self.aside = [number for number, each in traits.items() if each.bets_aside]
        self._counters = [n for n, each in traits.items() if each.counts or each.bets_aside]
        self._usual = Playbook(built_in_strategy(USUAL), plan.rules, plan.model)
        self._tags = self._usual.counting.steps if self._usual.counting else {}
        self._counts = [0] * (len(specs) + 1)
        """By seat, the place of its count at the bet."""
        self._rounds = self._running = 0
        self._lost: list[float] = []
        self._sitting = [
            (number, seat, Player(seat.name, refill(self._reserve, 0), bot=True))
            for number, seat in self._seats.items()
        ]
        for number, _, player in self._sitting:
            self.show(self._table.sit(player, number))
        self.show([ev.BettingOpened(self._table.betting or 0)])
        self._flat = self._wagers() if all(spec == "basic" for spec in specs) else ()
        """The wagers of every round, if they cannot change."""

    def show(self, events: list[Event]) -> None:
        for seat in self._watchers:
            seat.show(events)

    def play_round(self, shoe: Shoe) -> tuple[list[RoundEvent], list[Row]]:
        """The round's history, and a row for each seat."""
        self._rounds += 1
        self._lost = [0.0] * (MAX_SEATS + 1)
        if self._flat:
            history = self._play_unwatched(shoe, self._flat, self._solver.best)
            return history, self._rows(history)
        for _, _, player in self._sitting:
            if given := refill(self._reserve, player.balance):
                player.balance += given
                self.show([ev.Balances({player.name: player.balance})])
        if self._watchers or self._counters:
            history = self._play_watched(shoe)
            return history, self._rows(history)
        wagers = self._wagers()
        history = (
            self._play_unwatched(shoe, wagers, self._choose) if wagers else self._stand_in(shoe)
        )
        rows = self._rows(history)
        for (_, _, player), row in zip(self._sitting, rows, strict=True):
            player.balance += row[1]
        return history, rows

    def asides(self, history: list[RoundEvent], number: int) -> Iterator[AsideRow]:
        """Of the round just played, for the bots that may place side bets."""
        start, end = history[0], history[-1]
        assert type(start) is ev.RoundStarted and type(end) is ev.RoundEnded
        wagers = {w.seat: w for w in start.wagers if w.seat in self.aside and w.name != STAND_IN}
        for each in () if end.void else history:
            if type(each) is ev.Settled and (wager := wagers.get(each.seat)):
                sides = [(r.bet, r.stake, r.net) for r in each.results if r.bet in wager.side_bets]
                main = "main", wager.bet * wager.hands, each.net - sum(side[2] for side in sides)
                count = self._counts[each.seat]
                for bet, stake, net in (main, *sides):
                    yield number, each.seat, count, bet, stake, net

    def _wagers(self) -> tuple[ev.Wager, ...]:
        hands = self._rules.hands_dealt
        return tuple(
            ev.Wager(number, seat.name, *bets, hands)
            for number, seat, player in self._sitting
            if (bets := seat.bet(player.balance))[0]
        )

    def _play_watched(self, shoe: Shoe) -> list[RoundEvent]:
        table = self._table
        if not shoe.dealt:
            self._running = 0
        for number in self._counters:
            self._counts[number] = self._count_of(self._seats[number].bot, shoe)
        for number, seat, player in self._sitting:
            if (bets := seat.bet(player.balance))[0]:
                self.show(table.bet(number, *bets))
        history = self._deal(shoe) if table.wagers else self._stand_in(shoe)
        for each in history:
            if type(each) is ev.Dealt:
                self._running += self._tags.get(each.card, 0)
        return history

    def _count_of(self, bot: Bot, shoe: Shoe) -> int:
        """A Python bot's own count cannot be known."""
        if isinstance(bot, Tabled):
            return bot.count - bot.playbook.counts[0]
        return self._usual.count_at(self._running, shoe.dealt) - self._usual.counts[0]

    def _deal(self, shoe: Shoe) -> list[RoundEvent]:
        table = self._table
        self.show(table.deal(shoe, self._rounds, 0))
        while current := table.round:
            if current.turns:
                turn = next(iter(current.turns.values()))
                self.show(table.act(turn.seat, self._choose(turn), "bot", 0))
            else:
                self.show(table.step(0))
        assert table.settled
        return table.settled.events

    def _stand_in(self, shoe: Shoe) -> list[RoundEvent]:
        """In the next seat, or at a full table the last."""
        seat, hands = min(len(self._seats) + 1, MAX_SEATS), self._rules.hands_dealt
        wager = ev.Wager(seat, STAND_IN, MIN_BET, {}, hands)
        history = self._play_unwatched(shoe, (wager,), self._solver.best)
        self.show([*history, ev.BettingOpened(self._table.betting or 0)])
        return history

    def _play_unwatched(
        self, shoe: Shoe, wagers: tuple[ev.Wager, ...], choose: Callable[[Turn], Action]
    ) -> list[RoundEvent]:
        """With no one to tell and every stake affordable, a `Table` would only add to the cost."""
        current = Round(self._rules, shoe, ev.RoundStarted(self._rounds, 0, wagers))
        turns = current.turns
        while not current.over:
            if turns:
                seat = next(iter(turns))
                current.act(seat, choose(turns[seat]), "bot", 0)
            else:
                current.step()
        return current.events

    def _choose(self, turn: Turn) -> Action:
        seat = self._seats[turn.seat]
        # The solver's own play needs no checking, and gives up nothing.
        if type(seat.bot) is Bot:
            return self._solver.best(turn)
        action, advice = seat.act(turn), self._solver.price(turn)
        self._lost[turn.seat] += advice.evs[advice.best] - advice.evs[action]
        return action

    def _rows(self, events: list[RoundEvent]) -> list[Row]:
        start, end, counts = events[0], events[-1], self._counts
        assert type(start) is ev.RoundStarted and type(end) is ev.RoundEnded
        rows: list[Row] = [(0, 0, 0.0, 0, 0, count) for count in counts[1:]]
        wagers = () if start.wagers[0].name == STAND_IN else start.wagers
        for place, wager in enumerate(wagers, -len(wagers) - 1):
            seat, net, stake, hands, lost = wager.seat, 0, 0, 0, 0.0
            if not end.void:
                settled, lost = events[place], self._lost[seat] * wager.bet
                assert type(settled) is ev.Settled
                for result in settled.results:
                    net += result.net
                    stake += result.stake
                    hands += result.bet == "main"
            rows[seat - 1] = (wager.bet * wager.hands, net, lost, stake, hands, counts[seat])
        return rows
