"""A table's events as sentences, for the clients, `deal` and `replay`."""

from collections.abc import Iterable, Iterator

from rich.text import Text

from ..engine import Action, Amount, Card, format_chips
from ..engine import events as ev
from ..engine.cards import SUIT_SYMBOLS
from ..engine.events import DEALER
from ..engine.rules.actions import DECLINE, HIT, INSURE, KEEP, RAISES, SWITCH
from ..engine.rules.holding import Outcome
from ..engine.rules.side_bets import SIDE_BETS
from ..engine.view import TableView, is_blackjack
from ..protocol import Reason, SatOut
from .rules_text import line_name
from .terminal import printable

_SYMBOLS = {ord(suit): symbol for suit, symbol in SUIT_SYMBOLS.items()}

_CHOSEN_BY = {
    "player": "by the player",
    "timer": "by the timer",
    "bot": "by the bot",
    "table": "no other choice was affordable",
}

_OUTCOMES = dict.fromkeys((Outcome.WIN, Outcome.PUSH, Outcome.LOSE, Outcome.VOID), "") | {
    Outcome.BLACKJACK: " with blackjack",
    Outcome.CHARLIE: " with a Charlie",
    Outcome.BONUS: " with a bonus",
    Outcome.LOST_TIE: " on a tie",
    Outcome.RETURNED: "",
}
_THIRD_PERSON = {"have": "has", "push": "pushes", "switch": "switches"}


def card_name(card: Card, ascii_only: bool = False) -> str:
    return str(card) if ascii_only else str(card).translate(_SYMBOLS)


def cards_text(cards: Iterable[Card], ascii_only: bool = False) -> Text:
    named = ((card_name(c, ascii_only), "bold red" if c.red else "bold") for c in cards)
    return Text(" ").join(Text.assemble(each) for each in named)


def total_words(total: int, soft: bool) -> str:
    if total > 21:
        return f"{total}, bust"
    return f"soft {total}" if soft and total < 21 else str(total)


def net_style(net: float) -> str:
    return "green" if net > 0 else "red" if net < 0 else ""


def bet_title(bet: str) -> str:
    """A side bet as players know it. A newer server may have one that this client does not."""
    return SIDE_BETS[bet].title if bet in SIDE_BETS else bet.replace("_", " ")


def wager_words(bet: Amount, side_bets: dict[str, Amount], hands: int = 1) -> str:
    sides = (f", {format_chips(stake)} on {bet_title(name)}" for name, stake in side_bets.items())
    return format_chips(bet) + " on each of two hands" * (hands > 1) + "".join(sides)


def _result_words(result: ev.Result) -> tuple[str, str]:
    """A verb and its amount. A net of nothing need be no push: the stake may be the house's."""
    if result.net:
        return "win" if result.net > 0 else "lose", f" {format_chips(abs(result.net))}"
    if result.outcome is Outcome.PUSH:
        return "push", ""
    if result.outcome in (Outcome.VOID, Outcome.RETURNED) and result.stake:
        return "get", f" {format_chips(result.stake)} back"
    return "lose", " nothing"


def _whose_chips(acted: ev.Acted) -> str:
    if acted.free:
        return f" for free (the house puts up {format_chips(acted.free)})"
    raised = acted.action in RAISES and acted.hands[0].free
    return f" ({format_chips(raised)} of it the house's)" if raised else ""


