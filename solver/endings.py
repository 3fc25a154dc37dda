"""The ways in which the dealer's hand can end, and what the engine pays against each."""

from collections.abc import Sequence

from ..engine.cards import Card
from ..engine.rules import Rules
from ..engine.rules.actions import STAND, Action
from ..engine.rules.holding import Holding
from ..engine.rules.payouts import payout

ENDINGS = (Holding(21, soft=True, count=2), *(Holding(total, count=3) for total in range(17, 24)))
"""A natural, the totals from 17 to 22, and any greater bust."""

NATURAL, BUST = 0, len(ENDINGS) - 1


def ending_of(dealer: Holding) -> int:
    """The place in `ENDINGS` of a finished hand."""
    return NATURAL if dealer.natural else min(dealer.total - 16, BUST)


def split_start(points: int) -> Holding:
    """The empty hand that a split begins. Pairs other than aces play alike, so share tables."""
    return Holding(split=min(points, 2))


def pays(
    rules: Rules, hand: Holding, action: Action = STAND, cards: Sequence[Card] = ()
) -> list[float]:
    """The net in bets against each ending, of a hand that ends with this action."""
    gave_up = None if action is STAND else action
    return [payout(rules, hand, dealer, gave_up, cards)[1] / 100 for dealer in ENDINGS]
