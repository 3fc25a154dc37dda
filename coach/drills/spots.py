"""Turns a spot into a question, under rules that may not be those that it was missed in."""

from collections.abc import Iterable, Iterator
from random import Random

from msgspec.structs import replace

from ...engine import CHIP, Card, Turn
from ...engine.cards import SUITS
from ...engine.events import shown_hand
from ...engine.rules.actions import offers_insurance
from ...engine.rules.holding import holding_of
from ...protocol import Question, Spot
from ...solver.questions import insurance_turn, switch_turn
from ...solver.unseen import Unseen
from ...strategy.basic import Basic
from ...strategy.sheet import Hand, Stake


def turn_at(basic: Basic, spot: Spot) -> Turn | None:
    """None if there is nothing to decide, or if these rules could not deal it."""
    rules = basic.rules
    if not _can_deal(basic, spot):
        return None
    if spot.insurance:
        offered = offers_insurance(rules, holding_of([spot.up]))
        return insurance_turn(spot.cards, spot.up) if offered else None
    if spot.other:
        return switch_turn(spot.cards, spot.other, spot.up)
    stake = Stake(spot.raised_to if spot.raised else 1, spot.free)
    turn = stake.turn(rules, spot.cards, _dealer_cards(spot))
    return turn if turn.actions else None


def question_of(basic: Basic, turn: Turn, rng: Random, text: str, *, again: bool) -> Question:
    suited = _dressed(basic, (*turn.cards, *turn.other, *turn.dealer_cards), rng)
    held, other, dealer = (
        tuple(next(suited) for _ in cards) for cards in (turn.cards, turn.other, turn.dealer_cards)
    )
    if turn.switching:
        turn = switch_turn(held, other, dealer[0])
    else:
        turn = replace(turn, cards=held, up=dealer[0], exposed=turn.exposed and dealer[1])
    hands = (shown_hand(cards, holding_of(cards), CHIP) for cards in (held, other, dealer) if cards)
    raised = {1: "Free hand" * turn.free, 2: "Doubled"}.get(
        turn.bets, f"Raised to {turn.bets} bets"
    )
    return Question(text or raised, turn=turn, hands=tuple(hands), again=again)


def _can_deal(basic: Basic, spot: Spot) -> bool:
    rules, dealer = basic.rules, _dealer_cards(spot)
    if bool(spot.exposed) != rules.dealer_exposed or holding_of(dealer).natural:
        return False
    if spot.other and not (rules.switch and len(spot.other) == len(spot.cards) == 2):
        return False
    if spot.free and (spot.raised or not basic.free):
        return False
    cards = (*spot.cards, *spot.cards[: spot.free], *spot.other, *dealer)
    known = len(spot.cards) > 1 and set(cards) <= set(basic.ups)
    return known and Unseen.fresh(rules).chance_of(cards) > 0


def _dressed(basic: Basic, values: Iterable[Card], rng: Random) -> Iterator[Card]:
    """Suits are only for show. Neighbours differ, so no hand looks due a suited bonus."""
    for place, value in enumerate(values, rng.randrange(len(SUITS))):
        ranks = [card.rank for card in basic.rules.deck if card.points == value.points]
        yield Card(rng.choice(ranks) + SUITS[place % len(SUITS)])


def _dealer_cards(spot: Spot) -> Hand:
    return (spot.up, spot.exposed) if spot.exposed else (spot.up,)
