"""Draws a hand's cards, in sizes from a proper fan down to bare ranks."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from ...engine.cards import Card
from ...reports.narration import card_name
from . import colours
from .blocks import Block, beside, flowed

_STEP = 3
"""How much shows of a card that lies under another: its edge and its rank."""


class Size(NamedTuple):
    width: int
    height: int


SIZES = (Size(9, 6), Size(7, 5), Size(5, 3), Size(4, 2), Size(3, 1), Size(2, 1))


def draw_cards(cards: Sequence[Card | None], size: Size, width: int) -> Block:
    """None is a card face down. What does not fit in `width` goes on another row."""
    if size.height == 1:
        tags = ([_tag(card, with_suit=size.width > 2)] for card in cards)
        return [row[0] for row in flowed(tags, width, gap=1)]
    in_row = max(1, width // _STEP)
    rows = (cards[start : start + in_row] for start in range(0, len(cards), in_row))
    return [line for row in rows for line in _fan(row, size, width)]


def _fan(cards: Sequence[Card | None], size: Size, width: int) -> Block:
    *under, top = cards
    shown = min(size.width, width - _STEP * len(under))
    covered = ([line[:_STEP] for line in _face(card, size)] for card in under)
    return beside([*covered, _face(top, Size(max(_STEP, shown), size.height))])


def _face(card: Card | None, size: Size) -> Block:
    inner = size.width - 1
    if card is None:
        return [Text("▏" + "░" * inner, f"{colours.PAPER} on {colours.CARD_BACK}")] * size.height
    suit = card_name(card).removeprefix(card.rank)
    rows = [card.rank, suit, *[""] * (size.height - 2)]
    if size.height > 3 and inner > 4:
        rows[-2:] = [f"{suit} ".rjust(inner), f"{card.rank} ".rjust(inner)]
    elif size.height > 2 and inner > 3:
        rows[-1] = f"{suit} ".rjust(inner)
    edge = ("▏", colours.lit(colours.PAPER, colours.CARD_EDGE))
    return [Text.assemble(edge, (row.ljust(inner), _ink(card))) for row in rows]


def _tag(card: Card | None, with_suit: bool) -> Text:
    if card is None:
        return Text("░░", f"{colours.PAPER} on {colours.CARD_BACK}")
    return Text(card_name(card) if with_suit else card.rank, _ink(card))


def _ink(card: Card) -> str:
    return colours.lit(colours.PAPER, colours.RED_INK if card.red else colours.INK)
