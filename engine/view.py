"""A table as someone at it sees it, folded from its events."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from . import events as ev
from .cards import Card
from .chips import Amount
from .events import DEALER, Result, ShownHand, Turn, Wager
from .rules import Rules
from .rules.actions import INSURANCE_ACTIONS, INSURE, legal_actions
from .rules.holding import holding_of
from .seen import Seen


class SeatView(Struct):
    name: str
    bot: bool = False
    balance: Amount | None = None
    """Unknown in a stored round."""
    next_bet: Wager | None = None
    """Down for the coming round. The fields below show the last one until that starts."""
    wager: Wager | None = None
    hands: list[ShownHand] = []
    discards: tuple[Card, ...] = ()
    insurance: Amount = 0
    results: tuple[Result, ...] = ()


class TableView:
    def __init__(self, events: Iterable[object] = ()) -> None:
        self.seats: dict[int, SeatView] = {}
        self.dealer = ShownHand((), 0, 0)
        self.hole = False
        """Whether the dealer has a card face down."""
        self.round: int | None = None
        """The round in play, or the last one."""
        self.betting: int | None = None
        """The decision that a bet answers, while bets are open."""
        self.turns: dict[int, Turn] = {}
        self.dealt = 0
        self.seen = Seen()
        for event in events:
            self.apply(event)

    def apply(self, event: object) -> None:
        """Anything that is no table event is passed over."""
        self.seen.apply(event)
        match event:
            case ev.Dealt():
                self._dealt(event)
            case ev.Turn():
                self.turns[event.seat] = event
            case ev.Acted():
                self._acted(event)
            case ev.BetPlaced():
                seat = self.seats[event.seat]
                seat.next_bet = Wager(event.seat, seat.name, event.bet, event.side_bets)
                self._balances({seat.name: event.balance})
            case ev.Settled():
                self.seats[event.seat].results = event.results
            case ev.Balances():
                self._balances(event.balances)
            case ev.RoundStarted():
                self._started(event)
            case ev.HoleDealt():
                self.hole, self.dealt = True, max(self.dealt, event.place + 1)
            case ev.BettingOpened():
                self.betting, self.turns = event.decision, {}
            case ev.Sat():
                self.seats[event.seat] = SeatView(event.name, event.bot, event.balance)
            case ev.Vacated():
                self.seats.pop(event.seat, None)
            case ev.ShoeStarted():
                self.dealt = event.dealt
            case ev.ShoeRetired():
                self.dealt = 0
            case _:
                pass

    def turn_behind(self, rules: Rules, acted: ev.Acted) -> Turn:
        """The question that a stored action answered. Ask before applying the action."""
        seat = self.seats[acted.seat]
        hand = seat.hands[acted.hand]
        assert seat.wager
        hands, bets, legal = len(seat.hands), hand.stake // seat.wager.bet, INSURANCE_ACTIONS
        if acted.action not in legal:
            holding = holding_of(hand.cards, hands, bets, bool(seat.discards))
            legal = legal_actions(rules, holding, hands)
        legal = tuple(action for action in legal if action not in acted.unaffordable)
        shown = hand.cards, hand.total, hand.soft, self.dealer.cards[0]
        return Turn(acted.seat, 0, legal, *shown, acted.hand, hands, bets, seat.discards)

    def _started(self, event: ev.RoundStarted) -> None:
        self.round, self.betting = event.round, None
        self.dealer, self.hole = ShownHand((), 0, 0), False
        for number, seat in self.seats.items():
            self.seats[number] = SeatView(seat.name, seat.bot, seat.balance)
        for wager in event.wagers:
            seat = self.seats.setdefault(wager.seat, SeatView(wager.name))
            seat.name, seat.wager, seat.hands = wager.name, wager, [ShownHand((), 0, wager.bet)]

    def _dealt(self, event: ev.Dealt) -> None:
        self.dealt = max(self.dealt, event.place + 1)
        if event.seat == DEALER:
            self.dealer, self.hole = _with_card(self.dealer, event), False
        else:
            hands = self.seats[event.seat].hands
            hands[event.hand] = _with_card(hands[event.hand], event)

    def _acted(self, event: ev.Acted) -> None:
        self.turns.pop(event.seat, None)
        seat = self.seats[event.seat]
        if event.action is INSURE:
            seat.insurance = event.staked
        if event.hands:
            if not event.hands[0].cards:
                seat.discards = seat.hands[event.hand].cards
            seat.hands[event.hand : event.hand + 1] = event.hands

    def _balances(self, balances: dict[str, Amount]) -> None:
        for seat in self.seats.values():
            seat.balance = balances.get(seat.name, seat.balance)


def _with_card(hand: ShownHand, event: ev.Dealt) -> ShownHand:
    return ShownHand((*hand.cards, event.card), event.total, hand.stake, event.soft)


def is_blackjack(cards: Sequence[Card], seat: SeatView | None = None) -> bool:
    """Of a hand at this seat, or else of the dealer's."""
    hands, redrawn = (len(seat.hands), bool(seat.discards)) if seat else (1, False)
    return holding_of(cards, hands, redrawn=redrawn).natural
