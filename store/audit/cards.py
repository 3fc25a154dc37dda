"""Every round replays, and every shoe's rounds took its cards in the order of its secret."""

import json
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from sqlite3 import Connection
from typing import NamedTuple

from ...engine import Card, RoundEvent, Rules
from ...engine.events import Dealt, Reshuffled, RoundStarted, ShoeRetired
from ...engine.play.proof import check_shoe
from ...engine.play.replay import replays
from ...engine.play.round import ENGINE_VERSION
from ..packing import unpack


class _Table(NamedTuple):
    id: int
    name: str
    rules_json: str


class _Round(NamedTuple):
    id: int
    shoe: int
    at: int
    engine: int
    packed: bytes


class _Shown(NamedTuple):
    """What a shoe's rounds took from it."""

    cards: dict[int, Card]
    discards: int


def card_faults(db: Connection, on_round: Callable[[], object]) -> Iterator[str]:
    tables = "SELECT tables.id, name, json FROM tables JOIN rules ON rules.id = tables.rules"
    for table in map(_Table._make, db.execute(tables)):
        try:
            rules = Rules.from_json(table.rules_json)
        except (ValueError, TypeError) as error:
            yield f"The rules of table {table.name} cannot be read: {error}"
        else:
            yield from _table_faults(db, table, rules, on_round)
    lost = (
        f"SELECT table_id, min(id) FROM rounds WHERE table_id NOT IN (SELECT id FROM ({tables}))"
        " GROUP BY table_id"
    )
    for table_id, round_id in db.execute(lost):
        yield f"Round {round_id} was played at table {table_id}, whose name or rules are missing."


def replay_fault(rules: Rules, engine: int, events: list[RoundEvent]) -> str | None:
    """None for a round that replays, or that another version of the engine played."""
    # The engine trusts its callers, so altered events can break it in any way.
    with suppress(Exception):
        if engine != ENGINE_VERSION or replays(rules, events):
            return None
    return "does not replay to its stored result"


def _table_faults(
    db: Connection, table: _Table, rules: Rules, on_round: Callable[[], object]
) -> Iterator[str]:
    rows = db.execute(
        "SELECT id, shoe, at, engine, CAST(events AS BLOB) FROM rounds"
        " WHERE table_id = ? ORDER BY id",
        [table.id],
    )
    last = -1
    for number, rounds in groupby(map(_Round._make, rows), lambda played: played.shoe):
        yield from _unused_shoe_faults(db, table, last, number)
        shown = yield from _round_faults(rules, rounds, on_round)
        if shown and (fault := _shoe_fault(db, table, number, shown)):
            yield fault
        last = number
    yield from _unused_shoe_faults(db, table, last, float("inf"))


def _unused_shoe_faults(db: Connection, table: _Table, after: int, before: float) -> Iterator[str]:
    between = "SELECT number FROM shoes WHERE table_id = ? AND number > ? AND number < ?"
    for (number,) in db.execute(between, [table.id, after, before]):
        if fault := _shoe_fault(db, table, number, _Shown({}, 0)):
            yield fault


def _round_faults(
    rules: Rules, rounds: Iterable[_Round], on_round: Callable[[], object]
) -> Generator[str, None, _Shown | None]:
    """Returns what the rounds of one shoe showed, unless there is a gap in it."""
    cards: dict[int, Card] = {}
    discards, whole = 0, True
    for played in rounds:
        on_round()
        try:
            events = unpack(played.packed)
        except ValueError as error:
            yield f"Round {played.id} is damaged: {error}."
            whole = False
            continue
        start = events[0]
        assert isinstance(start, RoundStarted)
        if (start.round, start.at) != (played.id, played.at):
            yield f"Round {played.id} is filed under another id or time than its events have."
        if fault := replay_fault(rules, played.engine, events):
            yield f"Round {played.id} {fault}."
        taken = sorted((event.place, event.card) for event in events if type(event) is Dealt)
        if whole and any(place != due for due, (place, _) in enumerate(taken, len(cards))):
            gap = "a round is missing, or a card is out of place"
            yield f"Round {played.id} does not go on from place {len(cards)} of its shoe: {gap}."
            whole = False
        cards.update(taken)
        discards = next((event.cards for event in events if type(event) is Reshuffled), discards)
    return _Shown(cards, discards) if whole else None


def _shoe_fault(db: Connection, table: _Table, number: int, shown: _Shown) -> str | None:
    shoe = f"Shoe {number} of table {table.name}"
    row = db.execute(
        "SELECT commitment, seeds, hex(secret), dealt FROM shoes WHERE table_id = ? AND number = ?",
        [table.id, number],
    ).fetchone()
    if not row:
        return f"{shoe} is missing."
    commitment, seeds, secret, dealt = row
    if dealt != len(shown.cards):
        return f"{shoe} dealt {dealt} cards, but its stored rounds hold {len(shown.cards)}."
    try:
        proof = ShoeRetired(number, commitment, tuple(json.loads(seeds)), secret)
        # Only settled rounds' places are compared, so a fault shows nothing of a shoe in play.
        fault = check_shoe(proof, table.name, table.rules_json, shown.cards, shown.discards)
    except (ValueError, TypeError, AttributeError):
        fault = "its seeds cannot be read"
    return fault and f"{shoe} does not verify: {fault}."