class Narrator:
    """Tells events one by one, and applies each to its `view`.

    `me` is addressed as "you". With `record`, every action says who chose it and when.
    """

    def __init__(
        self,
        view: TableView | None = None,
        *,
        me: str | None = None,
        ascii_only: bool = False,
        record: bool = False,
    ) -> None:
        self.view = view or TableView()
        self._me = me
        self._ascii = ascii_only
        self._record = record
        self._drawing: ev.Acted | None = None
        self._play_began = False
        self._reasons: dict[tuple[int, int], str] = {}

    def tell(self, event: object) -> list[Text]:
        """No line for an event that needs none. A hit or a raise is told with its card."""
        lines = list(self._lines(event))
        if isinstance(event, ev.RoundStarted | ev.Acted):
            self._play_began = isinstance(event, ev.Acted)
        self.view.apply(event)
        return [printable(line, self._ascii) for line in lines]

    def _lines(self, event: object) -> Iterator[Text]:
        if self._drawing and isinstance(event, ev.Settled):
            yield Text.assemble(self._action(self._drawing), self._source(self._drawing), ".")
            self._drawing = None
        match event:
            case ev.RoundStarted():
                yield Text(f"Round {event.round}", "bold underline")
                for wager in event.wagers:
                    placed = wager_words(wager.bet, wager.side_bets, wager.hands)
                    yield Text.assemble(self._does(wager.seat, "bet", wager.name), f" {placed}.")
            case ev.Dealt():
                yield from self._dealer(event) if event.seat == DEALER else self._dealt(event)
            case ev.Acted() if event.action is HIT or event.action in RAISES:
                self._drawing = event
            case ev.Acted() if event.action is SWITCH:
                made = Text(" and ").join(self._hand(each.cards, each) for each in event.hands)
                yield Text.assemble(
                    self._does(event.seat, SWITCH), self._source(event), ": ", made, "."
                )
            case ev.Acted():
                yield Text.assemble(self._action(event), self._source(event), ".")
            case ev.Settled():
                yield from self._settled(event)
            case Reason():
                self._reasons[event.seat, event.hand] = event.text
            case SatOut():
                yield Text.assemble(self._does(event.seat, "sit"), " this round out.")
            case ev.InTurn():
                yield self._in_turn(event)
            case ev.Peeked():
                yield Text(f"The dealer peeks: {'' if event.natural else 'no '}blackjack.")
            case ev.Reshuffled():
                yield Text(f"The shoe ran dry: {event.cards} discards are shuffled back in.")
            case ev.RoundEnded(void=True):
                yield Text("The round is void, and every stake goes back.")
            case ev.Sat():
                yield Text.assemble(self._does(0, "take", event.name), f" seat {event.seat}.")
            case ev.Vacated() if seat := self.view.seats.get(event.seat):
                yield Text.assemble(self._does(0, "leave", seat.name), f" seat {event.seat}.")
            case _:
                pass

    def _dealer(self, event: ev.Dealt) -> Iterator[Text]:
        cards = (*self.view.dealer.cards, event.card)
        if len(cards) == 1:
            yield Text.assemble("The dealer shows ", cards_text(cards, self._ascii), ".")
            return
        verb = "turns" if self.view.hole else "also shows" if self._is_exposing() else "draws"
        card, hand = (
            cards_text(cards[-1:], self._ascii),
            self._hand(cards, event, is_blackjack(cards)),
        )
        yield Text.assemble(f"The dealer {verb} ", card, ": ", hand, ".")

    def _is_exposing(self) -> bool:
        """Whether the dealer's second card comes while hands are yet to be played."""
        totals = (hand.total for seat in self.view.seats.values() for hand in seat.hands)
        waiting = not self._play_began and any(total < 21 for total in totals)
        return waiting and len(self.view.dealer.cards) == 1

    def _dealt(self, event: ev.Dealt) -> Iterator[Text]:
        seat = self.view.seats[event.seat]
        cards = (*seat.hands[event.hand].cards, event.card)
        hand = self._hand(cards, event, is_blackjack(cards, seat, event.hand))
        if acted := self._drawing:
            self._drawing = None
            yield Text.assemble(self._action(acted), self._source(acted), ": ", hand, ".")
        elif len(cards) > 1:
            yield Text.assemble(self._does(event.seat, "have", hand=event.hand), " ", hand, ".")

    def _hand(
        self, cards: tuple[Card, ...], held: ev.Dealt | ev.ShownHand, natural: bool = False
    ) -> Text:
        total = "blackjack" if natural else total_words(held.total, held.soft)
        return Text.assemble(cards_text(cards, self._ascii), f" ({total})")

    def _in_turn(self, event: ev.InTurn) -> Text:
        left = f"{event.rounds_left} rounds left" if event.rounds_left > 1 else "Last round"
        when = "A play-off on fresh stacks" if event.playoff else left
        alone = "the higher place" if event.playoff else "first place"
        prize = f"the top {event.places} places" if event.places > 1 else alone
        return Text.assemble(f"{when}, for {prize}. ", self._does(event.order[0], "bet"), " first.")

    def _action(self, acted: ev.Acted) -> Text:
        action = acted.action
        if action is DECLINE:
            return Text.assemble(self._does(acted.seat, action), " insurance")
        if action is INSURE:
            return Text.assemble(
                self._does(acted.seat, action), f" for {format_chips(acted.staked)}"
            )
        if action is KEEP:
            return Text.assemble(self._does(acted.seat, action), " the hands as dealt")
        seat, verb, detail = self.view.seats[acted.seat], str(action), ""
        if action in RAISES:
            stake = acted.hands[0].stake + acted.hands[0].free
            detail = f" to {format_chips(stake)}"
            if seat.wager and stake > RAISES[action] * seat.wager.bet:
                verb = "redouble"
        elif action is Action.STAND:
            hand = seat.hands[acted.hand]
            detail = f" on {total_words(hand.total, hand.soft)}"
        who = self._does(acted.seat, verb, hand=acted.hand)
        return Text.assemble(who, detail, _whose_chips(acted))

    def _source(self, acted: ev.Acted) -> Text:
        by = "the seat was given up" if acted.left else _CHOSEN_BY[acted.source]
        if self._record:
            return Text(f" [{by}, at {acted.after / 1000:.1f} s]", "dim")
        return Text(f" ({by})" if acted.source in ("timer", "table") else "", "yellow")

    def _settled(self, event: ev.Settled) -> Iterator[Text]:
        for index, result in enumerate(event.results):
            main = result.bet == "main"
            verb, what = _result_words(result)
            how = _OUTCOMES.get(result.outcome, f" ({result.outcome})")
            what += how if main else f" on {bet_title(result.bet)}"
            if main and (reason := self._reasons.pop((event.seat, index), None)):
                what += f": {reason}"
            if result.lines:
                what += f" ({', '.join(map(line_name, result.lines))})"
            who = self._does(event.seat, verb, hand=index if main else None)
            yield Text.assemble(who, what, ".", style=net_style(result.net))

    def _does(self, seat: int, verb: str, name: str = "", hand: int | None = None) -> Text:
        """`Ann stands`, or `You (seat 2, hand 1) stand` where the name alone would not do."""
        seats = self.view.seats
        name = name or seats[seat].name
        which: list[str] = []
        if seat and sum(other.name == name for other in seats.values()) > 1:
            which.append(f"seat {seat}")
        if hand is not None and len(seats[seat].hands) > 1:
            which.append(f"hand {hand + 1}")
        place = f" ({', '.join(which)})" if which else ""
        if name == self._me:
            return Text.assemble(("You", "bold cyan"), f"{place} {verb}")
        verb = _THIRD_PERSON.get(verb, f"{verb}s")
        return Text(f"{name}{place} {verb}")


def narrate(
    events: Iterable[object], *, ascii_only: bool = False, record: bool = False
) -> list[Text]:
    narrator = Narrator(ascii_only=ascii_only, record=record)
    return [line for event in events for line in narrator.tell(event)]
