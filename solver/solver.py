"""EVs, best plays and returns, from a variant's rules alone."""

from collections.abc import Hashable, Sequence
from functools import cached_property, lru_cache
from itertools import product
from typing import TYPE_CHECKING, get_args

from ..engine.cards import SUITS, Card
from ..engine.events import Turn
from ..engine.model import Model
from ..engine.rules import Rules
from ..engine.rules.actions import DECLINE, EXTRA_STAKE, INSURE, Action
from ..engine.rules.payouts import INSURANCE_PAYS
from ..refusal import Refusal, quote, suggest
from .advice import Advice, rank
from .infinite import InfiniteModel
from .questions import Cards, read_question
from .suits import suited_ranks
from .unseen import Unseen, shoe_too_small

if TYPE_CHECKING:
    from .exact.model import ExactModel

_REMEMBERED = 60_000
"""Decisions. Most variants meet far fewer in a long run, and one with redraws about half."""


class Solver:
    """Prices one variant. It solves what it is asked when it is asked, and remembers.

    An EV is the net result in units of the original bet. Once the dealer has peeked, it is
    conditioned on there being no natural.
    """

    def __init__(self, rules: Rules, model: Model = "exact") -> None:
        if not isinstance(rules, Rules):  # pyright: ignore[reportUnnecessaryIsInstance]
            raise TypeError(f"Solver takes Rules, such as Rules.load(), not {quote(rules)}.")
        if model not in get_args(Model):
            hint = suggest(str(model), get_args(Model))
            raise Refusal("unknown_model", f"There is no model {quote(model)}. {hint}")
        self.rules = rules
        self.model: Model = model
        self._fresh = Unseen.fresh(rules)
        self._advice: dict[Hashable, Advice] = {}
        self._by_value = _card_codes(set())
        self._by_suit = _card_codes(suited_ranks(rules))

    def __repr__(self) -> str:
        return f"<Solver of {self.rules.name}, {self.model}>"

    def __reduce__(self) -> tuple[type["Solver"], tuple[Rules, Model]]:
        """Another process solves again, which is quicker than sending the tables."""
        return Solver, (self.rules, self.model)

    def advise(self, cards: Cards, up: str, seen: Cards = ()) -> Advice:
        """Prices an unsplit hand, such as `"8 8"`, against the dealer's up card.

        `seen` is the other cards gone from the shoe. Raises `Refusal` for cards that the shoe
        cannot hold, a hand that is over, or a shoe that could run out.
        """
        turn, others = read_question(self.rules, cards, up, seen)
        advice = self.price(turn, others or None)
        return Advice(advice.best, dict(advice.evs))

    def price(self, turn: Turn, seen: Sequence[Card] | None = None) -> Advice:
        """Prices the actions of a table's turn. Insurance is priced apart from the hand.

        `seen` is every other card gone from the shoe, the rest of a split too. Without it the shoe
        is fresh, and the answer is a remembered one that the caller must not change.
        """
        if seen is not None and self._fresh.removal:
            return self._solve(turn, seen)
        cards, hands = turn.cards, turn.hands
        codes = self._by_suit if len(cards) == 2 and hands == 1 else self._by_value
        held = 0
        for card in cards:
            held += codes[card]
        discards = turn.discards and codes[turn.discards[0]] + codes[turn.discards[1]]
        split = hands > 1 and (hands, codes[cards[0]])
        key = (held, codes[turn.up], turn.actions, turn.bets, split, discards)
        advice = self._advice.get(key)
        if advice is None:
            if len(self._advice) >= _REMEMBERED:
                self._advice.clear()
            advice = self._advice[key] = self._solve(turn, None)
        return advice

    def best(self, turn: Turn) -> Action:
        """The best action off a fresh shoe."""
        return self.price(turn).best

    def expected_return(self) -> float:
        """The EV of one seat's first round off a fresh shoe, at best play without insurance."""
        return self._return

    @cached_property
    def _return(self) -> float:
        return (self._exact if self.model == "exact" else self._infinite).expected_return()

    def _solve(self, turn: Turn, seen: Sequence[Card] | None) -> Advice:
        if seen and self.model == "infinite":
            raise Refusal(
                "needs_exact_model",
                "The infinite model takes no account of cards seen. "
                "Use the exact model, or leave them out.",
            )
        if turn.insurance:
            return rank({DECLINE: 0.0, INSURE: self._insurance(turn, seen or ())})
        return rank(
            self._exact.evs(turn, seen) if self.model == "exact" else self._infinite.evs(turn)
        )

    def _insurance(self, turn: Turn, seen: Sequence[Card]) -> float:
        shoe = self._fresh
        if self.model == "exact":
            shoe = shoe.without((turn.up, *turn.cards, *seen))
        if not any(shoe.counts):
            raise shoe_too_small()
        return EXTRA_STAKE[INSURE] / 100 * ((INSURANCE_PAYS + 1) * shoe.chance(10) - 1)

    @cached_property
    def _exact(self) -> "ExactModel":
        from .exact.model import ExactModel  # It imports numba.

        return ExactModel(self.rules)

    @cached_property
    def _infinite(self) -> InfiniteModel:
        return InfiniteModel(self.rules)


def solver_for(rules: Rules, model: Model = "exact") -> Solver:
    """A solver that this process shares, so that a variant is solved once."""
    return _shared_solver(rules, model)


# Called by position, so that leaving the model out finds the same solver.
_shared_solver = lru_cache(maxsize=32)(Solver)


def _card_codes(suited: set[str]) -> dict[Card, int]:
    """Numbers whose sum tells hands apart by their values, and by the suits of these ranks."""
    codes = {card: 32 ** (card.points - 1) for card in Card}
    for place, (face, suit) in enumerate(product(suited, SUITS), 10):
        codes[Card(face + suit)] = 32**place
    return codes
