"""An engine table, stopped wherever an agent is to answer. Both environments play one."""

from copy import copy
from typing import Any

from numpy.random import Generator

from ..engine import CHIP, RoundEvent, Rules
from ..engine.events import Acted, Settled
from ..engine.play.hands import Hand, Seat
from ..engine.play.round import Round
from ..engine.play.table import Player, Table
from ..refusal import Refusal
from .asking import ACTIONS, BET, NOTHING, Ask, read_action
from .shoes import WatchedShoe

ONLY_STAND = (0,)

_ENDLESS = 2**62
"""A balance that no training run can lose."""


class Game:
    """An episode is a round. Without `bets` to choose from, every seat bets one chip."""

    def __init__(self, rules: Rules, names: tuple[str, ...], bets: tuple[int, ...]) -> None:
        self.rules, self.names, self.bets = rules, names, bets
        self.actions = len(ACTIONS) + len(bets)
        self.table = self._new_table()
        self.order = tuple(self.table.players)
        """The seats of this round, as they bet and play."""
        self.ask: Ask | None = None
        """None between episodes."""
        self.rewards: dict[int, float] = {}
        """By seat, for those whose episode is over."""
        self.events: list[RoundEvent] = []
        """Of this round. Empty until it is dealt, as `seats` and `dealer` are."""
        self.seats: dict[int, Seat] = {}
        self.dealer = Hand()
        self._shoe: WatchedShoe | None = None
        self._unasked: list[int] = []

    @property
    def seen(self) -> list[int]:
        assert self._shoe
        return self._shoe.counts

    @property
    def rounds_left(self) -> int:
        return 1

    def stack_of(self, seat: int) -> float:
        """In chips, where there is one to lose."""
        return 0

    def begin(self, rng: Generator, *, new_shoe: bool) -> None:
        """An episode that is still going is given up, and the cards dealt in it stay gone."""
        if self.ask:
            if self._shoe and self.table.round:
                self._shoe.see(self.table.void(0))
            self.table = self._new_table()
        if new_shoe:
            self._shoe = None
        self._rng, self.rewards = rng, {}
        self._open_round()
        self.ask = self._play_on()

    def answer(self, answer: object) -> bool:
        """Returns whether it was legal. If not, the seat does what a table's timer would."""
        if not (ask := self.ask):
            raise Refusal("hand_over", "No episode is in play. Call reset() before step().")
        assert self._shoe
        wanted = read_action(answer, self.actions)
        number = wanted if wanted in ask.legal else ask.legal[0]
        if ask.turn:
            self._shoe.see(self.table.act(ask.seat, ACTIONS[number], "bot", 0))
        elif ask.question == BET:
            self.table.bet(ask.seat, self.chips_for(ask.seat, number) * CHIP)
        self.ask = self._play_on()
        return number == wanted

    def chips_for(self, seat: int, number: int) -> int:
        """What a bet's number puts on each hand: all that the seat can, if it has too little."""
        return min(self.bets[number - len(ACTIONS)], self._most(seat))

    def _most(self, seat: int) -> int:
        return self.table.players[seat].balance // (CHIP * self.rules.hands_dealt)

    def _new_table(self) -> Table:
        bets = self.bets or (1,)
        table = Table(self.rules, len(self.names), bets[0] * CHIP, bets[-1] * CHIP)
        for seat, name in enumerate(self.names, 1):
            table.sit(Player(name, _ENDLESS, bot=True), seat)
        return table

    def _open_round(self) -> None:
        if not self._shoe or self._shoe.cards.spent:
            self._shoe = WatchedShoe(self.rules, self._rng.bit_generator.random_raw())
        self.events, self.seats, self.dealer = [], {}, Hand()
        self._unasked = [*self.order]

    def _play_on(self) -> Ask | None:
        table, shoe = self.table, self._shoe
        assert shoe
        if not self.events:
            for seat in self.order[len(table.wagers) :]:
                if self.bets:
                    return self._ask_for_bet(seat)
                table.bet(seat, CHIP)
            shoe.see(table.deal(shoe.cards, 1, 0))
            self._follow(table.round or table.settled)
        if table.round and (turn := table.turn(next(iter(table.round.turns), 0))):
            if turn.seat in self._unasked:
                self._unasked.remove(turn.seat)
            return Ask.of(turn)
        if self._unasked:
            # Before the dealer plays, so that the hole card is still down.
            return Ask(self._unasked.pop(0), NOTHING, ONLY_STAND)
        while table.round:
            shoe.see(table.step(0))
        return self._settle()

    def _ask_for_bet(self, seat: int) -> Ask:
        most = self._most(seat)
        choices = min(len(self.bets), 1 + sum(bet < most for bet in self.bets))
        return Ask(seat, BET, tuple(range(len(ACTIONS), len(ACTIONS) + choices)))

    def _follow(self, current: Round | None) -> None:
        assert current
        self.events, (self.seats, self.dealer) = current.events, current.face_up

    def _settle(self) -> Ask | None:
        last = self.events[-len(self.order) - 1 :]
        self.rewards = {each.seat: each.net / CHIP for each in last if type(each) is Settled}
        return None

    def __getstate__(self) -> dict[str, Any]:
        """A round in play is a generator, which cannot be copied. So it is played again."""
        table, current = copy(self.table), self.table.round
        table.round = table.settled = None
        begun = current and (current.start, current.first_place)
        return vars(self) | {"table": table, "_begun": begun}

    def __setstate__(self, state: dict[str, Any]) -> None:
        begun = state.pop("_begun")
        vars(self).update(state)
        if begun and self._shoe:
            start, place = begun
            self._shoe.rewind(place)
            self.table.round = current = Round(self.rules, self._shoe.cards, start)
            for event in self.events:
                if type(event) is Acted:
                    current.act(event.seat, event.action, event.source, 0, event.unaffordable)
            self._follow(current)
