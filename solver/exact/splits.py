"""The worth of a split under CDP1.

Every hand plays the best strategy for the shoe less the one other pair card, and resplits whenever
it may. Since that strategy ignores the sibling hands, a sibling's cards matter only where they are
known to be pair cards, or known not to be. So a split is a short sum of single hands.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from math import comb
from typing import TypeAlias

from msgspec.structs import astuple

from ...engine import Holding, Rules
from ...engine.rules.actions import SPLIT, legal_actions
from ..unseen import VALUES, Unseen, shoe_too_small
from .dealing import NONE
from .hands import HARD_TOTALS, number_of
from .sweeps import DEALER_NEEDS, Sweep, Sweeper

ANY, UNPAIRED = 0, 1
"""What a hand's second card is."""

_FIRST, _ADDED = 0, 1

_Term: TypeAlias = tuple[int, int, int, int]
"""One hand of a split: whether it was added, its second card, and how many second cards before
that are known to pair and known not to."""

_Singles: TypeAlias = list[tuple[float, float]]
"""[further pair cards gone, second card]: the chance of those, times a single hand's worth."""

_MOST_POINTS = 30
"""That one hand can take: a hard 20 and a ten."""


def hands_allowed(rules: Rules, start: Holding, held: int) -> int:
    """How many hands can come of one pair, at a seat that holds `held` before it splits."""
    pair = start.plus(start.split).plus(start.split)
    hands = 2
    while SPLIT in legal_actions(rules, pair, held + hands - 1):
        hands += 1
    return hands


def split_worth(
    sweeper: Sweeper, shown: Holding, shoe: Unseen, hands: int, strategies: Mapping[Holding, Sweep]
) -> float:
    """`shoe` lacks the other pair card only.

    `strategies` has one hand's sweep of it for each empty hand that the split makes: the first,
    and then those that it adds, if they differ from that in what they risk.
    """
    starts = list(strategies)
    terms = _terms(hands, tuple(sweeper.resplits(shown, starts[at]) for at in (0, -1)))
    most_gone = max(pairs + others for _, _, pairs, others in terms)
    singles = [
        _singles(sweeper, shown, shoe, hands, most_gone, *each) for each in strategies.items()
    ]
    # Cards that do not pair are any cards less those that do, by inclusion and exclusion.
    return sum(
        times * (-1) ** more * comb(others, more) * single[second]
        for (added, second, pairs, others), times in terms.items()
        for more, single in enumerate(singles[-added][pairs : pairs + others + 1])
    )


@cache
def _terms(hands: int, resplits: tuple[bool, ...]) -> Counter[_Term]:
    """Each hand that a split may end with. What is dealt after one has no bearing on its worth."""

    def deal(waiting: tuple[int, ...], pairs: int, others: int) -> Iterator[_Term]:
        if waiting:
            hand, later = waiting[0], waiting[1:]
            may = resplits[hand] and 2 + pairs < hands
            yield hand, UNPAIRED if may else ANY, pairs, others
            yield from deal(later, pairs, others + may)
            if may:
                yield from deal((hand, _ADDED, *later), pairs + 1, others)

    return Counter(deal((_FIRST, _ADDED), 0, 0))


def _singles(
    sweeper: Sweeper,
    shown: Holding,
    shoe: Unseen,
    hands: int,
    most_gone: int,
    start: Holding,
    strategy: Sweep,
) -> _Singles:
    card, (counts, removal) = VALUES[start.split - 1], astuple(shoe)
    root, paired = number_of([card]), number_of([card, card])
    # The shoe still holds the hand's own card.
    left, size = counts[card.points - 1] - removal, sum(counts) - removal
    worths = [[strategy.best_worth(root), strategy.best_worth(paired) if left else 0.0]]
    if removal:
        _check_it_lasts(sweeper, shown, shoe, start, hands, strategy)
        worths += sweeper.follow(shown, shoe, strategy, card.points, min(most_gone, left))
    else:
        worths *= 1 + most_gone

    singles: _Singles = []
    weight = 1.0
    for gone, (worth, of_a_pair) in enumerate(worths):
        pairing = (left - removal * gone) / max(size - removal * gone, 1)
        singles.append((weight * worth, weight * (worth - pairing * of_a_pair)))
        weight *= pairing
    return singles


def _check_it_lasts(
    sweeper: Sweeper, shown: Holding, shoe: Unseen, start: Holding, hands: int, strategy: Sweep
) -> None:
    """Allows for every hand to be the longest that the strategy can draw to."""
    points = start.split
    hands = min(hands, 1 + shoe.counts[points - 1])
    spare = shoe.points + points - max(0, DEALER_NEEDS - shown.total + 10 * shown.soft)
    if spare >= hands * _MOST_POINTS:
        return
    sweep = sweeper.sweep(shown, shoe, start, number_of([VALUES[points - 1]]), strategy.chosen)
    highest = max(value.points for value in VALUES if shoe.chance(value.points))
    taken = HARD_TOTALS + highest * sweep.drawing(sweep.chosen)
    if spare < hands * taken[sweep.rows != NONE].max():
        raise shoe_too_small()
