"""All that the rules need to know about a hand."""

from collections.abc import Iterable

from msgspec import Struct

from ..cards import Card


class Holding(Struct, frozen=True, gc=False):
    """A player's or the dealer's hand without its cards. `Holding()` is the empty one."""

    total: int = 0
    soft: bool = False
    count: int = 0
    pair: bool = False
    split: int = 0
    """The points of the pair that this hand was split from, or 0."""
    redrawn: bool = False
    bets: int = 1
    """The stake in bets: more than 1 once raised."""

    @property
    def natural(self) -> bool:
        return self.total == 21 and self.count == 2 and not (self.split or self.redrawn)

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
        )

    def plus_cards(self, cards: Iterable[Card]) -> "Holding":
        holding = self
        for card in cards:
            holding = holding.plus(card.points)
        return holding
