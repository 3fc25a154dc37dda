"""Reads settled rounds. They hold only cards that the whole table saw.

A settled round never changes, so a listing needs no snapshot. No query is left open while its
reader waits: that would keep a running server from ever emptying its write-ahead log.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import takewhile
from sqlite3 import Connection
from typing import Any, NamedTuple, cast

from msgspec import Struct

from ..engine import Amount, Card, RoundEvent, Rules
from ..engine.events import Dealt, RoundStarted
from ..refusal import Refusal
from .packing import unpack

MAX_ID = 2**63 - 1

_IDS_AT_ONCE = 200
_IN_TIME = "at >= :since AND at < :until"

_ROUNDS = (
    "SELECT rounds.id, at, name, shoe, engine, json, CAST(events AS BLOB), table_id,"
    " (SELECT name FROM tournaments WHERE id = tournament)"
    " FROM rounds JOIN tables ON tables.id = table_id JOIN rules ON rules.id = tables.rules"
)


class Among(NamedTuple):
    """Which rounds. Names are as they are stored."""

    player: str | None = None
    table: str | None = None
    rules: tuple[int, ...] | None = None
    """Ids of `stored_rules`."""
    since: int | None = None
    until: int | None = None
    """The first time that is not in."""

    @property
    def timed(self) -> bool:
        return (self.since, self.until) != (None, None)


EVERY = Among()


class StoredRound(Struct, frozen=True):
    id: int
    at: int
    """Milliseconds since 1970, UTC."""
    table: str
    shoe: int
    engine: int
    rules: Rules
    events: list[RoundEvent]
    table_id: int
    """Tables may have one name in turn."""
    tournament: str | None

    @property
    def start(self) -> RoundStarted:
        return cast(RoundStarted, self.events[0])

    def has_player(self, name: str) -> bool:
        return any(wager.name == name for wager in self.start.wagers)

    @property
    def shown(self) -> list[Card]:
        return [event.card for event in self.events if type(event) is Dealt]


def stored_round(db: Connection, round_id: int) -> StoredRound | None:
    if not 0 <= round_id <= MAX_ID:
        return None
    row = db.execute(f"{_ROUNDS} WHERE rounds.id = ?", [round_id]).fetchone()
    return _read(row) if row else None


def last_id(db: Connection) -> int:
    """That of the last round to start, of those that are settled. 0 if there is none."""
    return db.execute("SELECT max(id) FROM rounds").fetchone()[0] or 0


def player_round(db: Connection, name: str, round_id: int) -> StoredRound | None:
    """The round, but only if this player was in it."""
    return stored_round(db, round_id) if outcome_for(db, name, round_id) else None


def next_round(db: Connection, name: str, round_id: int) -> int | None:
    query = (
        "SELECT min(round) FROM accounts JOIN plays ON account = id WHERE name = ? AND round > ?"
    )
    return db.execute(query, [name, round_id]).fetchone()[0]


def outcome_for(db: Connection, name: str, round_id: int) -> tuple[Amount, Amount] | None:
    """The player's net in a round, and their balance after it."""
    return db.execute(
        "SELECT net, plays.balance FROM accounts JOIN plays ON account = id"
        " WHERE name = ? AND round = ?",
        [name, round_id],
    ).fetchone()


def stored_rules(db: Connection) -> dict[int, Rules]:
    """Those that a table has had, by id."""
    found: dict[int, Rules] = {}
    for rules_id, text in db.execute("SELECT id, json FROM rules").fetchall():
        # Damaged rules are reported when one of their rounds is read.
        with suppress(ValueError):
            found[rules_id] = Rules.from_json(text)
    return found


