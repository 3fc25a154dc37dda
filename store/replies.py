"""What a player may read of the database over the socket."""

import json
from itertools import islice

from sqlite_utils import Database

from ..engine.events import ShoeRetired
from ..protocol import History, Leader, Leaderboard, PlayedRound
from .history import find_rounds, outcome_for

PAGE = 50


def player_history(db: Database, name: str, cursor: int | None = None) -> History:
    found = list(islice(find_rounds(db, player=name, before=cursor), PAGE + 1))
    rounds = tuple(
        PlayedRound(played.id, played.at, played.table, played.rules.name, *outcome)
        for played in found[:PAGE]
        if (outcome := outcome_for(db, name, played.id))
    )
    return History(rounds, rounds[-1].id if len(found) > PAGE else None)


def leaderboard(db: Database, cursor: int | None = None) -> Leaderboard:
    """People who have played, by what they won in rounds: free chips do not count."""
    skipped = cursor or 0
    rows = db.conn.execute(
        "SELECT name, winnings, rounds FROM accounts"
        " WHERE kind = 'person' AND rounds AND NOT banned"
        " ORDER BY winnings DESC, id LIMIT ? OFFSET ?",
        [PAGE + 1, skipped],
    ).fetchall()
    leaders = tuple(Leader(rank, *row) for rank, row in enumerate(rows[:PAGE], skipped + 1))
    return Leaderboard(leaders, skipped + PAGE if len(rows) > PAGE else None)


def retired_shoe(db: Database, table_id: int, number: int) -> ShoeRetired | None:
    row = db.conn.execute(
        "SELECT commitment, seeds, secret FROM shoes"
        " WHERE table_id = ? AND number = ? AND state = 'retired'",
        [table_id, number],
    ).fetchone()
    return ShoeRetired(number, row[0], tuple(json.loads(row[1])), row[2].hex()) if row else None
