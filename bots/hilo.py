"""A Hi-Lo counter whose every index is worked out by the solver, for any variant.

An action's EV is near enough a straight line in the true count. The table's solver gives one point
of it, for the very cards in the hand. The infinite model gives the slope, from a deck tilted to a
high count and one tilted to a low count. An index is where two lines cross.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from ..engine.cards import Card
from ..engine.events import Turn
from ..engine.rules import Rules
from ..engine.rules.actions import DECLINE, EXTRA_STAKE, INSURE, SPLIT, Action
from ..engine.rules.payouts import INSURANCE_PAYS
from ..solver.infinite import InfiniteModel
from ..solver.solver import Solver, solver_for
from ..strategy.counting import bet_units, count, count_at, drift, tag
from .bot import Bot

COUNTS = range(-10, 11)
"""The whole true counts that are told apart. The two ends take in all beyond them."""

_TILT = 4


def whole_count(rules: Rules, running: int, cards_seen: int) -> int:
    """The true count, rounded down, as one of `COUNTS`."""
    true = math.floor(count_at(rules, running, cards_seen).true)
    return max(COUNTS[0], min(COUNTS[-1], true))


class HiLo(Bot):
    def __init__(self) -> None:
        self._running = self._seen = 0
        self._slopes = _slopes(self.rules)
        self._no_resplit = solver_for(self.rules.replace(max_hands=2), self.solver.model)

    def see_card(self, card: Card) -> None:
        self._running += tag(card)
        self._seen += 1

    def see_shuffle(self) -> None:
        self._running = self._seen = 0

    def bet(self) -> int:
        return min(self.bet_at(self._count()), int(self.balance))

    def act(self, turn: Turn) -> Action:
        return self.plays_at(turn, [self._count()])[0]

    def bet_at(self, true_count: int) -> int:
        return min(self.min_bet * bet_units(true_count), self.max_bet)

    def plays_at(self, turn: Turn, true_counts: Iterable[int]) -> list[Action]:
        if self.rules.decks == "infinite":
            return [self.solver.best(turn) for _ in true_counts]
        evs, slopes = self.solver.price(turn).evs, self._slopes.of(turn)
        if SPLIT in evs:
            # The solver resplits whenever it may, which undervalues a marginal split.
            once = self._no_resplit.price(replace(turn, hands=1, actions=(SPLIT,)))
            evs = evs | {SPLIT: max(evs[SPLIT], once.evs[SPLIT])}
        # A count that was rounded down is half a point higher, on average.
        offset = 0.5 - _count_when_priced(self.solver, turn)
        return [
            max(evs, key=lambda action: evs[action] + slopes[action] * (whole + offset))
            for whole in true_counts
        ]

    def _count(self) -> int:
        return whole_count(self.rules, self._running, self._seen)


def _count_when_priced(solver: Solver, turn: Turn) -> float:
    """The exact model's fresh shoe lacks the cards that the turn tells of."""
    if solver.model != "exact":
        return 0.0
    other_of_pair = turn.cards[:1] if turn.hands > 1 else ()
    return count(solver.rules, (turn.up, *turn.cards, *turn.discards, *other_of_pair)).true


class _Slopes:
    """What one point of true count adds to each action's EV."""

    def __init__(self, rules: Rules) -> None:
        high, low = _tilted_deck(rules, _TILT), _tilted_deck(rules, -_TILT)
        self._high, self._low = InfiniteModel(rules, high), InfiniteModel(rules, low)
        more_tens = (high.get(10, 0) - low.get(10, 0)) / len(rules.deck) / (2 * _TILT)
        insure = EXTRA_STAKE[INSURE] / 100 * (INSURANCE_PAYS + 1) * more_tens
        self._insurance = {DECLINE: 0.0, INSURE: insure}
        self._known: dict[object, dict[Action, float]] = {}

    def of(self, turn: Turn) -> dict[Action, float]:
        if turn.insurance:
            return self._insurance
        key = (turn.holding, turn.up.points, turn.actions)
        if key not in self._known:
            high, low = self._high.evs(turn), self._low.evs(turn)
            self._known[key] = {each: (high[each] - low[each]) / (2 * _TILT) for each in high}
        return self._known[key]


_slopes = lru_cache(maxsize=32)(_Slopes)


def _tilted_deck(rules: Rules, true_count: float) -> dict[int, float]:
    """How many cards of each value an unseen deck holds at this count, on average."""
    deck, mean = rules.deck, drift(rules) / len(rules.deck)
    spread = sum((tag(card) - mean) ** 2 for card in deck)
    weights: defaultdict[int, float] = defaultdict(float)
    for card in deck:
        weights[card.points] += 1 - true_count * (tag(card) - mean) / spread
    return weights
