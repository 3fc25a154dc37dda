"""The quick model: each value's chance comes from one deck, and never changes.

It leaves out card removal, resplits and the three-card bonuses.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from operator import mul

from msgspec.structs import replace

from ..engine.events import Turn
from ..engine.rules import Rules
from ..engine.rules.actions import (
    HIT,
    RAISES,
    REDRAW,
    SPLIT,
    STAND,
    Action,
    dealer_draws,
    dealer_peeks,
    legal_actions,
)
from ..engine.rules.holding import Holding
from .endings import ENDINGS, NATURAL, ending_of, pays, split_start


class InfiniteModel:
    def __init__(self, rules: Rules, weights: Mapping[int, float] | None = None) -> None:
        """`weights`, by points, stand in for the deck: a counter tilts it to find an index."""
        self._rules = rules
        deck = weights or Counter(card.points for card in rules.deck)
        self._chances = [(points, weight / sum(deck.values())) for points, weight in deck.items()]
        # Memoised for each model, so that the tables go when it does.
        self._actions = cache(self._actions)
        self._dealer = cache(self._dealer)
        self._endings = cache(self._endings)
        self._next = cache(self._next)
        self._pays = cache(self._pays)
        self._value = cache(self._value)

    def evs(self, turn: Turn) -> dict[Action, float]:
        return {action: self._ev(turn.holding, turn.up.points, action) for action in turn.actions}

    def expected_return(self) -> float:
        return sum(
            up_chance * first_chance * chance * self._dealt(hand, up)
            for up, up_chance in self._chances
            for first, first_chance in self._next(Holding())
            for hand, chance in self._next(first)
        )

    def _dealt(self, hand: Holding, up: int) -> float:
        """The value of the first two cards, before any peek."""
        peeks = dealer_peeks(self._rules, up)
        shown = self._dealer(Holding().plus(up))[NATURAL] if peeks else 0.0
        return shown * self._pays(hand, STAND)[NATURAL] + (1 - shown) * self._value(hand, up)

    def _value(self, hand: Holding, up: int) -> float:
        """The EV of the best play."""
        if hand.count < 2:
            return self._draw(hand, up)
        return max([self._ev(hand, up, action) for action in self._actions(hand)])

    def _actions(self, hand: Holding) -> tuple[Action, ...]:
        # A seat with all the hands that it may have cannot resplit.
        hands = self._rules.max_hands if hand.split else 1
        return legal_actions(self._rules, hand, hands) or (STAND,)

    def _ev(self, hand: Holding, up: int, action: Action) -> float:
        if action is HIT:
            return self._draw(hand, up)
        if action in RAISES:
            return self._draw(replace(hand, bets=RAISES[action]), up)
        if action is SPLIT:
            points = 1 if hand.soft else hand.total // 2
            return 2 * self._value(split_start(points).plus(points), up)
        if action is REDRAW:
            return self._value(Holding(redrawn=True), up)
        return sum(map(mul, self._endings(up), self._pays(hand, action)))

    def _draw(self, hand: Holding, up: int) -> float:
        ev = 0.0
        for drawn, chance in self._next(hand):
            ev += chance * self._value(drawn, up)
        return ev

    def _next(self, hand: Holding) -> list[tuple[Holding, float]]:
        """What one more card makes of a hand. Busts past 22 are all alike, so they are one."""
        chances: dict[Holding, float] = defaultdict(float)
        for points, chance in self._chances:
            drawn = hand.plus(points)
            chances[drawn if drawn.total <= 22 else Holding(23, count=3, bets=hand.bets)] += chance
        return list(chances.items())

    def _pays(self, hand: Holding, action: Action) -> list[float]:
        return pays(self._rules, hand, action)

    def _endings(self, up: int) -> list[float]:
        """The chance of each ending, as the player knows it once any peek is over."""
        chances = self._dealer(Holding().plus(up))
        if not dealer_peeks(self._rules, up):
            return chances
        after_peek = [chance / (1 - chances[NATURAL]) for chance in chances]
        after_peek[NATURAL] = 0.0
        return after_peek

    def _dealer(self, dealer: Holding) -> list[float]:
        chances = [0.0] * len(ENDINGS)
        if not dealer_draws(self._rules, dealer):
            chances[ending_of(dealer)] = 1.0
            return chances
        for drawn, chance in self._next(dealer):
            for ending, further in enumerate(self._dealer(drawn)):
                chances[ending] += chance * further
        return chances
