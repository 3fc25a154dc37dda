"""What can be asked of the next round off a given shoe, beyond its best play off a fresh one."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from ..engine import Card, Model, Rules
from ..engine.rules.holding import holding_of
from ..refusal import Refusal
from .endings import ENDINGS, dealer_hands, ending_of
from .progress import Progress, reporting
from .unseen import VALUES, Unseen, seen_needs_exact, shoe_too_small
from .warm_up import compile_kernels

if TYPE_CHECKING:
    from .exact.following import Policy
    from .exact.model import ExactModel
    from .exact.sweeps import Sweeper


class NextRound:
    def __init__(self, rules: Rules, model: Model = "exact", seen: Sequence[Card] = ()) -> None:
        if seen and model != "exact":
            raise seen_needs_exact()
        self.rules, self.seen = rules, tuple(seen)
        self.model: Model = model
        self._solved = rules if model == "exact" else _as_if_infinite(rules)
        self._shoe = Unseen.fresh(self._solved).without(seen)
        self._values = [card for card in VALUES if self._shoe.chance(card.points)]

    def solved(self, policy: "Policy | None" = None, gone: Sequence[Card] = ()) -> "ExactModel":
        """At best play unless it has a `policy`, and with some more cards `gone`."""
        sweeper = self._sweeper
        from .exact.following import Followed
        from .exact.model import ExactModel
        from .exact.worths import Worths

        if (
            self._shoe.removal
            and sum(self._shoe.counts) - len(gone) < 2 + 2 * self.rules.hands_dealt
        ):
            raise shoe_too_small()
        worths = Followed(sweeper, policy) if policy else Worths(sweeper)
        return ExactModel(self._solved, worths, (*self.seen, *gone))

    def removal(self, progress: Progress | None = None) -> dict[Card, float]:
        """What the return at best play gains when one card of a value is gone."""
        if not self._shoe.removal:
            if self.model != "exact":
                raise Refusal("needs_exact_model", "The infinite model removes no card.")
            cause = f"{self.rules.name} has an infinite deck, which no card's removal changes."
            raise Refusal("nothing_to_count", f"{cause} Try --variant classic.")
        shoes = reporting([(), *((card,) for card in self._values)], progress)
        whole, *others = (self.solved(gone=gone).expected_return() for gone in shoes)
        return {card: ev - whole for card, ev in zip(self._values, others, strict=True)}

    def dealer(self) -> dict[Card, list[Fraction]]:
        """By up card, the chance of each of `ENDINGS` before any peek."""
        if not self._values:
            raise shoe_too_small()
        table = {up: [Fraction()] * len(ENDINGS) for up in self._values}
        for up, chances in table.items():
            for hand, chance in dealer_hands(
                self.rules, self._shoe.without([up]), holding_of([up])
            ):
                chances[ending_of(hand)] += chance
        return table

    @cached_property
    def _sweeper(self) -> "Sweeper":
        compile_kernels()
        from .exact.sweeps import Sweeper  # It imports numba.

        return Sweeper(self._solved)


def _as_if_infinite(rules: Rules) -> Rules:
    """The game on which the exact model agrees with the infinite one."""
    bonus = [each for each in rules.to_mapping()["bonus"] if not each.get("ranks")]
    return rules.replace(decks="infinite", max_hands=min(2, rules.max_hands), bonus=bonus)
