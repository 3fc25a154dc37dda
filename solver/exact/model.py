"""The exact model: the very cards in the hand, against the shoe less the cards known to be gone.

It works in worths, as `kernels` does, and turns them into EVs last.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from operator import mul

from msgspec import Struct

from ...engine.cards import Card
from ...engine.events import Turn
from ...engine.rules import Rules
from ...engine.rules.actions import HIT, REDRAW, SPLIT, STAND, Action, legal_actions
from ...engine.rules.holding import Holding
from ...refusal import Refusal
from ..compiling import compile_kernels
from ..endings import NATURAL, pays
from ..suits import ThreeCardBonuses
from ..unseen import VALUES, Unseen
from .hands import EMPTY, number_of
from .kernels import NONE
from .splits import hands_allowed, split_worth
from .sweeps import Sweep, Sweeper


class Position(Struct, frozen=True):
    """What a hand is played against."""

    up: int
    shoe: Unseen
    """With the hand's own cards still in it."""
    gone: tuple[Card, ...]
    """What has left the shoe, for the sake of its suits."""
    start: Holding
    """The hand before it had cards: split, redrawn or neither."""


class ExactModel:
    def __init__(self, rules: Rules) -> None:
        compile_kernels()
        self._rules = rules
        self._fresh = Unseen.fresh(rules)
        self._sweeper = Sweeper(rules)
        self._bonuses = ThreeCardBonuses(rules)

    def evs(self, turn: Turn, seen: Sequence[Card] | None = None) -> dict[Action, float]:
        split = turn.cards[0].points if turn.hands > 1 else 0
        start = Holding(split=split) if split else Holding(redrawn=bool(turn.discards))
        others = seen if seen is not None else (VALUES[split - 1],) if split else ()
        gone = (turn.up, *turn.discards, *others)
        at = Position(turn.up.points, self._fresh.without(gone), gone, start)
        played = self._played_out(at, turn.cards)

        hand = number_of(turn.cards)
        sweep = _every_hand(self._sweeper, at.up, at.shoe, start) if seen is None else None
        if sweep is None or not sweep.reaches(hand):
            sweep = self._sweeper.sweep(at.up, at.shoe, start, hand)
        if not played:
            raise Refusal(
                "dealer_natural",
                "Every card left would give the dealer blackjack, so this hand is never played. "
                "Check the cards seen.",
            )
        return {
            action: self._worth(at, sweep, turn.cards, action, turn.hands, turn.bets) / played
            for action in turn.actions
        }

    def expected_return(self) -> float:
        total = 0.0
        for value in VALUES:
            if chance := self._fresh.chance(value.points):
                for up, share in self._bonuses.suits_of(value, ()):
                    at = Position(up.points, self._fresh.without([up]), (up,), Holding())
                    total += chance * share * (self._deal(at) + self._ended_by_peek(at))
        return total

    def _played_out(self, at: Position, cards: Sequence[Card]) -> float:
        """The chance that a peek lets the round go on."""
        left, peeked = at.shoe.without(cards), self._sweeper.dealer(at.up).peeked
        return 1.0 if peeked == NONE else 1 - left.chance(peeked + 1)

    def _ended_by_peek(self, at: Position) -> float:
        """The part of a deal's EV that its worth leaves out."""
        return sum(
            chance * shown * pays(self._rules, at.start.plus_cards(cards))[NATURAL]
            for cards, chance in _two_cards(at.shoe)
            if (shown := 1 - self._played_out(at, cards))
        )

    def _deal(self, at: Position) -> float:
        """The worth of two new cards, played at their best."""
        sweep = _every_hand(self._sweeper, at.up, at.shoe, at.start)
        total = 0.0
        for values, chance in _two_cards(at.shoe):
            actions = legal_actions(self._rules, at.start.plus_cards(values)) or (STAND,)
            suits_matter = REDRAW in actions or self._bonuses.third_card(values)
            for cards, share in self._suits(at, values) if suits_matter else [(values, 1.0)]:
                total += chance * share * max(self._worth(at, sweep, cards, a) for a in actions)
        return total

    def _suits(
        self, at: Position, values: Sequence[Card]
    ) -> Iterator[tuple[tuple[Card, Card], float]]:
        for first, share in self._bonuses.suits_of(values[0], at.gone):
            for second, further in self._bonuses.suits_of(values[1], (*at.gone, first)):
                yield (first, second), share * further

    def _worth(
        self,
        at: Position,
        sweep: Sweep,
        cards: tuple[Card, ...],
        action: Action,
        hands: int = 1,
        bets: int = 1,
    ) -> float:
        if action is SPLIT:
            start = Holding(split=cards[0].points)
            allowed = hands_allowed(self._rules, start, hands)
            return _split(self._sweeper, at.up, at.shoe.without(cards[1:]), start, allowed)
        if action is REDRAW:
            shoe = at.shoe.without(cards)
            return self._deal(Position(at.up, shoe, at.gone + cards, Holding(redrawn=True)))
        worth = sweep.worth(number_of(cards), action, bets)
        return worth + self._bonus(at, sweep, cards) if action is HIT else worth

    def _bonus(self, at: Position, sweep: Sweep, cards: tuple[Card, ...]) -> float:
        """What a three-card bonus adds to a hit. The sweep knows no ranks and no suits."""
        value = self._bonuses.third_card(cards)
        if value is None or not (chance := at.shoe.without(cards).chance(value.points)):
            return 0.0
        endings = sweep.endings[sweep.rows[number_of((*cards, value))]].tolist()
        return chance * sum(
            share * sum(map(mul, endings, self._bonuses.extra_pays(at.start, (*cards, third))))
            for third, share in self._bonuses.suits_of(value, at.gone + cards)
        )


def _two_cards(shoe: Unseen) -> Iterator[tuple[tuple[Card, Card], float]]:
    """Each hand that the shoe can deal, in either order, with its chance."""
    for first, second in combinations_with_replacement(VALUES, 2):
        chance = shoe.chance(first.points)
        if chance and (chance := chance * shoe.without([first]).chance(second.points)):
            yield (first, second), chance if first is second else 2 * chance


# These two serve every variant in the process, so that memory has one bound. A fresh shoe has 110
# sweeps, of about 15 MB in all.


@lru_cache(maxsize=128)
def _every_hand(sweeper: Sweeper, up: int, shoe: Unseen, start: Holding) -> Sweep:
    root = number_of([VALUES[start.split - 1]]) if start.split else EMPTY
    return sweeper.sweep(up, shoe, start, root)


@lru_cache(maxsize=8192)
def _split(sweeper: Sweeper, up: int, shoe: Unseen, start: Holding, hands: int) -> float:
    return split_worth(sweeper, up, shoe, start, hands, _every_hand(sweeper, up, shoe, start))
