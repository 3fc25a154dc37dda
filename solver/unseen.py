"""The cards that a player has not seen: the rest of the shoe, and any hole card."""

from collections import Counter
from collections.abc import Iterable
from operator import mul

from msgspec import Struct

from ..engine import Card, Rules
from ..engine.cards import RANKS
from ..refusal import Refusal

VALUES = tuple(Card(rank) for rank in RANKS[:10])
"""A card without a suit for each number of points, from the ace to any ten-value."""


class Unseen(Struct, frozen=True):
    counts: tuple[int, ...]
    """By value, the ace first."""
    removal: int
    """What dealing a card takes from its count: 1, or 0 on an infinite deck."""

    @classmethod
    def fresh(cls, rules: Rules) -> "Unseen":
        deck = Counter(card.points for card in rules.deck)
        decks, removal = copies_and_removal(rules)
        return cls(tuple(decks * deck[card.points] for card in VALUES), removal)

    @property
    def points(self) -> int:
        return sum(map(mul, self.counts, range(1, 11)))

    def chance(self, points: int) -> float:
        """That the next card has this value."""
        count = self.counts[points - 1]
        return count / sum(self.counts) if count else 0.0

    def chance_of(self, cards: Iterable[Card]) -> float:
        """That the next cards have these values, in this order."""
        counts, size, chance = list(self.counts), sum(self.counts), 1.0
        for card in cards:
            if not (count := counts[card.points - 1]):
                return 0.0
            chance *= count / size
            counts[card.points - 1] -= self.removal
            size -= self.removal
        return chance

    def without(self, cards: Iterable[Card]) -> "Unseen":
        counts, removal = list(self.counts), self.removal
        for card in cards:
            counts[card.points - 1] -= removal
        if min(counts) < 0:
            value = VALUES[counts.index(min(counts))]
            raise Refusal("too_many_cards", f"The shoe does not hold so many cards like {value}.")
        return Unseen(tuple(counts), removal)


def copies_and_removal(rules: Rules) -> tuple[int, int]:
    """How many of each card a fresh shoe holds, and how many dealing one takes away."""
    return (1, 0) if rules.decks == "infinite" else (rules.decks, 1)


def seen_needs_exact() -> Refusal:
    cause = "The infinite model takes no account of cards seen."
    return Refusal("needs_exact_model", f"{cause} Use the exact model, or leave them out.")


def shoe_too_small() -> Refusal:
    return Refusal(
        "shoe_too_small",
        "The shoe is too small: so few cards are left that it could run out before this round "
        "ends. Name fewer cards as seen, or use more decks.",
    )
