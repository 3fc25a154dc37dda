"""Cards, and how people write them."""

import re
from collections.abc import Iterable
from enum import StrEnum

from ..refusal import Refusal, quote

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")
SUIT_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))

_TYPED_SUITS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")


class Card(StrEnum):
    """A card that is its own notation: `Card("10H")`. A what-if may leave the suit out."""

    __slots__ = ("points", "rank", "suit")
    rank: str
    suit: str
    points: int
    """1 for an ace, 10 for a ten or a picture."""

    vars().update({rank + suit: rank + suit for suit in (*SUITS, "") for rank in RANKS})

    def __init__(self, text: str) -> None:
        self.rank = text.rstrip("SHDC")
        self.suit = text.removeprefix(self.rank)
        self.points = min(RANKS.index(self.rank) + 1, 10)

    def __setattr__(self, name: str, value: object) -> None:
        # The enum numbers a member last of all.
        if hasattr(self, "_sort_order_"):
            raise AttributeError(f"A card's {name} cannot be changed: every table shares it.")
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return str(self)

    @property
    def red(self) -> bool:
        return self.suit in ("H", "D")


def parse_card(text: str) -> Card:
    """Reads `AS`, `as`, `A♠`, `10h`, `Th` or a bare rank."""
    try:
        return Card(text.strip().translate(_TYPED_SUITS).upper().replace("T", "10"))
    except ValueError:
        raise Refusal(
            "bad_card",
            f"{quote(text)} is not a card. Write a rank (A, 2 to 10, J, Q, K) and, "
            "if you like, a suit (S, H, D, C): AS, 10h, K.",
        ) from None


def parse_cards(cards: str | Iterable[str]) -> tuple[Card, ...]:
    """Reads cards apart by spaces or commas, or a list of them."""
    words = re.findall(r"[^\s,]+", cards) if isinstance(cards, str) else cards
    return tuple(parse_card(str(word)) for word in words)


def same_suit(*cards: Card) -> bool:
    """A card without a suit matches none."""
    suit = cards[0].suit
    return bool(suit) and all(card.suit == suit for card in cards)
