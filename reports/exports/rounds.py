"""Stored rounds as JSON and as CSV, written as they are read. Amounts are chips."""

import csv
import json
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from ...engine import CHIP, Amount, format_chips
from ...engine.events import Acted
from ...engine.view import SeatView, TableView
from ..history import Line, seat_net, seat_staked, start_of
from ..times import local_time
from .cells import as_text
from .events import events_in_chips

_CSV_COLUMNS = "id time table variant seat player bet cards actions outcome dealer net"
_LATER_COLUMNS = "up start start_total staked hands dealer_total tournament"
"""They come after `balance` too, so that each of 1.0.0's keeps its place."""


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


def write_json(lines: Iterable[Line], file: TextIO) -> None:
    before = "[\n"
    for line in lines:
        file.write(f"{before}  {json.dumps(round_document(line, with_events=False))}")
        before = ",\n"
    file.write("[]\n" if before == "[\n" else "\n]\n")


def write_json_lines(lines: Iterable[Line], file: TextIO) -> None:
    for line in lines:
        file.write(json.dumps(round_document(line, with_events=True)) + "\n")


def write_csv(lines: Iterable[Line], file: TextIO, *, with_balance: bool) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(_CSV_COLUMNS.split() + ["balance"] * with_balance + _LATER_COLUMNS.split())
    for line in lines:
        writer.writerows(_csv_rows(line))


def _seat_document(number: int, seat: SeatView) -> dict[str, Any]:
    hands = [
        {"cards": hand.cards, "total": hand.total, "outcome": result.outcome}
        | {"stake": result.stake / CHIP, "free": result.free / CHIP, "net": result.net / CHIP}
        for hand, result in zip(seat.hands, seat.results, strict=False)
    ]
    bet = seat.wager.bet if seat.wager else 0
    amounts = {"bet": bet / CHIP, "net": seat_net(seat) / CHIP}
    return {"seat": number, "name": seat.name, **amounts, "hands": hands}


def _csv_rows(line: Line) -> Iterator[list[object]]:
    view = line.view()
    for number, seat in view.seats.items():
        if line.player in (None, seat.name):
            acted = (e for e in line.events if type(e) is Acted and e.seat == number)
            yield [
                line.id,
                local_time(line.at).isoformat(),
                *map(as_text, (line.table, line.variant)),
                number,
                as_text(seat.name),
                _figure(seat.wager.bet if seat.wager else 0),
                " | ".join(" ".join(hand.cards) for hand in seat.hands),
                " ".join(event.action for event in acted),
                " | ".join(result.outcome for result in seat.results if result.bet == "main"),
                " ".join(view.dealer.cards),
                _figure(seat_net(seat)),
                *([_figure(line.outcome[1])] if line.outcome else []),
                *_later_cells(line, view, seat),
            ]


def _later_cells(line: Line, view: TableView, seat: SeatView) -> list[object]:
    """A round that was void before the deal was done has no up card, or no start."""
    starts = [start_of(cards, seat.switched) for cards in seat.first_cards.values()]
    return [
        view.dealer.cards[0].points if view.dealer.cards else "",
        " | ".join(name for name, _ in starts),
        " | ".join(str(total) for _, total in starts),
        _figure(seat_staked(seat)),
        len(seat.hands),
        view.dealer.total or "",
        as_text(line.tournament or ""),
    ]


def _figure(amount: Amount) -> str:
    return format_chips(amount).replace(",", "")
