"""The exact model: the very cards in the hand, against the shoe less the cards known to be gone.

It works in worths, as `kernels` does, and turns them into EVs last.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from operator import mul
from typing import TypeAlias

from msgspec import Struct

from ...engine import Action, Card, Holding, Rules, Turn
from ...engine.rules.actions import STAND, Effect, effect_of, legal_actions
from ...engine.rules.holding import without_cards
from ...refusal import Refusal
from ..endings import NATURAL, pays
from ..suits import ThreeCardBonuses
from ..unseen import VALUES, Unseen
from .hands import EMPTY, number_of
from .kernels import NONE
from .splits import hands_allowed, split_worth
from .sweeps import Sweep, Sweeper
from .tables import Move, move_of

_Choice: TypeAlias = tuple[Move, Effect]


class Position(Struct, frozen=True):
    """What a hand is played against."""

    shown: Holding
    """The dealer's."""
    shoe: Unseen
    """With the hand's own cards still in it."""
    gone: tuple[Card, ...]
    """What has left the shoe, for the sake of its suits."""
    start: Holding
    """The hand before it had cards: split, redrawn or neither."""


class ExactModel:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._fresh = Unseen.fresh(rules)
        self._sweeper = Sweeper(rules)
        self._bonuses = ThreeCardBonuses(rules)
        self._choices = cache(self._choices)

    def evs(self, turn: Turn, seen: Sequence[Card] | None = None) -> dict[Action, float]:
        holding = turn.holding
        split = holding.split
        start = Holding(split=split) if split else Holding(redrawn=holding.redrawn)
        others = seen if seen is not None else (VALUES[split - 1],) if split else ()
        gone = (turn.up, *turn.discards, *others)
        at = Position(turn.dealer, self._fresh.without(gone), gone, start)
        played = self._played_out(at, turn.cards)

        hand = number_of(turn.cards)
        sweep = _every_hand(self._sweeper, at.shown, at.shoe, start) if seen is None else None
        if sweep is None or not sweep.reaches(hand):
            sweep = self._sweeper.sweep(at.shown, at.shoe, start, hand)
        if not played:
            raise Refusal(
                "dealer_natural",
                "Every card left would give the dealer blackjack, so this hand is never played. "
                "Check the cards seen.",
            )
        choices = self._choices(holding, tuple(turn.actions)).items()
        return {a: self._worth(at, sweep, turn.cards, c, turn.hands) / played for a, c in choices}

    def expected_return(self) -> float:
        total = 0.0
        for value in VALUES:
            if chance := self._fresh.chance(value.points):
                shown = Holding().plus(value.points)
                for up, share in self._bonuses.suits_of(value, ()):
                    at = Position(shown, self._fresh.without([up]), (up,), Holding())
                    total += chance * share * (self._deal(at) + self._ended_by_peek(at))
        return total

    def _played_out(self, at: Position, cards: Sequence[Card]) -> float:
        """The chance that a peek lets the round go on."""
        left, peeked = at.shoe.without(cards), self._sweeper.dealer(at.shown).peeked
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
        sweep = _every_hand(self._sweeper, at.shown, at.shoe, at.start)
        total = 0.0
        for values, chance in _two_cards(at.shoe):
            choices = self._choices(at.start.plus_cards(values)).values()
            discarding = not all(effect.hands[0].count for _, effect in choices)
            suits_matter = discarding or self._bonuses.third_card(values)
            for cards, share in self._suits(at, values) if suits_matter else [(values, 1.0)]:
                total += chance * share * max(self._worth(at, sweep, cards, c) for c in choices)
        return total

    def _suits(
        self, at: Position, values: Sequence[Card]
    ) -> Iterator[tuple[tuple[Card, Card], float]]:
        for first, share in self._bonuses.suits_of(values[0], at.gone):
            for second, further in self._bonuses.suits_of(values[1], (*at.gone, first)):
                yield (first, second), share * further

    def _choices(self, hand: Holding, offered: tuple[Action, ...] = ()) -> dict[Action, _Choice]:
        actions = offered or legal_actions(self._rules, hand) or (STAND,)
        effects = {action: effect_of(self._rules, hand, action) for action in actions}
        return {action: (move_of(hand, action, each), each) for action, each in effects.items()}

    def _worth(
        self, at: Position, sweep: Sweep, cards: tuple[Card, ...], choice: _Choice, hands: int = 1
    ) -> float:
        move, effect = choice
        if effect.ends:
            return sweep.worth(number_of(cards), move)
        after = effect.hands[0]
        if effect.draws:
            return sweep.worth(number_of(cards), move) + self._bonus(at, sweep, cards, after)
        start, shoe = without_cards(after), at.shoe.without(cards[after.count :])
        if len(effect.hands) == 1:
            return self._deal(Position(at.shown, shoe, at.gone + cards, start))
        allowed = hands_allowed(self._rules, start, hands)
        return _split(self._sweeper, at.shown, shoe, start, allowed)

    def _bonus(self, at: Position, sweep: Sweep, cards: tuple[Card, ...], hand: Holding) -> float:
        """What a three-card bonus adds to a draw. The sweep knows no ranks and no suits."""
        value = self._bonuses.third_card(cards)
        if value is None or not (chance := at.shoe.without(cards).chance(value.points)):
            return 0.0
        endings = sweep.endings[sweep.rows[number_of((*cards, value))]].tolist()
        return chance * sum(
            share * sum(map(mul, endings, self._bonuses.extra_pays(hand, cards, third)))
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
def _every_hand(sweeper: Sweeper, shown: Holding, shoe: Unseen, start: Holding) -> Sweep:
    root = number_of([VALUES[start.split - 1]]) if start.split else EMPTY
    return sweeper.sweep(shown, shoe, start, root)


@lru_cache(maxsize=8192)
def _split(sweeper: Sweeper, shown: Holding, shoe: Unseen, start: Holding, hands: int) -> float:
    return split_worth(sweeper, shown, shoe, start, hands, _every_hand(sweeper, shown, shoe, start))
