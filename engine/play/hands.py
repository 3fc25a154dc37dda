"""A seat's part in a round: its hands and what rides on them."""

from collections.abc import Iterator

from ..cards import Card
from ..chips import CHIP, Amount
from ..events import Result, ShownHand, Wager
from ..rules import Rules
from ..rules.actions import Action
from ..rules.holding import Holding
from ..rules.payouts import INSURANCE_PAYS, LOSE, VOID, WIN, hundredths, payout
from ..rules.side_bets import settle_side_bet

EMPTY = Holding()


class Hand:
    __slots__ = ("cards", "gave_up", "holding")

    def __init__(self, cards: tuple[Card, ...] = (), holding: Holding = EMPTY) -> None:
        self.cards = cards
        self.holding = holding
        self.gave_up: Action | None = None

    def shown(self, bet: Amount) -> ShownHand:
        holding = self.holding
        return ShownHand(self.cards, holding.total, bet * holding.bets, holding.soft)


class Seat:
    __slots__ = ("discards", "first_cards", "hands", "insurance", "number", "wager")

    def __init__(self, wager: Wager) -> None:
        self.number = wager.seat
        self.wager = wager
        self.hands = [Hand()]
        self.first_cards: tuple[Card, ...] = ()
        self.discards: tuple[Card, ...] = ()
        self.insurance: Amount = 0

    def results(self, rules: Rules, dealer: Hand) -> Iterator[Result]:
        bet = self.wager.bet
        for hand in self.hands:
            outcome, net = payout(rules, hand.holding, dealer.holding, hand.gave_up, hand.cards)
            yield Result(outcome, bet * hand.holding.bets, bet // CHIP * net)
        if stake := self.insurance:
            won = dealer.holding.natural
            net = stake * INSURANCE_PAYS if won else -stake
            yield Result(WIN if won else LOSE, stake, net, "insurance")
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
