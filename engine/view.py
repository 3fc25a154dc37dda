"""A table as someone at it sees it, folded from its events."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from . import events as ev
from .cards import Card
from .chips import Amount
from .events import DEALER, Result, ShownHand, Turn, Wager
from .rules import Rules, actions
from .rules.actions import INSURANCE_ACTIONS, INSURE, SWITCH, SWITCH_ACTIONS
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
    switched: bool = False
    first_cards: dict[int, tuple[Card, ...]] = {}
    """By `origin`, the two cards of each hand dealt, as they stand after any switch."""

    def split_into(self, hand: int) -> int:
        """How many hands have come of the one that this began as."""
        return sum(each.origin == self.hands[hand].origin for each in self.hands)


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
        self.in_turn: ev.InTurn | None = None
        """A tournament's order, for the coming round or the one in play."""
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
                seat.next_bet = Wager(
                    event.seat, seat.name, event.bet, event.side_bets, event.hands
                )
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
                self.betting, self.turns, self.in_turn = event.decision, {}, None
            case ev.InTurn():
                self.in_turn = event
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

    @property
    def to_bet(self) -> int | None:
        """The seat whose bet a tournament's table waits for."""
        order = self.in_turn.order if self.in_turn and self.betting else ()
        return next((seat for seat in order if not self.seats[seat].next_bet), None)

    def turn_behind(self, rules: Rules, acted: ev.Acted) -> Turn:
        """The question that a stored action answered. Ask before applying the action."""
        seat = self.seats[acted.seat]
        hand = seat.hands[acted.hand]
        assert seat.wager
        bet, hands = seat.wager.bet, seat.split_into(acted.hand)
        turn = Turn(
            *(acted.seat, 0, (), hand.cards, hand.total, hand.soft, self.dealer.cards[0]),
            *(acted.hand, hands, (hand.stake + hand.free) // bet, seat.discards, hand.free // bet),
            spared=actions.spares_splits(rules) and _is_split_off(seat, acted.hand),
            exposed=self.dealer.cards[1] if rules.dealer_exposed else None,
            other=seat.first_cards.get(1 - hand.origin, ()),
        )
        if acted.action in SWITCH_ACTIONS:
            made = ev.shown_switch(turn.cards, turn.other, bet)
            return replace(turn, actions=SWITCH_ACTIONS, if_switched=made)
        legal = INSURANCE_ACTIONS
        if acted.action not in legal:
            legal = actions.legal_actions(rules, turn.holding, hands, turn.dealer)
        legal = tuple(action for action in legal if action not in acted.unaffordable)
        free = actions.free_actions(rules, turn.holding, legal)
        return replace(turn, actions=legal, free_actions=free)

    def _started(self, event: ev.RoundStarted) -> None:
        self.round, self.betting = event.round, None
        self.dealer, self.hole = ShownHand((), 0, 0), False
        for number, seat in self.seats.items():
            self.seats[number] = SeatView(seat.name, seat.bot, seat.balance)
        for wager in event.wagers:
            seat = self.seats.setdefault(wager.seat, SeatView(wager.name))
            seat.name, seat.wager = wager.name, wager
            seat.hands = [ShownHand((), 0, wager.bet, origin=each) for each in range(wager.hands)]

    def _dealt(self, event: ev.Dealt) -> None:
        self.dealt = max(self.dealt, event.place + 1)
        if event.seat == DEALER:
            self.dealer, self.hole = _with_card(self.dealer, event), False
        else:
            seat = self.seats[event.seat]
            hand = seat.hands[event.hand] = _with_card(seat.hands[event.hand], event)
            if len(hand.cards) == 2:
                seat.first_cards.setdefault(hand.origin, hand.cards)

    def _acted(self, event: ev.Acted) -> None:
        self.turns.pop(event.seat, None)
        seat = self.seats[event.seat]
        if event.action is INSURE:
            seat.insurance = event.staked
        elif event.action is SWITCH:
            seat.hands, seat.switched = list(event.hands), True
            seat.first_cards = {hand.origin: hand.cards for hand in event.hands}
        elif event.hands:
            if not event.hands[0].cards:
                seat.discards = seat.hands[event.hand].cards
            seat.hands[event.hand : event.hand + 1] = event.hands

    def _balances(self, balances: dict[str, Amount]) -> None:
        for seat in self.seats.values():
            seat.balance = balances.get(seat.name, seat.balance)


def _with_card(hand: ShownHand, event: ev.Dealt) -> ShownHand:
    return replace(hand, cards=(*hand.cards, event.card), total=event.total, soft=event.soft)


def _is_split_off(seat: SeatView, hand: int) -> bool:
    return hand > 0 and seat.hands[hand - 1].origin == seat.hands[hand].origin


def is_void(events: Sequence[ev.RoundEvent]) -> bool:
    return type(end := events[-1]) is ev.RoundEnded and end.void


def is_blackjack(cards: Sequence[Card], seat: SeatView | None = None, hand: int = 0) -> bool:
    """Of the cards of this hand at this seat, or else of the dealer's."""
    if not seat:
        return holding_of(cards).natural
    held = holding_of(cards, seat.split_into(hand), redrawn=bool(seat.discards))
    return replace(held, switched=seat.switched).natural
