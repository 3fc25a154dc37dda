"""The exact odds of the bets that take no decision, off a fresh shoe."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import TypeAlias

from msgspec import Struct

from ..engine import Card, Holding, Rules
from ..engine.rules.actions import offers_insurance
from ..engine.rules.holding import holding_of
from ..engine.rules.payouts import INSURANCE_PAYS
from ..engine.rules.side_bets import SIDE_BETS, settle_side_bet
from .endings import ENDINGS, NATURAL, dealer_hands
from .unseen import VALUES, Unseen, copies_and_removal

_Deal: TypeAlias = tuple[Card, Card, Card, Holding, Fraction | int]
"""A seat's two cards, the up card, the dealer's last hand, and the weight of such deals."""

_ANY_CARD, _NO_CARDS = VALUES[0], Holding()
"""For what a bet does not look at."""

# A bet on three cards tells suits apart only by whether they, or their colours, match. So the first
# card may as well be a spade, and a second that is red a heart.
_SECOND_SUITS = {"S": 1, "C": 1, "H": 2}


class Win(Struct, frozen=True):
    lines: tuple[str, ...]
    """More than one where each card is paid for by itself."""
    pays: Fraction
    chance: Fraction


class BetOdds(Struct, frozen=True):
    wins: tuple[Win, ...]
    """The best paid first."""

    @property
    def chance(self) -> Fraction:
        return sum((win.chance for win in self.wins), Fraction())

    @property
    def returns(self) -> Fraction:
        """What comes back for each chip staked, the stake included."""
        return sum((win.chance * (win.pays + 1) for win in self.wins), Fraction())


def side_bet_odds(rules: Rules, name: str) -> BetOdds:
    """A listed line that no deal is paid by has the chance 0."""
    # Rule sets that differ in nothing else share the answer.
    bare = Rules(
        decks=rules.decks,
        removed_ranks=rules.removed_ranks,
        dealer_hits_soft_17=rules.dealer_hits_soft_17 and SIDE_BETS[name].on_dealer,
        side_bets={name: rules.side_bets[name]},
    )
    return _odds(bare)


@lru_cache(maxsize=128)
def _odds(rules: Rules) -> BetOdds:
    ((name, pays),) = rules.side_bets.items()
    bet = SIDE_BETS[name]
    deals = _dealer_hands if bet.on_dealer else _with_naturals if bet.on_natural else _three_cards
    ways: dict[tuple[str, ...], Fraction | int] = defaultdict(int, {(line,): 0 for line in pays})
    for first, second, up, dealer, count in deals(rules):
        lines, _ = settle_side_bet(name, pays, first, second, up, dealer)
        ways[lines] += count
    total = sum(ways.values())
    wins = (
        Win(lines, sum(map(pays.__getitem__, lines), Fraction()), Fraction(count, total))
        for lines, count in ways.items()
        if lines
    )
    return BetOdds(tuple(sorted(wins, key=lambda win: win.pays, reverse=True)))


def insurance_odds(rules: Rules) -> BetOdds | None:
    """With only the dealer's ace seen. None where insurance is never offered."""
    ace, shoe = VALUES[0], Unseen.fresh(rules)
    if not (offers_insurance(rules, holding_of([ace])) and shoe.chance(ace.points)):
        return None
    counts = shoe.without([ace]).counts
    chance = Fraction(counts[-1], sum(counts))
    return BetOdds((Win(("dealer_blackjack",), Fraction(INSURANCE_PAYS), chance),))


def _three_cards(rules: Rules) -> Iterator[_Deal]:
    """One of each kind of deal. The order of the two cards is of no account."""
    copies, removal = copies_and_removal(rules)
    deck = rules.deck
    spades = [card for card in deck if card.suit == "S"]
    for first, other in combinations_with_replacement(spades, 2):
        for suit, like_it in _SECOND_SUITS.items():
            second = Card(other.rank + suit)
            ways = like_it * (1 if other is first else 2) * (copies - removal * (second is first))
            for up in deck:
                left = copies - removal * ((up is first) + (up is second))
                if ways and left:
                    yield first, second, up, _NO_CARDS, ways * left


def _with_naturals(rules: Rules) -> Iterator[_Deal]:
    """Every two cards, with a dealer natural and without."""
    copies, removal = copies_and_removal(rules)
    fresh = Unseen.fresh(rules)
    for first, second in combinations_with_replacement(rules.deck, 2):
        if ways := copies - removal if first is second else 2 * copies:
            left = fresh.without((first, second)).counts
            naturals, hands = 2 * left[0] * left[-1], sum(left) * (sum(left) - removal)
            yield first, second, _ANY_CARD, ENDINGS[NATURAL], ways * naturals
            yield first, second, _ANY_CARD, _NO_CARDS, ways * (hands - naturals)


def _dealer_hands(rules: Rules) -> Iterator[_Deal]:
    """The players' cards are as likely to be any as others, so they change no chance here."""
    for hand, chance in dealer_hands(rules, Unseen.fresh(rules), _NO_CARDS):
        yield _ANY_CARD, _ANY_CARD, _ANY_CARD, hand, chance
