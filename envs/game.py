"""The engine's rounds, stopped wherever an agent is to answer. Both environments play them."""

from typing import Any

from numpy.random import Generator

from ..engine import CHIP, Action, RoundEvent, Rules, Turn
from ..engine.events import Acted, Dealt, Reshuffled, RoundStarted, Settled, Wager
from ..engine.play.hands import Hand, Seat
from ..engine.play.round import Round
from ..engine.play.shoe import Shoe
from ..engine.play.table import Table
from ..refusal import Refusal
from .asking import ACTIONS, BET, NOTHING, Ask, read_action
from .shoes import seeded_shoe

ONLY_STAND = (0,)


class Game:
    """An episode is a round. Without `bets` to choose from, every seat bets one chip."""

    def __init__(self, rules: Rules, names: tuple[str, ...], bets: tuple[int, ...]) -> None:
        self.rules, self.names, self.bets = rules, names, bets
        self.actions = len(ACTIONS) + len(bets)
        self.order = tuple(range(1, len(names) + 1))
        """The seats of this round, as they bet and play."""
        self.ask: Ask | None = None
        """None between episodes."""
        self.rewards: dict[int, float] = {}
        """By seat, for those whose episode is over."""
        self.wagers: list[Wager] = []
        self.round: Round | None = None
        """None before the deal and after the settlement."""
        self.events: list[RoundEvent] = []
        """Of this round. Empty until it is dealt, as `seats` and `dealer` are."""
        self.seats: dict[int, Seat] = {}
        self.dealer = Hand()
        self.seen = [0] * 10
        """How many cards of each value, from aces, have been face up since the shuffle."""
        self._shoe: Shoe | None = None
        self._seed = self._counted = 0
        self._unasked: list[int] = []
        self._new_table()  # It refuses seats and bets that no table takes.

    def begin(self, rng: Generator, *, new_shoe: bool) -> None:
        """An episode that is still going is given up, and the cards dealt in it stay gone."""
        if self.round and not self.round.over:
            self.round.void()
            self._count()
        if new_shoe:
            self._shoe = None
        self._rng, self.rewards = rng, {}
        self._open_round()
        self.ask = self._play_on()

    def answer(self, answer: object) -> bool:
        """Returns whether it was legal. If not, the seat does what a table's timer would."""
        if not (ask := self.ask):
            raise Refusal("hand_over", "No episode is in play. Call reset() before step().")
        wanted = read_action(answer, self.actions)
        number = wanted if wanted in ask.legal else ask.legal[0]
        if ask.turn:
            self._act(ask.seat, ACTIONS[number])
        elif ask.question == BET:
            self._bet(ask.seat, self.choices(ask.seat)[number - len(ACTIONS)])
        self.ask = self._play_on()
        return number == wanted

    def _new_table(self) -> Table:
        bets = self.bets or (1,)
        return Table(self.rules, len(self.names), bets[0] * CHIP, bets[-1] * CHIP)

    def _open_round(self) -> None:
        if not self._shoe or self._shoe.spent:
            self._seed, self.seen = self._rng.bit_generator.random_raw(), [0] * 10
            self._shoe = seeded_shoe(self.rules, self._seed)
        self.wagers, self.events, self.seats, self.dealer = [], [], {}, Hand()
        self.round, self._unasked, self._counted = None, [*self.order], 0

    def _play_on(self) -> Ask | None:
        if not (current := self.round):
            for seat in self.order[len(self.wagers) :]:
                if self.bets:
                    numbers = range(len(ACTIONS), len(ACTIONS) + len(self.choices(seat)))
                    return Ask(seat, BET, tuple(numbers))
                self._bet(seat, 1)
            assert self._shoe
            self._follow(current := self._deal(self._shoe))
        ask = None
        if current.turns:
            ask = Ask.of(self._turn(next(iter(current.turns.values()))))
            if ask.seat in self._unasked:
                self._unasked.remove(ask.seat)
        elif self._unasked:
            # Before the dealer plays, so that the hole card is still down.
            ask = Ask(self._unasked.pop(0), NOTHING, ONLY_STAND)
        else:
            self._play_dealer(current)
        self._count()
        return ask or self._settle()

    def _follow(self, current: Round) -> None:
        self.round, self.events = current, current.events
        self.seats, self.dealer = current.face_up

    def _count(self) -> None:
        fresh, self._counted = self.events[self._counted :], len(self.events)
        if Reshuffled in map(type, fresh):
            # All has gone back into the shoe but the cards of this round.
            fresh, self.seen = self.events, [0] * 10
        for event in fresh:
            if type(event) is Dealt:
                self.seen[event.card.points - 1] += 1

    # A tournament does the rest with chips. Here every stake is affordable, and a `Table` would
    # only add to the cost.

    @property
    def rounds_left(self) -> int:
        return 1

    def stack_of(self, seat: int) -> float:
        return 0

    def choices(self, seat: int) -> tuple[int, ...]:
        """The chips that each legal bet puts on a hand."""
        return self.bets

    def _bet(self, seat: int, chips: int) -> None:
        hands = self.rules.hands_dealt
        self.wagers.append(Wager(seat, self.names[seat - 1], chips * CHIP, {}, hands))

    def _deal(self, shoe: Shoe) -> Round:
        return Round(self.rules, shoe, RoundStarted(1, 0, tuple(self.wagers)))

    def _turn(self, turn: Turn) -> Turn:
        return turn

    def _act(self, seat: int, action: Action) -> None:
        assert self.round
        self.round.act(seat, action, "bot", 0)

    def _play_dealer(self, current: Round) -> None:
        while not current.over:
            current.step()

    def _settle(self) -> Ask | None:
        self.round = None
        for event in self.events[-len(self.order) - 1 :]:
            if type(event) is Settled:
                self.rewards[event.seat] = event.net / CHIP
        return None

    # A shoe and a round hold generators, which cannot be copied. So a copy deals both again.

    def __getstate__(self) -> dict[str, Any]:
        current, shoe = self.round, self._shoe
        dealt = current.first_place if current else shoe.dealt if shoe and not shoe.spent else None
        return vars(self) | {"_shoe": dealt, "round": current and current.start}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _shoe=None, round=None)
        if state["_shoe"] is None:
            return
        self._shoe = seeded_shoe(self.rules, self._seed, state["_shoe"])
        if state["round"]:
            current = Round(self.rules, self._shoe, state["round"])
            for event in self.events:
                if type(event) is Acted:
                    current.act(event.seat, event.action, event.source, 0, event.unaffordable)
            self._follow(current)
