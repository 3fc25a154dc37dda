"""Asks a model each question once. What it returns is shared, so no caller may change it."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING

from ..engine import Card, Model, Rules, Turn
from ..engine.cards import SUITS
from .advice import Advice, rank
from .endings import insurance_evs
from .infinite import InfiniteModel
from .progress import Progress
from .suits import suited_ranks
from .unseen import Unseen, seen_needs_exact, shoe_too_small
from .warm_up import compile_kernels

if TYPE_CHECKING:
    from .exact.model import ExactModel

_REMEMBERED = 60_000
"""Decisions. Most variants meet far fewer in a long run, and one with redraws about half."""


class Answers:
    def __init__(self, rules: Rules, model: Model) -> None:
        self._rules, self._is_exact = rules, model == "exact"
        self._fresh = Unseen.fresh(rules)
        self._advice: dict[Hashable, Advice] = {}
        self._return: float | None = None
        self._by_value = _card_codes(set())
        self._by_suit = _card_codes(suited_ranks(rules))

    def price(self, turn: Turn, seen: Sequence[Card] | None = None) -> Advice:
        if seen is not None and self._fresh.removal:
            return self._solve(turn, seen)
        cards, hands = turn.cards, turn.hands
        codes = self._by_suit if len(cards) == 2 and hands == 1 else self._by_value
        held = 0
        for card in cards:
            held += codes[card]
        key = held, codes[turn.up], turn.actions
        staked = hands > 1 or turn.bets > 1 or turn.free or turn.spared
        if staked or turn.discards or turn.exposed or turn.other:
            key += self._past(turn, codes)
        advice = self._advice.get(key)
        if advice is None:
            if len(self._advice) >= _REMEMBERED:
                self._advice.clear()
            advice = self._advice[key] = self._solve(turn, None)
        return advice

    def expected_return(self, progress: Progress | None) -> float:
        if self._return is None:
            model = self._exact if self._is_exact else self._infinite
            self._return = model.expected_return(progress)
        return self._return

    def _past(self, turn: Turn, codes: dict[Card, int]) -> tuple[Hashable, ...]:
        """Tells turns apart by what most do not have."""
        split = turn.hands > 1 and (turn.hands, codes[turn.cards[0]])
        discards = turn.discards and codes[turn.discards[0]] + codes[turn.discards[1]]
        other = turn.other and sum(self._by_value[card] for card in turn.other)
        seconds = other and turn.switching and (turn.cards[1].points, turn.other[1].points)
        exposed = turn.exposed and self._by_suit[turn.exposed]
        return split, turn.bets, discards, turn.free, turn.spared, exposed, other, seconds

    def _solve(self, turn: Turn, seen: Sequence[Card] | None) -> Advice:
        if not self._is_exact:
            if seen:
                raise seen_needs_exact()
            return rank(self._infinite.evs(turn))
        if not turn.insurance:
            return rank(self._exact.evs(turn, seen))
        shoe = self._fresh.without((turn.up, *turn.cards, *turn.other, *(seen or ())))
        if not any(shoe.counts):
            raise shoe_too_small()
        return rank(insurance_evs(self._rules, shoe.chance(10)))

    @cached_property
    def _exact(self) -> "ExactModel":
        compile_kernels()
        from .exact.model import ExactModel  # It imports numba.

        return ExactModel(self._rules)

    @cached_property
    def _infinite(self) -> InfiniteModel:
        return InfiniteModel(self._rules)


def _card_codes(suited: set[str]) -> dict[Card, int]:
    """Numbers whose sum tells hands apart by their values, and by the suits of these ranks."""
    codes = {card: 32 ** (card.points - 1) for card in Card}
    for place, (face, suit) in enumerate(product(suited, SUITS), 10):
        codes[Card(face + suit)] = 32**place
    return codes
