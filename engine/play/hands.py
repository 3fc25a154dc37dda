"""A seat's part in a round: its hands and what rides on them."""

from collections.abc import Iterator

from msgspec import Struct

from ..cards import Card
from ..chips import CHIP, Amount
from ..events import Result, ShownHand, Wager
from ..rules import Rules
from ..rules.holding import Holding
from ..rules.payouts import LOSE, VOID, WIN, hundredths, insurance_payout, payout
from ..rules.side_bets import settle_side_bet


class Hand(Struct, gc=False):
    cards: tuple[Card, ...] = ()
    holding: Holding = Holding()

    def shown(self, bet: Amount) -> ShownHand:
        holding = self.holding
        return ShownHand(self.cards, holding.total, bet * holding.bets, holding.soft)


class Seat(Struct):
    number: int
    wager: Wager
    hands: list[Hand]
    first_cards: tuple[Card, ...] = ()
    discards: tuple[Card, ...] = ()
    insurance: Amount = 0

    def reshape(self, index: int, holdings: tuple[Holding, ...]) -> list[Hand]:
        """Shares the cards of a hand among those that take its place."""
        cards = self.hands[index].cards
        hands: list[Hand] = []
        for holding in holdings:
            hands.append(Hand(cards[: holding.count], holding))
            cards = cards[holding.count :]
        self.hands[index : index + 1] = hands
        self.discards += cards
        return hands

    def results(self, rules: Rules, dealer: Hand) -> Iterator[Result]:
        bet = self.wager.bet
        for hand in self.hands:
            outcome, net = payout(rules, hand.holding, dealer.holding, hand.cards)
            yield Result(outcome, bet * hand.holding.bets, bet // CHIP * net)
        if self.insurance:
            outcome, net = insurance_payout(dealer.holding.natural)
            yield Result(outcome, self.insurance, bet // CHIP * net, "insurance")
        for name, stake in self.wager.side_bets.items():
            first, second = self.first_cards
            pays = rules.side_bets[name]
            lines, ratio = settle_side_bet(name, pays, first, second, dealer.cards[0])
            net = stake // CHIP * hundredths(ratio)
            yield Result(WIN if lines else LOSE, stake, net, name, lines)

    def refunds(self) -> Iterator[Result]:
        for hand in self.hands:
            yield Result(VOID, self.wager.bet * hand.holding.bets, 0)
        for name, stake in {"insurance": self.insurance, **self.wager.side_bets}.items():
            if stake:
                yield Result(VOID, stake, 0, name)
