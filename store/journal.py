"""The stakes of rounds that are not settled yet, which only the journal holds."""

import json
from collections import Counter
from itertools import groupby

from sqlite_utils import Database

from ..engine.chips import Amount
from ..engine.events import Acted, BetPlaced, RoundStarted, Vacated
from ..protocol import decode_frame


def open_stakes(db: Database) -> Counter[str]:
    """By player. Raises ValueError on a frame that cannot be read."""
    rows = db.conn.execute(
        "SELECT table_id, seats, CAST(frame AS BLOB) FROM journal"
        " JOIN tables ON tables.id = table_id ORDER BY table_id, journal.id"
    )
    stakes = Counter[str]()
    for (_, seats), frames in groupby(rows, lambda row: row[:2]):
        names = {int(seat): name for seat, name in json.loads(seats).items()}
        at_seat: dict[int, Amount] = {}
        for event in (event for row in frames for event in decode_frame(row[2])):
            match event:
                case BetPlaced():
                    at_seat[event.seat] = event.bet + sum(event.side_bets.values())
                case Vacated():
                    at_seat.pop(event.seat, None)
                case RoundStarted():
                    names = {wager.seat: wager.name for wager in event.wagers}
                    at_seat = {wager.seat: wager.total for wager in event.wagers}
                case Acted():
                    at_seat[event.seat] = at_seat.get(event.seat, 0) + event.staked
                case _:
                    pass
        for seat, amount in at_seat.items():
            stakes[names.get(seat, f"(empty seat {seat})")] += amount
    return stakes
