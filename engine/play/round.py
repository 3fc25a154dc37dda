"""One round, from the deal to the settlement. It knows stakes, and nothing of balances."""

from collections.abc import Generator, Iterator
from itertools import repeat

from msgspec.structs import replace

from .. import events as ev
from ..cards import Card
from ..chips import CHIP
from ..events import DEALER, Dealt, RoundEvent, Source, Turn
from ..rules import Rules, actions
from ..rules.actions import INSURE, SWITCH, SWITCH_ACTIONS, Action, Effect
from ..rules.payouts import early_payout
from ..rules.rulings import DRAWN, Actions, rulings_of
from ..rules.side_bets import SIDE_BETS
from .hands import Hand, Seat
from .shoe import Shoe

ENGINE_VERSION = 1
"""Stored with each round. Raise it when the same cards and actions would give other events."""

DECISIONS = 1000
"""A decision's id is its round's id times this, plus its number: a resumed round keeps its ids."""


class _OutOfCardsError(Exception):
    pass


class Round:
    """Plays on by itself until a seat must `act`, or the dealer must `step`."""

    def __init__(self, rules: Rules, shoe: Shoe, start: ev.RoundStarted) -> None:
        self.rules = rules
        self.start = start
        self.first_place = shoe.dealt
        self.events: list[RoundEvent] = [start]
        self.turns: dict[int, Turn] = {}
        """By seat, with every action that the rules allow. Empty on the dealer's turn."""
        self.over = False
        self._rulings = rulings_of(rules)
        self._shoe = shoe
        self._seats = {wager.seat: Seat(wager.seat, wager, []) for wager in start.wagers}
        self._dealer = Hand()
        self._hole: tuple[Card, int] | None = None
        self._decision = start.round * DECISIONS
        self._effect = Effect(())
        self._script = self._play()
        self.step()

    @property
    def face_up(self) -> tuple[dict[int, Seat], Hand]:
        """The seats and the dealer's hand, which change as it goes on. They hold no hole card."""
        return self._seats, self._dealer

    def act(
        self,
        seat: int,
        action: Action,
        source: Source,
        after: int,
        unaffordable: tuple[Action, ...] = (),
        left: bool = False,
    ) -> ev.Acted:
        """The caller checks that the action is in the seat's turn."""
        turn = self.turns.pop(seat)
        sitting = self._seats[seat]
        holding, bet = sitting.hands[turn.hand].holding, sitting.wager.bet
        self._effect = effect = self._rulings.effects[action][holding]
        staked, hands = bet // CHIP * effect.staked, ()
        if action is INSURE:
            sitting.insurance = staked
        elif action is SWITCH:
            hands = tuple(map(Hand.shown, sitting.switch(), repeat(bet)))
        elif effect.hands[0] is not holding:
            reshaped = sitting.reshape(turn.hand, effect.hands)
            hands = () if effect.ends else tuple(map(Hand.shown, reshaped, repeat(bet)))
        acted = ev.Acted(seat, action, source, after, turn.hand, staked, hands, unaffordable, left)
        if effect.free:
            acted = replace(acted, free=bet // CHIP * effect.free)
        self.events.append(acted)
        if not self.turns:
            self.step()
        return acted

    def step(self) -> None:
        try:
            next(self._script, None)
        except _OutOfCardsError:
            self.void()

    def void(self) -> None:
        """Ends the round with every stake returned."""
        self._script.close()
        self.turns.clear()
        self._turn_hole()
        for seat in self._seats.values():
            self.events.append(ev.Settled(seat.number, tuple(seat.refunds())))
        self._end(void=True)

    def _play(self) -> Generator[None, None, None]:
        """The order of play. Each yield waits for the open turns, or else for a `step`."""
        rules, seats = self.rules, self._seats.values()
        self._deal()
        shown = self._dealer.holding
        if actions.offers_insurance(rules, shown):
            for seat in seats:
                self._ask(seat, 0, actions.INSURANCE_ACTIONS)
            yield
        if not (self._peek() if actions.dealer_peeks(rules, shown) else shown.natural):
            for seat in seats:
                if rules.switch:
                    self._ask(seat, 0, SWITCH_ACTIONS)
                    yield
                # A split adds to the list as it is walked.
                for index, _ in enumerate(seat.hands):
                    yield from self._play_hand(seat, index)
        yield from self._play_dealer()
        for seat in seats:
            self.events.append(ev.Settled(seat.number, seat.results(rules, self._dealer)))
        self._end(void=False)

    def _deal(self) -> None:
        hands: list[tuple[Seat, Hand]] = []
        origins = range(self.rules.hands_dealt)
        # A shoe may run out among the first cards, and then every bet must still go back.
        for seat in self._seats.values():
            for origin in origins:
                seat.hands.append(hand := Hand(origin=origin))
                hands.append((seat, hand))
        for seat, hand in hands:
            self._give(hand, seat.number, hand.origin)
        self._give(self._dealer, DEALER)
        for seat, hand in hands:
            self._give(hand, seat.number, hand.origin)
            seat.first_cards.append(hand.cards)
        if self.rules.dealer_exposed:
            self._give(self._dealer, DEALER)
        elif self.rules.dealer_peeks:
            self._deal_hole()

    def _peek(self) -> bool:
        assert self._hole
        natural = self._dealer.holding.plus(self._hole[0].points).natural
        self.events.append(ev.Peeked(natural))
        return natural

    def _play_hand(self, seat: Seat, index: int) -> Iterator[None]:
        while True:
            hand = seat.hands[index]
            while len(hand.cards) < 2:
                self._give(hand, seat.number, index)
            hands = seat.split_into(hand) if hand.holding.split else 1
            legal, free = self._rulings.choices[self._dealer.holding][hands][hand.holding]
            if not legal:
                return
            self._ask(seat, index, legal, free, hands)
            yield
            if self._effect.ends:
                return
            if self._effect.draws:
                self._give(seat.hands[index], seat.number, index)

    def _play_dealer(self) -> Iterator[None]:
        dealer = self._dealer
        yield
        if self._hole:
            self._turn_hole()
        elif len(dealer.cards) == 1:
            self._give(dealer, DEALER)
        if not self._waits_on_dealer():
            return
        while actions.dealer_draws(self.rules, dealer.holding):
            yield
            self._give(dealer, DEALER)

    def _waits_on_dealer(self) -> bool:
        natural, seats = self._dealer.holding.natural, self._seats.values()
        for seat in seats:
            for hand in seat.hands:
                if not early_payout(self.rules, hand.holding, natural):
                    return True
            for name in seat.wager.side_bets:
                if SIDE_BETS[name].on_dealer:
                    return True
        return False

    def _ask(
        self, seat: Seat, index: int, legal: Actions, free: Actions = (), hands: int = 1
    ) -> None:
        hand = seat.hands[index]
        rules, holding, dealt = self.rules, hand.holding, seat.first_cards
        self._decision += 1
        self.turns[seat.number] = Turn(
            seat.number,
            self._decision,
            legal,
            hand.cards,
            holding.total,
            holding.soft,
            self._dealer.cards[0],
            index,
            hands,
            holding.bets,
            seat.discards,
            holding.free,
            free,
            holding.spared,
            self._dealer.cards[1] if rules.dealer_exposed else None,
            dealt[1 - hand.origin] if rules.switch else (),
            ev.shown_switch(dealt[0], dealt[1], seat.wager.bet) if legal is SWITCH_ACTIONS else (),
        )

    def _refill(self) -> None:
        if not self._shoe.refill(self.first_place):
            raise _OutOfCardsError
        self.events.append(ev.Reshuffled(self.first_place))

    def _give(self, hand: Hand, seat: int, index: int = 0) -> None:
        shoe = self._shoe
        place = shoe.dealt
        if place == shoe.size:
            self._refill()
        card = shoe.draw()
        hand.cards += (card,)
        hand.holding = holding = DRAWN[card.points][hand.holding]
        self.events.append(Dealt(seat, card, place, holding.total, holding.soft, index))

    def _deal_hole(self) -> None:
        place = self._shoe.dealt
        if place == self._shoe.size:
            self._refill()
        self._hole = self._shoe.draw(), place
        self.events.append(ev.HoleDealt(place))

    def _turn_hole(self) -> None:
        if self._hole:
            (card, place), dealer = self._hole, self._dealer
            dealer.cards += (card,)
            dealer.holding = holding = dealer.holding.plus(card.points)
            self.events.append(Dealt(DEALER, card, place, holding.total, holding.soft))
            self._hole = None

    def _end(self, *, void: bool) -> None:
        self.events.append(ev.RoundEnded(self.start.round, void))
        self.over = True