def find_ids(db: Connection, among: Among, before: int | None = None) -> Iterator[int]:
    """Newest first, read as they are asked for. The id `before` is not in.

    Every filter is answered from an index, so that a search with no match reads no round.
    """
    values: dict[str, Any] = among._asdict() | {"low": 0, "high": MAX_ID}
    values["rules"] = json.dumps(among.rules)
    if among.timed:
        values["since"] = -MAX_ID if among.since is None else among.since
        values["until"] = MAX_ID if among.until is None else among.until
        span = f"SELECT min(id), max(id) FROM rounds WHERE {_IN_TIME}"
        values["low"], values["high"] = db.execute(span, values).fetchone()
    query, before = _ids_query(among), MAX_ID if before is None else before
    while page := db.execute(query, values | {"before": before}).fetchall():
        yield from (round_id for (round_id,) in page)
        (before,) = page[-1]


def find_rounds(
    db: Connection, among: Among = EVERY, before: int | None = None
) -> Iterator[StoredRound]:
    return read_rounds(db, find_ids(db, among, before))


def read_rounds(db: Connection, ids: Iterable[int]) -> Iterator[StoredRound]:
    return filter(None, (stored_round(db, each) for each in ids))


def rounds_with_seen(
    db: Connection, player: str, ids: Iterable[int]
) -> Iterator[tuple[StoredRound, list[Card]]]:
    """A player's rounds, newest first, each with the cards shown in its shoe's earlier rounds."""
    waiting: dict[int, tuple[StoredRound, list[Card], int]] = {}
    for round_id in ids:
        if round_id not in waiting:
            cards: list[Card] = []
            for played in shoe_up_to(db, round_id):
                if played.has_player(player):
                    waiting[played.id] = (played, cards, len(cards))
                cards += played.shown
        if round_id not in waiting:
            raise damaged(round_id, "it does not match the list of its players")
        played, cards, earlier = waiting.pop(round_id)
        yield played, cards[:earlier]


def shoe_up_to(db: Connection, round_id: int, after: int = 0) -> list[StoredRound]:
    """The round and those before it in its shoe, oldest first, from past the id `after`."""
    last = db.execute("SELECT table_id, shoe FROM rounds WHERE id = ?", [round_id]).fetchone()
    if not last:
        return []
    span = "rounds.id > ? AND rounds.id <= ?"
    query = f"{_ROUNDS} WHERE table_id = ? AND {span} ORDER BY rounds.id DESC"
    with closing(db.execute(query, [last[0], after, round_id])) as rows:
        return [_read(row) for row in takewhile(lambda row: row[3] == last[1], rows)][::-1]


def damaged(round_id: int, cause: object) -> Refusal:
    advice = "`upcard audit` checks the whole database."
    return Refusal("damaged_round", f"Round {round_id} is damaged: {cause}. {advice}")


def _ids_query(among: Among) -> str:
    tables = ["name = :table"] * (among.table is not None)
    tables += ["rules IN (SELECT value FROM json_each(:rules))"] * (among.rules is not None)
    at_table = (
        "SELECT id FROM rounds INDEXED BY rounds_table"
        f" WHERE table_id IN (SELECT id FROM tables WHERE {' AND '.join(tables)})"
    )
    if among.player is not None:
        ids = (
            "SELECT id FROM (SELECT round AS id, account FROM plays) AS found"
            " WHERE account = (SELECT id FROM accounts WHERE name = :player)"
        )
        ids += f" AND EXISTS ({at_table} AND rounds.id = found.id)" if tables else ""
    else:
        ids = f"SELECT id FROM ({at_table if tables else 'SELECT id FROM rounds'}) AS found WHERE 1"
    if among.timed:
        # A clock that was set back leaves rounds of other times among the span's ids.
        ids += f" AND EXISTS (SELECT 1 FROM rounds WHERE rounds.id = found.id AND {_IN_TIME})"
    bounds = "id BETWEEN :low AND min(:high, :before - 1)"
    return f"{ids} AND {bounds} ORDER BY id DESC LIMIT {_IDS_AT_ONCE}"


def _read(row: tuple[Any, ...]) -> StoredRound:
    round_id, at, table, shoe, engine, rules_json, packed, table_id, tournament = row
    try:
        rules, events = Rules.from_json(rules_json), unpack(packed)
    except ValueError as error:
        raise damaged(round_id, error) from None
    return StoredRound(round_id, at, table, shoe, engine, rules, events, table_id, tournament)
