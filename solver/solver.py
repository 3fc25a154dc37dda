"""EVs, best plays and returns, from a variant's rules alone."""

from collections.abc import Hashable, Sequence
from functools import cached_property, lru_cache
from typing import Literal, TypeAlias, get_args

from ..engine.actions import DECLINE, EXTRA_STAKE, INSURE, Action
from ..engine.cards import Card
from ..engine.events import Turn
from ..engine.payouts import INSURANCE_PAYS
from ..engine.refusal import Refusal, quote, suggest
from ..engine.rules import Rules
from .advice import Advice, rank
from .infinite import InfiniteModel
from .questions import Cards, read_question
from .unseen import Unseen

Model: TypeAlias = Literal["exact", "infinite"]

_REMEMBERED = 50_000


class Solver:
    """Prices one variant. It solves what it is asked when it is asked, and remembers."""

    def __init__(self, rules: Rules, model: Model = "exact") -> None:
        if model not in get_args(Model):
            hint = suggest(str(model), get_args(Model))
            raise Refusal("unknown_model", f"There is no model {quote(model)}. {hint}")
        self.rules = rules
        self.model: Model = model
        self._advice: dict[Hashable, Advice] = {}

    def advise(self, cards: Cards, up: str, seen: Cards = ()) -> Advice:
        turn, others = read_question(self.rules, cards, up, seen)
        return self.price(turn, others or None)

    def price(self, turn: Turn, seen: Sequence[Card] | None = None) -> Advice:
        hand = turn.holding
        key = (hand, turn.up.points, turn.actions)
        if key not in self._advice:
            if turn.insurance:
                ten = Unseen.fresh(self.rules).chance(10)
                insure = EXTRA_STAKE[INSURE] / 100 * ((INSURANCE_PAYS + 1) * ten - 1)
                self._advice[key] = rank({DECLINE: 0.0, INSURE: insure})
            else:
                self._advice[key] = rank(self._infinite.evs(turn))
        return self._advice[key]

    def best(self, turn: Turn) -> Action:
        return self.price(turn).best

    def expected_return(self) -> float:
        return self._infinite.expected_return()

    @cached_property
    def _infinite(self) -> InfiniteModel:
        return InfiniteModel(self.rules)


@lru_cache(maxsize=32)
def solver_for(rules: Rules, model: Model = "exact") -> Solver:
    """A solver that this process shares, so that a variant is solved once."""
    return Solver(rules, model)
