"""Reads the rounds of tournaments. They are in no one's history, since no balance paid for them."""

from collections.abc import Iterator
from sqlite3 import Connection
from typing import NamedTuple

from ...engine.play.tournament import Tournament
from ...protocol import History, PlayedRound
from ..batch import TournamentState, net_of
from ..history import MAX_ID, Among, StoredRound, read_rounds, stored_round
from ..names import tournament_named
from .history import PAGE


def tournament_history(db: Connection, tournament: int, name: str, cursor: int | None) -> History:
    """Every table's rounds, newest first, each with this player's net and no balance."""
    found = [*_rounds(db, tournament, MAX_ID if cursor is None else cursor, PAGE + 1)]
    rounds = tuple(
        PlayedRound(each.id, each.at, each.table, each.rules.name, net_of(name, each.events), 0)
        for each in found[:PAGE]
    )
    return History(rounds, rounds[-1].id if len(found) > PAGE else None)


def tournament_round(
    db: Connection, name: str, round_id: int, visible: set[int]
) -> StoredRound | None:
    """A tournament's round, if the player was in it or the tournament is among the `visible`."""
    query = "SELECT tournament FROM rounds JOIN tables ON tables.id = table_id WHERE rounds.id = ?"
    row = db.execute(query, [round_id]).fetchone()
    if not (row and row[0] and (found := stored_round(db, round_id))):
        return None
    return found if row[0] in visible or found.has_player(name) else None


class Started(NamedTuple):
    id: int
    play: Tournament
    cancelled: bool

    def rounds(self, db: Connection) -> Iterator[StoredRound]:
        """Newest first."""
        return _rounds(db, self.id, MAX_ID, -1)


def started_tournaments(db: Connection, typed: str, among: Among) -> list[Started]:
    """Those of that name, newest first. With a span of time, each has a round in it."""
    rows = db.execute(
        "SELECT id, state FROM tournaments WHERE name = :name AND (NOT :timed OR EXISTS ("
        " SELECT 1 FROM tables JOIN rounds ON table_id = tables.id"
        " WHERE tournament = tournaments.id"
        " AND at >= ifnull(:since, at) AND at < ifnull(:until, at + 1))) ORDER BY id DESC",
        among._asdict() | {"name": tournament_named(db, typed), "timed": among.timed},
    )
    states = ((number, TournamentState.from_json(state)) for number, state in rows)
    return [Started(number, each.play, each.cancelled) for number, each in states if each.play]


def _rounds(db: Connection, tournament: int, before: int, most: int) -> Iterator[StoredRound]:
    ids = db.execute(
        "SELECT rounds.id FROM tables JOIN rounds ON table_id = tables.id"
        " WHERE tournament = ? AND rounds.id < ? ORDER BY rounds.id DESC LIMIT ?",
        [tournament, before, most],
    ).fetchall()
    return read_rounds(db, (round_id for (round_id,) in ids))
