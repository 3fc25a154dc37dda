"""What a player may do, what that does, and what the dealer must. Nothing else says so."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from ...refusal import Refusal, quote, suggest
from .holding import Holding, Outcome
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

    def __repr__(self) -> str:
        return repr(str(self))


# Plain names too: on Python 3.11 each `Action.HIT` costs a call, and rounds are a hot path.
STAND, HIT, SURRENDER, RESCUE, REDRAW, DOUBLE, SPLIT, TRIPLE, QUADRUPLE, DECLINE, INSURE = Action

RAISES = {DOUBLE: 2, TRIPLE: 3, QUADRUPLE: 4}
"""The stake, in bets, after each raise."""

INSURANCE_STAKE = 50
"""In hundredths of the bet."""

INSURANCE_ACTIONS = (DECLINE, INSURE)

_RAISE_TOTALS = {"9-11": (9, 10, 11), "10-11": (10, 11), "none": ()}


class Effect(Struct, frozen=True, gc=False):
    """What follows from an action. If it neither `ends` nor `draws`, new hands begin."""

    hands: tuple[Holding, ...]
    """What takes the hand's place. They keep its cards in order, and any left over are discards."""
    ends: bool = False
    """Whether nothing more is asked: of the hand, or about insurance."""
    draws: bool = False
    """Whether the hand takes one card now."""
    staked: int = 0
    """What the player adds to the table, in hundredths of the bet."""


def parse_action(word: str) -> Action:
    try:
        return Action(word.strip().lower())
    except ValueError:
        hint = suggest(word.lower(), Action)
        raise Refusal("bad_action", f"{quote(word)} is not an action. {hint}") from None


def legal_actions(rules: Rules, hand: Holding, hands: int = 1) -> tuple[Action, ...]:
    """The choices of a hand of two or more cards, at a seat that holds `hands` hands.

    Empty when the hand is over: bust, or with nothing to do but stand. Whether the player can
    afford a choice is the table's business.
    """
    if hand.total >= 21 or is_charlie(rules, hand):
        return ()
    if hand.bets > 1:
        return (STAND, RESCUE) if rules.double_rescue else ()
    may_split = hand.pair and hands < rules.max_hands and (hand.split != 1 or rules.resplit_aces)
    if hand.split == 1 and not rules.hit_split_aces:
        return (STAND, SPLIT) if may_split else ()

    actions = [STAND, HIT]
    if hand.count == 2 and not hand.split:
        if rules.surrender:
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


def _may_raise(rules: Rules, hand: Holding) -> bool:
    if hand.count > 2 and not rules.double_after_hit:
        return False
    if hand.split and not rules.double_after_split:
        return False
    if rules.double_on == "any":
        return True
    return not hand.soft and hand.total in _RAISE_TOTALS[rules.double_on]


def effect_of(rules: Rules, hand: Holding, action: Action) -> Effect:
    """Of a legal action. The table, both models and the simulator all go by it."""
    if action is STAND or action is DECLINE:
        return Effect((hand,), True)
    if action is HIT:
        return Effect((hand,), False, True)
    if bets := RAISES.get(action):
        staked = 100 * (bets - hand.bets)
        raised = replace(hand, bets=bets, risks=hand.risks + staked)
        return Effect((raised,), draws=True, staked=staked)
    if action is SPLIT:
        points = 1 if hand.soft else hand.total // 2
        each = Holding(split=points).plus(points)
        return Effect((each, each), staked=each.risks)
    if action is REDRAW:
        return Effect((Holding(redrawn=True),))
    if action is INSURE:
        return Effect((hand,), ends=True, staked=INSURANCE_STAKE)
    if action is SURRENDER:
        return Effect((replace(hand, risks=50, gave_up=Outcome.SURRENDERED),), ends=True)
    assert action is RESCUE
    return Effect((replace(hand, risks=100, gave_up=Outcome.RESCUED),), ends=True)


def is_charlie(rules: Rules, hand: Holding) -> bool:
    return 0 < rules.charlie_cards <= hand.count and hand.total <= 21


def offers_insurance(rules: Rules, shown: Holding) -> bool:
    return rules.insurance and shown.total == 11


def dealer_peeks(rules: Rules, shown: Holding) -> bool:
    """Whether play goes on only once the dealer is known to have no natural."""
    return rules.dealer_peeks and shown.total >= 10


def dealer_draws(rules: Rules, dealer: Holding) -> bool:
    return dealer.total < 17 or (dealer.total == 17 and dealer.soft and rules.dealer_hits_soft_17)
