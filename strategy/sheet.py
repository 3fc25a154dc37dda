"""One table of a strategy: some hands, summed up by totals against all that the dealer may show."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import factorial, prod
from typing import NamedTuple, TypeAlias

from ..engine import Action, Card, Holding, Rules, Turn
from ..engine.rules.actions import SPLIT, spares_splits
from ..engine.rules.holding import pair_points
from ..solver.advice import rank
from ..solver.questions import turn_for
from ..solver.solver import Solver
from ..solver.unseen import VALUES, Unseen

Hand: TypeAlias = tuple[Card, ...]
"""Cards without suits, the lowest first and the ace lowest."""

Columns: TypeAlias = Mapping[str, Sequence[Hand]]
"""By its name, the dealer's face-up cards that each column sums up."""

ACE_LAST = (*VALUES[1:], VALUES[0])

ROWS = (
    *(f"hard {total}" for total in range(4, 21)),
    *(f"soft {total}" for total in range(12, 21)),
    *(f"pair {card}" for card in ACE_LAST),
)


def value_of(card: Card) -> Card:
    return VALUES[card.points - 1]


def total_name(hand: Holding) -> str:
    return f"{'soft' if hand.soft else 'hard'} {hand.total}"


def row_name(hand: Holding) -> str:
    return f"pair {VALUES[pair_points(hand) - 1]}" if hand.pair else total_name(hand)


def row_of(turn: Turn) -> str:
    """A pair that may not be split again is read as its total."""
    hand = turn.holding
    if hand.pair and (SPLIT in turn.actions or not hand.split):
        return f"pair {value_of(turn.cards[0])}"
    return total_name(hand)


def column_of(turn: Turn) -> str:
    return total_name(turn.dealer) if turn.exposed else value_of(turn.up)


def chance_of(shoe: Unseen, *hands: Hand) -> float:
    """Of each of these being dealt in turn, with its cards in any order."""
    return prod(map(_orders, hands)) * shoe.chance_of(card for hand in hands for card in hand)


@cache
def _orders(hand: Hand) -> int:
    return factorial(len(hand)) // prod(factorial(hand.count(card)) for card in set(hand))


class Stake(NamedTuple):
    """What rides on a sheet's hands."""

    bets: int = 1
    free: bool = False
    """Whether a free split added them. Each then has the pair's card first."""

    def turn(self, rules: Rules, hand: Hand, dealer: Hand) -> Turn:
        free, spared = int(self.free), self.free and spares_splits(rules)
        up, exposed = dealer[0], dealer[1] if dealer[1:] else None
        return turn_for(
            rules, hand, up, 1 + free, self.bets, free=free, spared=spared, exposed=exposed
        )


class Sheet:
    def __init__(self, solver: Solver, columns: Columns, stake: Stake) -> None:
        self.columns, self.stake = columns, stake
        self.rows: dict[str, list[Hand]] = {}
        """The hands that each row sums up."""
        self.unsplit: set[str] = set()
        """The rows, such as hard 4, that only a pair which may not be split comes to."""
        self._solver, self._shoe = solver, Unseen.fresh(solver.rules)
        self.plays = cache(self.plays)

    def turn(self, hand: Hand, dealer: Hand = ()) -> Turn:
        """Against the first column's cards, if none are given."""
        dealer = dealer or next(iter(self.columns.values()))[0]
        return self.stake.turn(self._solver.rules, hand, dealer)

    def by_row(self, hands: Iterable[Hand]) -> dict[str, list[Hand]]:
        """In the order of `ROWS`, without the hands that have nothing to decide."""
        rows: dict[str, list[Hand]] = defaultdict(list)
        for hand in hands:
            if (turn := self.turn(hand)).actions:
                rows[row_of(turn)].append(hand)
        return {row: rows[row] for row in ROWS if row in rows}

    def plays(self, row: str, column: str) -> tuple[Action, ...]:
        """A cell's actions, best first. It has none if the shoe cannot deal it."""
        evs = self.evs(self.rows[row], column)
        if row in self.unsplit:
            evs.pop(SPLIT, None)
        return tuple(rank(evs).evs) if evs else ()

    def evs(self, hands: Iterable[Hand], column: str) -> dict[Action, float]:
        """With each hand, and each of the dealer's, weighed by how often it comes."""
        sums, whole = defaultdict[Action, float](float), 0.0
        for hand in hands:
            sibling = hand[:1] if self.stake.free else ()
            for dealer in self.columns[column]:
                if chance := chance_of(self._shoe, dealer, sibling, hand):
                    whole += chance
                    for action, ev in self._solver.price(self.turn(hand, dealer)).evs.items():
                        sums[action] += chance * ev
        return {action: ev / whole for action, ev in sums.items()}
