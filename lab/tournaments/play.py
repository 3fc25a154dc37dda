"""One tournament of bots on the engine, with no delays."""

from functools import partial
from random import Random

from ...bots.bot import Bot
from ...bots.kept import Kept
from ...bots.seat import BotSeat
from ...engine import Event
from ...engine import events as ev
from ...engine.play.heat import Heat
from ...engine.play.proof import SECRET_BYTES, commit, proven_shoe
from ...engine.play.shoe import Shoe
from ...engine.play.table import Player
from ...engine.play.tournament import Tournament
from .series import Series


def play_tournament(series: Series, rng: Random, kept: Kept | None = None) -> Tournament:
    tournament = series.new_tournament()
    while not tournament.over:
        for heat in tournament.draw(rng):
            # A generator of its own, so that a table's cards do not depend on another's play.
            _HeatTable(series, heat, Random(rng.getrandbits(128)), kept or Kept()).play()
    return tournament


class _HeatTable:
    """As at a server, each of its bots catches up on the events when it is asked."""

    def __init__(self, series: Series, heat: Heat, rng: Random, kept: Kept) -> None:
        self._heat, self._rng = heat, rng
        self._table = table = series.format.new_table(series.rules)
        self._rules_json = series.rules.to_json()
        self._events: list[Event] = []
        self._seats: dict[int, BotSeat] = {}
        specs = dict(zip(series.names, series.bots, strict=True))

        def seat(number: int, name: str, bot: Bot | None) -> BotSeat:
            place = series.rules, series.model, number, table.min_bet, table.max_bet
            return BotSeat(specs[name] if bot is None else bot, *place, rng.getrandbits(128), name)

        for number, name in enumerate(heat.names, 1):
            self._seats[number] = kept.seat(name, partial(seat, number, name))
            self._events += table.sit(Player(name, heat.stack, bot=True), number)
        self._shown = dict.fromkeys(self._seats, 0)
        self._events.append(ev.BettingOpened(table.betting or 0))

    def play(self) -> None:
        rounds = shoes = 0
        while not self._heat.over:
            shoes += 1
            secret = self._rng.randbytes(SECRET_BYTES)
            proof = shoes, commit(secret, "tournament", shoes, self._rules_json)
            shoe = proven_shoe(self._table.rules, secret, proof[1], ())
            self._events += ev.ShoeCommitted(*proof), ev.ShoeStarted(*proof, ())
            while not (shoe.spent or self._heat.over):
                rounds += 1
                self._play_round(shoe, rounds)
            self._events.append(ev.ShoeRetired(*proof, (), secret.hex()))
        for number in self._seats:
            self._caught_up(number)

    def _play_round(self, shoe: Shoe, round_id: int) -> None:
        table, events = self._table, self._events
        events += self._heat.open_betting(table)
        while number := table.to_bet:
            events += table.bet(number, *self._caught_up(number).bet(table.players[number].balance))
        events += table.deal(shoe, round_id, 0)
        while current := table.round:
            if turn := table.turn(next(iter(current.turns), ev.DEALER)):
                events += table.act(turn.seat, self._caught_up(turn.seat).act(turn), "bot", 0)
            else:
                events += table.step(0)
        assert table.settled
        self._heat.settle(table.settled.events)

    def _caught_up(self, number: int) -> BotSeat:
        seat, shown = self._seats[number], self._shown[number]
        self._shown[number] = len(self._events)
        seat.see(self._events[shown:])
        return seat
