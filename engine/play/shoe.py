"""The cards in the order that they are dealt."""

import math
from collections.abc import Iterable, Iterator
from itertools import repeat

from ..cards import Card
from ..rules import Rules

WORD = 2**32

_ALWAYS_FAIR = WORD - 2**16
"""No shoe has so many cards that a lower word is passed over."""


class Shoe:
    """Shuffles as it deals, one Fisher-Yates step for each card, so undealt cards cost nothing.

    `words` are random 32-bit numbers. Without them the cards come in the order given.
    """

    def __init__(
        self, cards: Iterable[Card], words: Iterator[int] | None = None, cut: int = 1
    ) -> None:
        self._cards = list(cards)
        self._words = words or repeat(0)
        self._cut = cut
        self.size: float = len(self._cards)
        """The place at which it runs dry."""
        self.dealt = 0
        self._refilled = False

    @property
    def spent(self) -> bool:
        """Whether a new shoe is due before the next round."""
        return self.dealt >= self._cut or self._refilled

    def draw(self) -> Card:
        """The caller checks first that the shoe is not dry."""
        cards, place = self._cards, self.dealt
        left, word = len(cards) - place, next(self._words)
        other = place + (word if word < _ALWAYS_FAIR else self._fair(word, left)) % left
        card = cards[other]
        cards[other], cards[place] = cards[place], card
        self.dealt = place + 1
        return card

    def refill(self, discards: int) -> bool:
        """Puts the first cards dealt behind the last, once. False if that adds none."""
        if self._refilled or not discards:
            return False
        self._refilled = True
        self._cards += self._cards[:discards]
        self.size = len(self._cards)
        return True

    def first(self, count: int) -> list[Card]:
        """Cards already dealt. Those of earlier rounds have all been shown."""
        return self._cards[: min(count, self.dealt)]

    def _fair(self, word: int, bound: int) -> int:
        """The first word from this one on whose remainder would not favour the low numbers."""
        while word >= WORD - WORD % bound:
            word = next(self._words)
        return word


class InfiniteShoe(Shoe):
    """Every card is drawn afresh from one deck. It lasts for one round."""

    def __init__(self, deck: Iterable[Card], words: Iterator[int]) -> None:
        super().__init__((), words)
        self._deck = tuple(deck)
        self.size = math.inf

    def draw(self) -> Card:
        size = len(self._deck)
        self._cards.append(self._deck[self._fair(next(self._words), size) % size])
        self.dealt += 1
        return self._cards[-1]


def cut_place(rules: Rules) -> int:
    """A shoe is retired between rounds once this many cards have gone."""
    return max(1, math.ceil(round(rules.penetration * (rules.shoe_size or 0), 9)))


def shuffled_shoe(rules: Rules, words: Iterator[int]) -> Shoe:
    if rules.decks == "infinite":
        return InfiniteShoe(rules.deck, words)
    return Shoe(rules.deck * rules.decks, words, cut_place(rules))
