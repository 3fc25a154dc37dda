"""The exact model, held to someone else's plays in place of its own best."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple, Protocol

import numpy as np
from msgspec.structs import replace

from ...engine import Action, Card, Holding, Rules, Turn
from ...engine.rules.actions import HIT, SPLIT, STAND, effect_of, free_actions, legal_actions
from ...engine.rules.holding import holding_of
from ..endings import alike
from ..switching import Beside
from ..unseen import VALUES, Unseen
from .dealing import Flags
from .hands import HANDS
from .sweeps import Sweep, Sweeper
from .tables import move_of
from .worths import Position, Worths


class Policy(Protocol):
    """It looks at no suit, and at a hand of three or more cards only as a total and a number."""

    def play(self, turn: Turn) -> Action: ...

    def points(self, cards: tuple[Card, ...], up: Card, switched: bool) -> float:
        """It switches if that gives its two hands more of these between them."""
        ...


_DEALERS = {
    holding_of(cards): cards
    for count in (1, 2)
    for cards in combinations_with_replacement(VALUES, count)
}


class Followed(Worths):
    def __init__(self, plain: Sweeper, policy: Policy) -> None:
        self._following, self._policy = _Following(plain, policy), policy
        super().__init__(self._following)

    def best(self, at: Position, sweep: Sweep, cards: tuple[Card, ...], hand: Holding) -> float:
        action = self._following.action(at.shown, cards, hand, 1)
        return self.of(at, sweep, cards, self.choices(hand, (action,))[action])

    def switch_guide(self, up: Card) -> Callable[[Beside], float]:
        points = cache(self._policy.points)
        return lambda each: points(each.cards, up, each.hand.switched)


class _Following(Sweeper):
    def __init__(self, plain: Sweeper, policy: Policy) -> None:
        self.rules, self.play, self.dealer = plain.rules, plain.play, plain.dealer
        self._policy = policy
        self.action, self._flags = cache(self.action), cache(self._flags)

    def action(self, shown: Holding, cards: tuple[Card, ...], hand: Holding, hands: int) -> Action:
        turn = _turn(self.rules, shown, cards, hand, hands)
        return self._policy.play(turn) if turn else STAND

    def resplits(self, shown: Holding, start: Holding) -> bool:
        pair = (VALUES[start.split - 1],) * 2
        return self.action(shown, pair, start.plus_cards(pair), 2) is SPLIT

    def sweep(
        self, shown: Holding, shoe: Unseen, start: Holding, root: int, follow: Flags | None = None
    ) -> Sweep:
        return super().sweep(shown, shoe, start, root, self._flags(shown, alike(start)))

    def _flags(self, shown: Holding, start: Holding) -> Flags:
        """A hand that is split or redrawn has no move. One from a split may not split again."""
        rules, columns, kinds = self.rules, self.play(start).columns, _kinds()
        hands = rules.max_hands if start.split else 1
        flags = np.zeros((len(kinds.cards), len(columns)), np.bool_)
        for bets, risks, free in {stake for stake, _, _ in columns}:
            staked = replace(start, bets=bets, risks=risks, free=free)
            for kind, cards in enumerate(kinds.cards):
                if bets == 1 or len(cards) > 2:
                    hand = staked.plus_cards(cards)
                    action = self.action(shown, cards, hand, hands) if hand.count > 1 else HIT
                    move = move_of(hand, action, effect_of(rules, hand, action))
                    if move in columns:
                        flags[kind, columns[move]] = True
        return flags[kinds.by_hand]


class _Kinds(NamedTuple):
    """Hands that a `Policy` cannot tell apart are of one kind."""

    cards: list[tuple[Card, ...]]
    by_hand: list[int]


@cache
def _kinds() -> _Kinds:
    kinds, numbers = _Kinds([], []), dict[object, int]()
    for counts, shape in zip(HANDS.cards.tolist(), HANDS.shapes.tolist(), strict=True):
        cards = tuple(card for card, n in zip(VALUES, counts, strict=True) for _ in range(n))
        kinds.by_hand.append(numbers.setdefault(shape if len(cards) > 2 else cards, len(numbers)))
        if len(numbers) > len(kinds.cards):
            kinds.cards.append(cards)
    return kinds


@lru_cache(maxsize=4096)
def _turn(
    rules: Rules, shown: Holding, cards: tuple[Card, ...], hand: Holding, hands: int
) -> Turn | None:
    if not (legal := legal_actions(rules, hand, hands, shown)):
        return None
    up, *exposed = _DEALERS[shown]
    return Turn(
        *(1, 0, legal, cards, hand.total, hand.soft, up),
        hands=hands,
        bets=hand.bets,
        free=hand.free,
        free_actions=free_actions(rules, hand, legal),
        spared=hand.spared,
        exposed=exposed[0] if exposed else None,
    )
