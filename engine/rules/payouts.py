"""What a finished hand is paid. Nothing else says so."""

from collections.abc import Sequence
from fractions import Fraction

from ..cards import Card, same_suit
from .actions import INSURANCE_STAKE, is_charlie
from .holding import Holding, Outcome
from .rules import Bonus, Rules

INSURANCE_PAYS = 2

WIN, PUSH, LOSE, BUST, BLACKJACK, CHARLIE, BONUS, SURRENDERED, _, VOID, LOST_TIE, RETURNED = Outcome

Payout = tuple[Outcome, int]
"""How a hand ended, and its net in hundredths of the bet."""


def payout(rules: Rules, hand: Holding, dealer: Holding, cards: Sequence[Card] = ()) -> Payout:
    """Settles a hand against the dealer's last one. Only three-card bonuses need `cards`."""
    if early := early_payout(rules, hand, dealer.natural, cards):
        return early
    if dealer.total == 22 and rules.dealer_22_pushes:
        return PUSH, 0
    if dealer.total > 21 or dealer.total < hand.total:
        return _win(rules, hand, cards, WIN)
    if dealer.total > hand.total:
        return LOSE, -hand.risks
    return (LOST_TIE, -hand.risks) if rules.dealer_wins_ties else (PUSH, 0)


def early_payout(
    rules: Rules, hand: Holding, dealer_natural: bool, cards: Sequence[Card] = ()
) -> Payout | None:
    """The payout of a hand that the dealer need not draw against, or None."""
    if dealer_natural and _settles_as_dealt(rules, hand):
        return (RETURNED, 0) if hand.spared else (LOSE, -100)
    if hand.gave_up or hand.total > 21:
        return hand.gave_up or BUST, -hand.risks
    if hand.total == 21:
        if hand.natural:
            if dealer_natural and not (rules.player_21_wins or rules.blackjack_always_wins):
                return PUSH, 0
            return BLACKJACK, hundredths(rules.blackjack_pays)
        if rules.player_21_wins:
            return _win(rules, hand, cards, WIN)
    if is_charlie(rules, hand):
        return _win(rules, hand, cards, CHARLIE)
    return (LOSE, -hand.risks) if dealer_natural else None


def _settles_as_dealt(rules: Rules, hand: Holding) -> bool:
    """Whether a dealer natural takes the seat's bet as a peek would have, undoing its play."""
    stands = hand.natural or hand.gave_up is SURRENDERED
    return rules.late_blackjack_takes == "original" and not stands


def insurance_payout(dealer_natural: bool, bets: int = 1) -> Payout:
    """It covers as many `bets` as the seat was dealt hands."""
    stake = INSURANCE_STAKE * bets
    return (WIN, INSURANCE_PAYS * stake) if dealer_natural else (LOSE, -stake)


def hundredths(ratio: Fraction) -> int:
    """Exact, since `Rules` takes no other ratio."""
    return ratio.numerator * 100 // ratio.denominator


def _win(rules: Rules, hand: Holding, cards: Sequence[Card], outcome: Outcome) -> Payout:
    if rules.bonus and hand.bets == 1:
        earned = [hundredths(bonus.pays) for bonus in rules.bonus if earns(bonus, hand, cards)]
        if earned and (best := max(earned)) > 100:
            return BONUS if outcome is WIN else outcome, best
    return outcome, 100 * hand.bets


def cards_told_apart(rules: Rules) -> int:
    """A hand of more cards than this has the choices and the pay of one with so many."""
    return max(3, rules.charlie_cards, *(bonus.cards or 0 for bonus in rules.bonus))


def earns(bonus: Bonus, hand: Holding, cards: Sequence[Card]) -> bool:
    if bonus.cards is not None:
        return hand.count >= bonus.cards and bonus.total in (None, hand.total)
    if hand.split or len(cards) != 3:
        return False
    if "".join(sorted(card.rank for card in cards)) != bonus.ranks:
        return False
    if bonus.suits == "spades":
        return all(card.suit == "S" for card in cards)
    return bonus.suits == "any" or same_suit(*cards)
