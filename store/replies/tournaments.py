"""Reads the rounds of tournaments. They are in no one's history, since no balance paid for them."""

from collections.abc import Iterator
from sqlite3 import Connection

from ...engine.play.tournament import Tournament
from ...protocol import History, PlayedRound
from ..batch import TournamentState, net_of
from ..history import MAX_ID, StoredRound, read_rounds, stored_round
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
    return found if row[0] in visible or name in (w.name for w in found.start.wagers) else None


def stored_tournament(
    db: Connection, typed: str
) -> tuple[Tournament | None, Iterator[StoredRound]]:
    """The last of that name to be started: how it stands, and its rounds, newest first."""
    rows = db.execute(
        "SELECT id, state FROM tournaments WHERE name = ? ORDER BY id DESC",
        [tournament_named(db, typed)],
    ).fetchall()
    for number, state in rows:
        if play := TournamentState.from_json(state).play:
            return play, _rounds(db, number, MAX_ID, -1)
    return None, iter(())


def _rounds(db: Connection, tournament: int, before: int, most: int) -> Iterator[StoredRound]:
    ids = db.execute(
        "SELECT rounds.id FROM tables JOIN rounds ON table_id = tables.id"
        " WHERE tournament = ? AND rounds.id < ? ORDER BY rounds.id DESC LIMIT ?",
        [tournament, before, most],
    ).fetchall()
    return read_rounds(db, (round_id for (round_id,) in ids))
