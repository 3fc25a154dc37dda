"""What a player may read of the database over the socket."""

import json
from itertools import islice
from sqlite3 import Connection

from ...engine.events import ShoeRetired
from ...engine.rules.features import features_of
from ...protocol import History, PlayedRound
from ..history import Among, find_rounds, outcome_for

PAGE = 50


def player_history(
    db: Connection, name: str, cursor: int | None = None, features: frozenset[str] = frozenset()
) -> History:
    """Without the rounds that need other `features` than these."""
    own = find_rounds(db, Among(name), cursor)
    found = list(islice((each for each in own if features_of(each.rules) <= features), PAGE + 1))
    rounds = tuple(
        PlayedRound(played.id, played.at, played.table, played.rules.name, *outcome)
        for played in found[:PAGE]
        if (outcome := outcome_for(db, name, played.id))
    )
    return History(rounds, rounds[-1].id if len(found) > PAGE else None)


def retired_shoe(db: Connection, table_id: int, number: int) -> ShoeRetired | None:
    row = db.execute(
        "SELECT commitment, seeds, secret FROM shoes"
        " WHERE table_id = ? AND number = ? AND state = 'retired'",
        [table_id, number],
    ).fetchone()
    return ShoeRetired(number, row[0], tuple(json.loads(row[1])), row[2].hex()) if row else None
