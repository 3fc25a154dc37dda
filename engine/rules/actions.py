"""What a player may do, what that does, and what the dealer must. Nothing else says so."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from ...refusal import Refusal, quote, suggest
from ..cards import Card
from .holding import Holding, Outcome, pair_points, without_cards
from .rules import Rules


class Action(StrEnum):
    """Listed in the order that breaks a tie in EV: the least staked, and standing, first."""

    STAND = "stand"
    HIT = "hit"
    SURRENDER = "surrender"
    RESCUE = "rescue"
    REDRAW = "redraw"
    DOUBLE = "double"
    SPLIT = "split"
    TRIPLE = "triple"
    QUADRUPLE = "quadruple"
    DECLINE = "decline"
    INSURE = "insure"
    KEEP = "keep"
    SWITCH = "switch"

    def __repr__(self) -> str:
        return repr(str(self))


# Plain names too: on Python 3.11 each `Action.HIT` costs a call, and rounds are a hot path.
(
    STAND, HIT, SURRENDER, RESCUE, REDRAW, DOUBLE, SPLIT, TRIPLE, QUADRUPLE, DECLINE, INSURE, KEEP,
    SWITCH,
) = Action  # fmt: skip

RAISES = {DOUBLE: 2, TRIPLE: 3, QUADRUPLE: 4}
"""What each raise multiplies the stake by."""

INSURANCE_STAKE = 50
"""In hundredths of each bet that it covers."""

INSURANCE_ACTIONS = (DECLINE, INSURE)

SWITCH_ACTIONS = (KEEP, SWITCH)

_RAISE_TOTALS = {
    "9-11": ((9, 10, 11), ()),
    "9-11+soft": ((9, 10, 11), (19, 20)),
    "10-11": ((10, 11), ()),
    "none": ((), ()),
}
"""The hard ones and the soft."""

_NO_CARDS = Holding()


class Effect(Struct, frozen=True, gc=False):
    """What follows from an action. If it neither `ends` nor `draws`, new hands begin."""

    hands: tuple[Holding, ...]
    """What takes the hand's place. They keep its cards in order, and any left over are discards."""
    ends: bool = False
    """Whether nothing more is asked: of the hand, or about insurance or a switch."""
    draws: bool = False
    """Whether the hand takes one card now."""
    staked: int = 0
    """What the player adds to the table, in hundredths of the bet."""
    free: int = 0
    """What the house adds for the player, likewise."""


def parse_action(word: str) -> Action:
    try:
        return Action(word.strip().lower())
    except ValueError:
        hint = suggest(word.lower(), Action)
        raise Refusal("bad_action", f"{quote(word)} is not an action. {hint}") from None


def legal_actions(
    rules: Rules, hand: Holding, hands: int = 1, shown: Holding = _NO_CARDS
) -> tuple[Action, ...]:
    """The choices of a hand of two or more cards, one of the `hands` that its bet has split into.

    Empty when the hand is over: bust, or with nothing to do but stand. What the dealer has `shown`
    bears on surrender alone. Whether the player can afford a choice is the table's business.
    """
    if hand.total >= 21 or is_charlie(rules, hand):
        return ()
    if hand.bets > 1:
        return _after_a_raise(rules, hand)
    may_split = hand.pair and hands < rules.max_hands and (hand.split != 1 or rules.resplit_aces)
    if hand.split == 1 and not rules.hit_split_aces:
        return (STAND, SPLIT) if may_split else ()

    actions = [STAND, HIT]
    if hand.count == 2 and not hand.split:
        if rules.surrender and (rules.surrender_against_ace or not shown.soft):
            actions.append(SURRENDER)
        if hand.total in rules.redraw_on and not (hand.soft or hand.redrawn):
            actions.append(REDRAW)
    may_raise = _may_raise(rules, hand)
    if may_raise:
        actions.append(DOUBLE)
    if may_split:
        actions.append(SPLIT)
    if may_raise and rules.max_raise > 2:
        actions += (TRIPLE, QUADRUPLE)[: rules.max_raise - 2]
    return tuple(actions)


