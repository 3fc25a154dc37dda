"""A seat's part in a round: its hands and what rides on them."""

from collections.abc import Iterator

from msgspec import Struct

from ..cards import Card
from ..chips import CHIP, Amount
from ..events import Result, ShownHand, Wager, shown_hand
from ..rules import Rules
from ..rules.actions import switched
from ..rules.holding import Holding, Outcome
from ..rules.payouts import LOSE, VOID, WIN, hundredths, insurance_payout, payout
from ..rules.side_bets import settle_side_bet


class Hand(Struct, gc=False):
    cards: tuple[Card, ...] = ()
    holding: Holding = Holding()
    origin: int = 0
    """Which of the hands dealt to the seat it is, or was split from."""

    def shown(self, bet: Amount) -> ShownHand:
        return shown_hand(self.cards, self.holding, bet, self.origin)

    def result(self, bet: Amount, outcome: Outcome, net: int) -> Result:
        bets, free = self.holding.bets, self.holding.free
        return Result(outcome, bet * (bets - free), bet // CHIP * net, free=bet * free)


class Seat(Struct):
    number: int
    wager: Wager
    hands: list[Hand]
    first_cards: list[tuple[Card, ...]] = []
    """Of each hand dealt, as they stand after any switch."""
    discards: tuple[Card, ...] = ()
    insurance: Amount = 0

    def reshape(self, index: int, holdings: tuple[Holding, ...]) -> list[Hand]:
        """Shares the cards of a hand among those that take its place."""
        cards, origin = self.hands[index].cards, self.hands[index].origin
        hands: list[Hand] = []
        for holding in holdings:
            hands.append(Hand(cards[: holding.count], holding, origin))
            cards = cards[holding.count :]
        self.hands[index : index + 1] = hands
        self.discards += cards
        return hands

    def switch(self) -> list[Hand]:
        made = enumerate(switched(*self.first_cards))
        self.hands[:] = (Hand(cards, holding, origin) for origin, (cards, holding) in made)
        self.first_cards = [hand.cards for hand in self.hands]
        return self.hands

    def split_into(self, hand: Hand) -> int:
        """How many hands have come of the one that this began as."""
        return sum(each.origin == hand.origin for each in self.hands)

    def results(self, rules: Rules, dealer: Hand) -> tuple[Result, ...]:
        results: tuple[Result, ...] = ()
        for hand in self.hands:
            outcome, net = payout(rules, hand.holding, dealer.holding, hand.cards)
            results += (hand.result(self.wager.bet, outcome, net),)
        if self.insurance or self.wager.side_bets:
            results += tuple(self._asides(rules, dealer))
        return results

    def _asides(self, rules: Rules, dealer: Hand) -> Iterator[Result]:
        bet = self.wager.bet
        if self.insurance:
            outcome, net = insurance_payout(dealer.holding.natural, rules.hands_dealt)
            yield Result(outcome, self.insurance, bet // CHIP * net, "insurance")
        for name, stake in self.wager.side_bets.items():
            (first, second), up = self.first_cards[0], dealer.cards[0]
            pays = rules.side_bets[name]
            lines, ratio = settle_side_bet(name, pays, first, second, up, dealer.holding)
            net = stake // CHIP * hundredths(ratio)
            yield Result(WIN if lines else LOSE, stake, net, name, lines)

    def refunds(self) -> Iterator[Result]:
        for hand in self.hands:
            yield hand.result(self.wager.bet, VOID, 0)
        for name, stake in {"insurance": self.insurance, **self.wager.side_bets}.items():
            if stake:
                yield Result(VOID, stake, 0, name)
