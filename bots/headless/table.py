"""One table of bots on the engine, with no delays."""

from typing import TypeAlias

from msgspec import Struct

from ...engine.chips import Amount
from ...engine.events import (
    Balances,
    BettingOpened,
    Dealt,
    Event,
    RoundEnded,
    RoundEvent,
    RoundStarted,
    Settled,
)
from ...engine.shoe import Shoe
from ...engine.table import Player
from ...solver.counting import tag
from ...solver.solver import solver_for
from ..bot import Bot
from ..hilo import COUNTS, whole_count
from ..plan import Plan
from ..seat import BotSeat

Row: TypeAlias = tuple[Amount, Amount, float, Amount, int, int]
"""As `tally.ROW`."""


class Funds(Struct, frozen=True):
    """A bot under the `floor` is brought up to the `ceiling`, so that it can afford any round."""

    floor: Amount
    ceiling: Amount

    @classmethod
    def of(cls, plan: Plan) -> "Funds":
        # Four quadrupled hands, insurance and five side bets come to 21.5 bets.
        return cls(25 * plan.max_bet, 100 * plan.max_bet)


class BotTable:
    def __init__(self, plan: Plan, specs: tuple[str, ...], seed: str) -> None:
        self._rules = plan.rules
        self._table = plan.new_table()
        self._funds = Funds.of(plan)
        self._price = solver_for(plan.rules, plan.model).price
        self._seats: dict[int, BotSeat] = {
            number: plan.seat(spec, number, f"{seed}/{number}")
            for number, spec in enumerate(specs, 1)
        }
        self._watchers = [seat for seat in self._seats.values() if seat.watches]
        self._counted = any(map(plan.is_counter, specs))
        # The solver's own play gives up nothing, so it is not priced twice.
        self._unpriced = {n for n, seat in self._seats.items() if type(seat.bot) is Bot}
        self._rounds = self._running = 0
        for number, seat in self._seats.items():
            self.show(self._table.sit(Player(seat.name, self._funds.ceiling, bot=True), number))
        self.show([BettingOpened(self._table.betting or 0)])

    def show(self, events: list[Event]) -> None:
        for seat in self._watchers:
            seat.see(events)

    def play_round(self, shoe: Shoe) -> tuple[list[RoundEvent], list[Row]]:
        """The round's history, and a row for each seat."""
        table, seats, watched = self._table, self._seats, bool(self._watchers)
        if not shoe.dealt:
            self._running = 0
        count = whole_count(self._rules, self._running, shoe.dealt) if self._counted else COUNTS[0]
        self._take_bets()
        self._rounds += 1
        events = table.deal(shoe, self._rounds, 0)
        current, lost = table.round, [0.0] * (len(seats) + 1)
        assert current
        while True:
            if watched:
                self.show(events)
            if current.over:
                break
            if not current.turns:
                events = table.step(0)
                continue
            number, turn = next(iter(current.turns.items()))
            action = seats[number].act(turn)
            if number not in self._unpriced:
                advice = self._price(turn)
                lost[number] += advice.evs[advice.best] - advice.evs[action]
            events = table.act(number, action, "bot", 0)
        if self._counted:
            self._running += sum(tag(each.card) for each in current.events if type(each) is Dealt)
        return current.events, _rows(current.events, lost, count - COUNTS[0])

    def _take_bets(self) -> None:
        table, floor = self._table, self._funds.floor
        for number, seat in self._seats.items():
            player = table.players[number]
            if player.balance < floor:
                player.balance = self._funds.ceiling
                self.show([Balances({player.name: player.balance})])
            events = table.bet(number, *seat.bet(player.balance))
            if self._watchers:
                self.show(events)


def _rows(events: list[RoundEvent], lost: list[float], count: int) -> list[Row]:
    start, end = events[0], events[-1]
    assert type(start) is RoundStarted and type(end) is RoundEnded
    if end.void:
        return [(wager.bet, 0, 0.0, 0, 0, count) for wager in start.wagers]
    rows: list[Row] = []
    for wager, settled in zip(start.wagers, events[-len(lost) : -1], strict=True):
        assert type(settled) is Settled
        net = stake = hands = 0
        for result in settled.results:
            net += result.net
            stake += result.stake
            hands += result.bet == "main"
        rows.append((wager.bet, net, lost[wager.seat] * wager.bet, stake, hands, count))
    return rows