def _after_a_raise(rules: Rules, hand: Holding) -> tuple[Action, ...]:
    choices = (RESCUE,) * rules.double_rescue + (DOUBLE,) * (hand.bets <= 2**rules.redoubles)
    return (STAND, *choices) if choices else ()


def _may_raise(rules: Rules, hand: Holding) -> bool:
    if hand.count > 2 and not rules.double_after_hit:
        return False
    if hand.split and not rules.double_after_split:
        return False
    if rules.double_on == "any":
        return True
    return hand.total in _RAISE_TOTALS[rules.double_on][hand.soft]


def effect_of(rules: Rules, hand: Holding, action: Action) -> Effect:
    """Of a legal action. The table, both models and the simulator all go by it.

    A switch stakes nothing, and its hands depend on their cards: `switched` gives those.
    """
    if action is STAND or action is DECLINE:
        return Effect((hand,), True)
    if action is HIT:
        return Effect((hand,), False, True)
    if times := RAISES.get(action):
        return _raise(rules, hand, hand.bets * (times - 1))
    if action is SPLIT:
        return _split(rules, hand)
    if action is REDRAW:
        return Effect((Holding(redrawn=True),))
    if action is INSURE:
        return Effect((hand,), ends=True, staked=INSURANCE_STAKE * rules.hands_dealt)
    if action is SURRENDER:
        return Effect((replace(hand, risks=50, gave_up=Outcome.SURRENDERED),), ends=True)
    if action is RESCUE:
        # Only the last raise comes back.
        risks = hand.risks // 2 if rules.redoubles else 100
        return Effect((replace(hand, risks=risks, gave_up=Outcome.RESCUED),), ends=True)
    assert action in SWITCH_ACTIONS
    return Effect((hand,), ends=True)


def _raise(rules: Rules, hand: Holding, more: int) -> Effect:
    bets, added = hand.bets + more, 100 * more
    if hand.count == 2 and not hand.soft and hand.total in rules.free_double_on:
        return Effect((replace(hand, bets=bets, free=hand.free + more),), draws=True, free=added)
    return Effect((replace(hand, bets=bets, risks=hand.risks + added),), draws=True, staked=added)


def _split(rules: Rules, hand: Holding) -> Effect:
    points = pair_points(hand)
    kept = replace(without_cards(hand), split=points, redrawn=False, switched=False)
    free = int(rules.free_splits and points != 10)
    added = Holding(split=points, risks=100 - 100 * free, free=free, spared=spares_splits(rules))
    return Effect((kept.plus(points), added.plus(points)), staked=added.risks, free=100 * free)


def spares_splits(rules: Rules) -> bool:
    """Whether a hand that a split adds is `spared`."""
    return rules.late_blackjack_takes == "original"


def free_actions(rules: Rules, hand: Holding, actions: Sequence[Action]) -> tuple[Action, ...]:
    """Those of a hand's actions whose stake the house puts up."""
    if not (rules.free_double_on or rules.free_splits):
        return ()
    return tuple(action for action in actions if effect_of(rules, hand, action).free)


def switched(
    first: Sequence[Card], second: Sequence[Card]
) -> list[tuple[tuple[Card, ...], Holding]]:
    """The cards and the holding of each hand that a switch makes of these two."""
    hands = (first[0], second[1]), (second[0], first[1])
    return [(cards, Holding(switched=True).plus_cards(cards)) for cards in hands]


def is_charlie(rules: Rules, hand: Holding) -> bool:
    return 0 < rules.charlie_cards <= hand.count and hand.total <= 21


def offers_insurance(rules: Rules, shown: Holding) -> bool:
    return rules.insurance and shown.total == 11


def dealer_peeks(rules: Rules, shown: Holding) -> bool:
    """Whether a hole card is checked, so that play goes on only if it makes no natural."""
    least = 10 if rules.peek_under_tens else 11
    return rules.dealer_peeks and shown.total >= least and not rules.dealer_exposed


def dealer_draws(rules: Rules, dealer: Holding) -> bool:
    return dealer.total < 17 or (dealer.total == 17 and dealer.soft and rules.dealer_hits_soft_17)
