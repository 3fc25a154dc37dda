"""Stored rounds as a table, as JSON and as CSV. Amounts are chips."""

import csv
import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, cast

from rich.text import Text

from ..engine.chips import CHIP, Amount, format_chips
from ..engine.events import Acted, RoundEvent, RoundStarted, ShownHand
from ..engine.view import SeatView, TableView
from ..reports.event_json import events_in_chips
from ..reports.layout import columns
from ..reports.narration import cards_text, needs_ascii, net_style, printable
from ..store.history import StoredRound, damaged
from .output import console
from .times import local_time, time_text

_CSV_COLUMNS = "id time table variant seat player bet cards actions outcome dealer net"

# A spreadsheet reads a formula, a number, a truth or a date into these.
_NOT_READ_AS_TEXT = re.compile(
    r"[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\s./-]*\d", re.I
)


class Line(NamedTuple):
    id: int
    table: str
    variant: str
    events: Sequence[RoundEvent]
    player: str | None = None
    outcome: tuple[Amount, Amount] | None = None
    """That player's net, and balance afterwards."""

    @classmethod
    def of(cls, played: StoredRound) -> "Line":
        return cls(played.id, played.table, played.rules.name, played.events)

    @property
    def at(self) -> int:
        return cast(RoundStarted, self.events[0]).at

    def view(self) -> TableView:
        try:
            return TableView(self.events)
        except LookupError:
            raise damaged(self.id, "its events do not fit together") from None


def round_document(line: Line, *, with_events: bool) -> dict[str, Any]:
    view = line.view()
    document: dict[str, Any] = {
        "id": line.id,
        "time": local_time(line.at).isoformat(),
        "table": line.table,
        "variant": line.variant,
        "dealer": {"cards": view.dealer.cards, "total": view.dealer.total},
        "seats": [_seat_document(number, seat) for number, seat in view.seats.items()],
    }
    if line.outcome:
        document |= {"net": line.outcome[0] / CHIP, "balance": line.outcome[1] / CHIP}
    return document | ({"events": events_in_chips(line.events)} if with_events else {})


def print_list(lines: Iterable[Line]) -> None:
    """One JSON document, written as it is read."""
    before = "[\n"
    for line in lines:
        sys.stdout.write(f"{before}  {json.dumps(round_document(line, with_events=False))}")
        before = ",\n"
    sys.stdout.write("[]\n" if before == "[\n" else "\n]\n")


def print_json_lines(lines: Iterable[Line]) -> None:
    for line in lines:
        sys.stdout.write(json.dumps(round_document(line, with_events=True)) + "\n")


def print_csv(lines: Iterable[Line], *, with_balance: bool) -> None:
    # Windows would write a redirected file in a code page that lacks most names' letters.
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(encoding="utf-8")
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(_CSV_COLUMNS.split() + ["balance"] * with_balance)
    for line in lines:
        writer.writerows(_csv_rows(line))


def print_table(lines: Sequence[Line], ascii_only: bool) -> None:
    if not lines:
        return
    ascii_only = ascii_only or needs_ascii()
    if lines[0].player:
        table = columns("Round", "Time", "Table", "Cards", "Dealer", "Net", "Balance", left=5)
    else:
        table = columns("Round", "Time", "Table", "Dealer", "Results", left=5)
    for line in lines:
        cells = (line.id, time_text(line.at), line.table)
        row = (*(Text(str(cell)) for cell in cells), *_result_cells(line, ascii_only))
        table.add_row(*(printable(cell, ascii_only) for cell in row))
    for column in table.columns[:2]:
        column.no_wrap = True
    if ascii_only:
        table.box = None
    table.collapse_padding = True
    out = console()
    if not out.is_terminal:
        # One line for each round, for grep.
        out.width = 1000
    out.print(table)


def _seat_document(number: int, seat: SeatView) -> dict[str, Any]:
    hands = [
        {"cards": hand.cards, "total": hand.total, "outcome": result.outcome}
        for hand, result in zip(seat.hands, seat.results, strict=False)
    ]
    bet = seat.wager.bet if seat.wager else 0
    amounts = {"bet": bet / CHIP, "net": _net(seat) / CHIP}
    return {"seat": number, "name": seat.name, **amounts, "hands": hands}


def _csv_rows(line: Line) -> Iterator[list[object]]:
    view = line.view()
    for number, seat in view.seats.items():
        if line.player in (None, seat.name):
            acted = (e for e in line.events if type(e) is Acted and e.seat == number)
            yield [
                line.id,
                local_time(line.at).isoformat(),
                *map(_as_text, (line.table, line.variant)),
                number,
                _as_text(seat.name),
                _figure(seat.wager.bet if seat.wager else 0),
                " | ".join(" ".join(hand.cards) for hand in seat.hands),
                " ".join(event.action for event in acted),
                " | ".join(result.outcome for result in seat.results if result.bet == "main"),
                " ".join(view.dealer.cards),
                _figure(_net(seat)),
                *([_figure(line.outcome[1])] if line.outcome else []),
            ]


def _result_cells(line: Line, ascii_only: bool) -> Iterator[Text]:
    view = line.view()
    dealer = Text(_total(view.dealer))
    if line.outcome:
        own = (
            hand for seat in view.seats.values() if seat.name == line.player for hand in seat.hands
        )
        yield Text(" | ").join(cards_text(hand.cards, ascii_only) for hand in own)
        yield from (dealer, _signed(line.outcome[0]), Text(format_chips(line.outcome[1])))
    else:
        # With no space between them, a name and its net wrap together.
        nets = (Text.assemble(seat.name, ":", _signed(_net(seat))) for seat in view.seats.values())
        yield from (dealer, Text("  ").join(nets))


def _total(hand: ShownHand) -> str:
    if hand.total == 21 and len(hand.cards) == 2:
        return "BJ"
    return "bust" if hand.total > 21 else str(hand.total)


def _net(seat: SeatView) -> Amount:
    return sum(result.net for result in seat.results)


def _signed(net: Amount) -> Text:
    return Text.assemble((format_chips(net, signed=True), net_style(net)))


def _figure(amount: Amount) -> str:
    return format_chips(amount).replace(",", "")


def _as_text(name: str) -> str:
    plain = printable(Text(name)).plain
    return f"'{plain}" if _NOT_READ_AS_TEXT.match(plain) else plain
