"""One round from given cards and actions, on the real table."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from ...refusal import Refusal
from ..cards import SUITS, Card
from ..chips import Amount
from ..events import Acted, RoundEvent, Turn
from ..rules import Rules
from ..rules.actions import DECLINE, Action
from .shoe import Shoe
from .table import MAX_BET, Player, Table

AMPLE: Amount = 100 * MAX_BET


class _GivenShoe(Shoe):
    """Refuses, as it comes to it, a card that the variant's shoe could not have dealt."""

    def __init__(self, rules: Rules, cards: Sequence[Card]) -> None:
        super().__init__(cards)
        self.size = rules.shoe_size or math.inf
        self._rules = rules
        self._given = len(cards)
        self._decks = math.inf if rules.decks == "infinite" else rules.decks
        self._copies = Counter[str]()

    def draw(self) -> Card:
        if self.dealt == self._given:
            need = f"the round needs more than the {self._given} given"
            raise Refusal("too_few_cards", f"Too few cards: {need}. Add to --cards.")
        card, name = super().draw(), self._rules.name
        if card.rank in self._rules.removed_ranks:
            fix = " For a ten-value, write J, Q or K." if card.rank == "10" else ""
            raise Refusal("removed_rank", f"The {name} shoe has no card of rank {card.rank}.{fix}")
        for kind, held in {str(card): self._decks, card.rank: self._decks * len(SUITS)}.items():
            self._copies[kind] += 1
            if self._copies[kind] > held:
                cause = f"Too many copies of {kind}: this shoe holds only {held}"
                raise Refusal("too_many_cards", f"{cause}. Change the cards, or --set decks=N.")
        return card


def play_round(
    rules: Rules,
    cards: Sequence[Card],
    bets: Sequence[Amount],
    side_bets: Mapping[str, Amount],
    actions: Sequence[Action],
    balance: Amount = AMPLE,
) -> list[RoundEvent]:
    """Each bet has a seat and a player of its own, with `balance` and all the side bets."""
    table = Table(rules, len(bets))
    for seat, bet in enumerate(bets, 1):
        table.sit(Player(f"Seat {seat}", balance), seat)
        table.bet(seat, bet, side_bets)
    events = table.deal(_GivenShoe(rules, cards), 1, 0)
    history = table.round.events if table.round else []
    for number, action in enumerate(actions):
        turn = _next_turn(table)
        if turn and action in turn.actions:
            events += table.act(turn.seat, action, "player", 0)
        elif forced := _forced_choice(events, action):
            events.remove(forced)
        elif turn:
            table.act(turn.seat, action, "player", 0)  # Refuses, with the reason.
        else:
            spare = " ".join(actions[number : number + 8])
            cause = f"Too many actions: the round is over, with {spare} left over"
            raise Refusal("unused_actions", f"{cause}. A hand stands by itself on 21.")
    if turn := _next_turn(table):
        raise _missing_action(turn)
    return history


def _next_turn(table: Table) -> Turn | None:
    while table.round and not table.round.turns:
        table.step(0)
    return table.turn(min(table.round.turns)) if table.round else None


def _forced_choice(events: Sequence[object], action: Action) -> Acted | None:
    """The table declines for a seat that cannot pay, so saying `decline` too does no harm."""
    for event in events:
        if isinstance(event, Acted) and event.source == "table":
            if action in event.unaffordable:
                cause = f"Seat {event.seat} cannot afford to {action}"
                raise Refusal("cannot_afford", f"{cause}. Raise --balance, or lower the bet.")
            if action is event.action is DECLINE:
                return event
    return None


def _missing_action(turn: Turn) -> Refusal:
    hands = " and ".join(map(" ".join, (turn.cards, turn.other)[: 1 + turn.switching]))
    asked = "insurance" if turn.insurance else f"{hands} against {' '.join(turn.dealer_cards)}"
    cause = f"An action is missing: seat {turn.seat} has yet to decide on {asked}"
    return Refusal("missing_action", f"{cause}. Add to --actions: {', '.join(turn.actions)}.")
