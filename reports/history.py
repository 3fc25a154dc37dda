"""Stored rounds as they are listed."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, cast

from rich.table import Table
from rich.text import Text

from ..engine import Amount, Card, RoundEvent, format_chips
from ..engine.events import RoundStarted, ShownHand
from ..engine.rules.holding import holding_of
from ..engine.view import SeatView, TableView, is_blackjack, is_void
from ..store.history import StoredRound, damaged
from ..strategy.sheet import row_name
from .layout import columns
from .narration import cards_text, net_style
from .terminal import printable
from .times import local_time, time_text


class Line(NamedTuple):
    id: int
    table: str
    variant: str
    events: Sequence[RoundEvent]
    player: str | None = None
    outcome: tuple[Amount, Amount] | None = None
    """That player's net, and balance afterwards."""
    tournament: str | None = None

    @classmethod
    def of(cls, played: StoredRound) -> "Line":
        variant, tournament = played.rules.name, played.tournament
        return cls(played.id, played.table, variant, played.events, tournament=tournament)

    @property
    def at(self) -> int:
        return cast(RoundStarted, self.events[0]).at

    @property
    def title(self) -> str:
        variant = "" if self.variant == self.table else f" ({self.variant})"
        when = f"{time_text(self.at)} {local_time(self.at):%z}"
        return f"Round {self.id} at table {self.table}{variant}, {when}"

    def view(self) -> TableView:
        try:
            return TableView(self.events)
        except LookupError:
            raise damaged(self.id, "its events do not fit together") from None


def history_table(lines: Sequence[Line], ascii_only: bool) -> Table:
    if lines[0].outcome:
        table = columns("Round", "Time", "Table", "Cards", "Dealer", "Net", "Balance", left=5)
    else:
        table = columns("Round", "Time", "Table", "Dealer", "Results", left=5)
    for line in lines:
        cells = (line.id, time_text(line.at), line.table)
        row = (*(Text(str(cell)) for cell in cells), *_result_cells(line, ascii_only))
        table.add_row(*(printable(cell, ascii_only) for cell in row))
    for column in table.columns[:2]:
        column.no_wrap = True
    table.collapse_padding = True
    return table


def seat_net(seat: SeatView) -> Amount:
    return sum(result.net for result in seat.results)


def seat_staked(seat: SeatView) -> Amount:
    """All of the player's own chips that were at stake: raises, splits and side bets too."""
    return sum(result.stake for result in seat.results)


@cache
def start_of(cards: tuple[Card, ...], switched: bool) -> tuple[str, int]:
    """What a hand's first two cards are called, as in `pair 8`, and their total."""
    hand = holding_of(cards)
    if hand.natural and not switched:
        return "blackjack", hand.total
    return row_name(hand), hand.total


def signed_chips(net: Amount) -> Text:
    return Text.assemble((format_chips(net, signed=True), net_style(net)))


def _result_cells(line: Line, ascii_only: bool) -> Iterator[Text]:
    view = line.view()
    dealer = Text("void" if is_void(line.events) else _total(view.dealer))
    seats = view.seats.values()
    if line.outcome:
        own = (hand for seat in seats if seat.name == line.player for hand in seat.hands)
        yield Text(" | ").join(cards_text(hand.cards, ascii_only) for hand in own)
        yield from (dealer, signed_chips(line.outcome[0]), Text(format_chips(line.outcome[1])))
    else:
        # With no space between them, a name and its net wrap together.
        nets = (Text.assemble(seat.name, ":", signed_chips(seat_net(seat))) for seat in seats)
        yield from (dealer, Text("  ").join(nets))


def _total(hand: ShownHand) -> str:
    if is_blackjack(hand.cards):
        return "BJ"
    return "bust" if hand.total > 21 else str(hand.total)
