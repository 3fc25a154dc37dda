"""Checks a question about a hand, and puts it in the form that a table asks it in."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from ..engine import Card, Holding, Rules, Turn
from ..engine.cards import SUITS, parse_cards
from ..engine.rules.actions import INSURANCE_ACTIONS, is_charlie, legal_actions
from ..refusal import Refusal, quote
from .unseen import VALUES

Cards: TypeAlias = str | Iterable[str]

_ANY_TEN = VALUES[-1]


def turn_for(
    rules: Rules,
    cards: Sequence[Card],
    up: Card,
    hands: int = 1,
    bets: int = 1,
    discards: Sequence[Card] = (),
) -> Turn:
    """The turn of a player who can afford everything. It has no actions if the hand is over."""
    turn = replace(insurance_turn(cards, up), hands=hands, bets=bets, discards=tuple(discards))
    return replace(turn, actions=legal_actions(rules, turn.holding, hands))


def insurance_turn(cards: Sequence[Card], up: Card) -> Turn:
    hand = Holding().plus_cards(cards)
    return Turn(1, 0, INSURANCE_ACTIONS, tuple(cards), hand.total, hand.soft, up)


def read_question(
    rules: Rules, cards: Cards, up: str, seen: Cards
) -> tuple[Turn, tuple[Card, ...]]:
    """The turn of an unsplit hand as a person typed it, and the other cards seen."""
    hand, shown, others = _read(cards), _read(up), _read(seen)
    if len(hand) < 2:
        raise Refusal("bad_hand", f'A hand has at least two cards, not {len(hand)}: write "10 6".')
    if len(shown) != 1:
        raise Refusal("bad_card", f"The dealer has one up card, not {len(shown)}: write 6 or KH.")
    _check_copies(rules, (*hand, *shown, *others))
    turn = turn_for(rules, hand, shown[0])
    if not turn.actions:
        cause = f"{quote(' '.join(hand))} {_why_over(rules, turn.holding)}, so the hand is finished"
        fix = " Ask about it as it was before its last card." * (len(hand) > 2)
        raise Refusal("hand_over", f"{cause} and there is nothing to decide.{fix}")
    return turn, others


def _read(cards: object) -> tuple[Card, ...]:
    """A caller may well write `up=10`."""
    return parse_cards(cards if isinstance(cards, Iterable) else str(cards))  # pyright: ignore[reportUnknownArgumentType]


def _why_over(rules: Rules, hand: Holding) -> str:
    if hand.total > 21:
        return f"is bust on {hand.total}"
    if is_charlie(rules, hand):
        return f"has the {rules.charlie_cards} cards of a Charlie"
    return "is a blackjack, 21 in two cards" if hand.natural else "stands on 21"


def _check_copies(rules: Rules, cards: Sequence[Card]) -> None:
    ten_values = sum(card.points == 10 for card in rules.deck)
    for card in dict.fromkeys(cards):
        if not ten_values if card is _ANY_TEN else card.rank in rules.removed_ranks:
            raise Refusal(
                "removed_card",
                f"There is no {card} in this shoe: removed_ranks takes out "
                f"{', '.join(rules.removed_ranks)}. Check the card, or the variant.",
            )
    if rules.decks == "infinite":
        return
    ranked = (card for card in cards if card is not _ANY_TEN)
    limits = (
        (Counter(f"copies of {card}" for card in cards if card.suit), 1),
        (Counter(f"cards of rank {card.rank}" for card in ranked), len(SUITS)),
        (Counter("ten-value cards" for card in cards if card.points == 10), ten_values),
    )
    for counts, in_one_deck in limits:
        for kind, count in counts.items():
            if count > (held := in_one_deck * rules.decks):
                raise Refusal(
                    "too_many_cards",
                    f"Too many {kind}: you named {count}, and the shoe holds only {held}. "
                    "Check the hand, the up card and the cards seen, or use more decks.",
                )
