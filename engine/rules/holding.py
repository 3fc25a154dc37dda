"""All that the rules need to know about a hand."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cache

from msgspec import Struct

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

    @property
    def natural(self) -> bool:
        return self.total == 21 and self.count == 2 and not (self.split or self.redrawn)

    @cache  # noqa: B019 (there are only some thousands, and every card dealt asks)
    def plus(self, points: int) -> "Holding":
        hard = self.total + points - 10 if self.soft else self.total + points
        soft = hard <= 11 and (self.soft or points == 1)
        return Holding(
            hard + 10 if soft else hard,
            soft,
            self.count + 1,
            self.count == 1 and hard == 2 * points,
            self.split,
            self.redrawn,
            self.bets,
            self.risks,
        )

    def plus_cards(self, cards: Iterable[Card]) -> "Holding":
        holding = self
        for card in cards:
            holding = holding.plus(card.points)
        return holding


def holding_of(
    cards: Sequence[Card], hands: int = 1, bets: int = 1, redrawn: bool = False
) -> Holding:
    """From what a table shows: the cards and stake of a hand, at a seat that holds `hands`."""
    split = cards[0].points if hands > 1 else 0
    return Holding(split=split, redrawn=redrawn, bets=bets, risks=100 * bets).plus_cards(cards)


def without_cards(hand: Holding) -> Holding:
    return Holding(split=hand.split, redrawn=hand.redrawn, bets=hand.bets, risks=hand.risks)
