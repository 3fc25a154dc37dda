"""The exact odds of the bets that take no decision, off a fresh shoe."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement

from msgspec import Struct

from ..engine import Card, Rules
from ..engine.rules.actions import offers_insurance
from ..engine.rules.holding import holding_of
from ..engine.rules.payouts import INSURANCE_PAYS
from ..engine.rules.side_bets import settle_side_bet
from .unseen import VALUES, Unseen

# A side bet can tell suits apart only by whether they, or their colours, match. So the first card
# may as well be a spade, and a second that is red a heart.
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
    bare = {name: rules.side_bets[name]}
    return _odds(Rules(decks=rules.decks, removed_ranks=rules.removed_ranks, side_bets=bare))


@lru_cache(maxsize=128)
def _odds(rules: Rules) -> BetOdds:
    ((name, pays),) = rules.side_bets.items()
    ways = Counter[tuple[str, ...]]({(line,): 0 for line in pays})
    for first, second, up, count in _deals(rules):
        lines, _ = settle_side_bet(name, pays, first, second, up)
        ways[lines] += count
    wins = (
        Win(lines, sum(map(pays.__getitem__, lines), Fraction()), Fraction(count, ways.total()))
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


def _deals(rules: Rules) -> Iterator[tuple[Card, Card, Card, int]]:
    """One of each kind of deal, with its weight. The order of the two cards is of no account."""
    copies, removal = (1, 0) if rules.decks == "infinite" else (rules.decks, 1)
    deck = rules.deck
    spades = [card for card in deck if card.suit == "S"]
    for first, other in combinations_with_replacement(spades, 2):
        for suit, like_it in _SECOND_SUITS.items():
            second = Card(other.rank + suit)
            ways = like_it * (1 if other is first else 2) * (copies - removal * (second is first))
            for up in deck:
                left = copies - removal * ((up is first) + (up is second))
                if ways and left:
                    yield first, second, up, ways * left
