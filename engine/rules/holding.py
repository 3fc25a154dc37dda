"""All that the rules need to know about a hand."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from ..cards import Card


class Outcome(StrEnum):
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    BLACKJACK = "blackjack"
    CHARLIE = "charlie"
    BONUS = "bonus"
    SURRENDERED = "surrendered"
    RESCUED = "rescued"
    VOID = "void"
    LOST_TIE = "lost_tie"
    RETURNED = "returned"


class Holding(Struct, frozen=True, gc=False, cache_hash=True):
    """A player's or the dealer's hand without its cards. `Holding()` is the empty one."""

    total: int = 0
    soft: bool = False
    count: int = 0
    pair: bool = False
    split: int = 0
    """The points of the pair that this hand was split from, or 0."""
    redrawn: bool = False
    bets: int = 1
    """The stake that a win is paid on, in bets: more than 1 once raised."""
    risks: int = 100
    """What a loss costs, in hundredths of the bet."""
    gave_up: Outcome | None = None
    free: int = 0
    """How many of its `bets` the house put up."""
    spared: bool = False
    """Split off from the seat's first hand, where a late dealer natural takes the bet alone."""
    switched: bool = False

    @property
    def natural(self) -> bool:
        return (
            self.total == 21
            and self.count == 2
            and not (self.split or self.redrawn or self.switched)
        )

    @cache  # noqa: B019 (there are only some thousands, and every card dealt asks)
    def plus(self, points: int) -> "Holding":
        hard = self.total + points - 10 if self.soft else self.total + points
        soft = hard <= 11 and (self.soft or points == 1)
        total, pair = hard + 10 if soft else hard, self.count == 1 and hard == 2 * points
        return _interned(replace(self, total=total, soft=soft, count=self.count + 1, pair=pair))

    def plus_cards(self, cards: Iterable[Card]) -> "Holding":
        holding = self
        for card in cards:
            holding = holding.plus(card.points)
        return holding


@cache
def _interned(hand: Holding) -> Holding:
    """A cache finds the very object that it holds without comparing any field."""
    return hand


def holding_of(
    cards: Sequence[Card],
    hands: int = 1,
    bets: int = 1,
    redrawn: bool = False,
    free: int = 0,
    spared: bool = False,
) -> Holding:
    """From what a table shows: the cards and stake of a hand, at a seat that holds `hands`."""
    split = cards[0].points if hands > 1 else 0
    return _empty(split, redrawn, bets, free, spared).plus_cards(cards)


@cache
def _empty(split: int, redrawn: bool, bets: int, free: int, spared: bool) -> Holding:
    risks = 100 * (bets - free)
    return Holding(split=split, redrawn=redrawn, bets=bets, risks=risks, free=free, spared=spared)


def pair_points(pair: Holding) -> int:
    """Those of each of its cards."""
    return 1 if pair.soft else pair.total // 2


def without_cards(hand: Holding) -> Holding:
    return replace(hand, total=0, soft=False, count=0, pair=False)
