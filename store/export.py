"""The tables of an export, and a plain SQLite file of them. Amounts are chips, and truths 0 or 1.

Their names and columns are promises: add a column at the end, and never rename one.
"""

import sqlite3
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple, get_args

from sqlite_utils import Database

from ..refusal import Refusal


class RoundRow(NamedTuple):
    id: int
    time: str
    table_name: str
    variant: str
    tournament: str | None
    shoe: int
    depth: int | None
    seats: int
    up: int | None
    dealer_cards: str
    dealer_total: int | None
    dealer_blackjack: int
    void: int
    staked: float
    net: float


class HandRow(NamedTuple):
    id: int
    round_id: int
    player: str
    variant: str
    tournament: str | None
    seat: int
    hand: int
    start: str | None
    start_total: int | None
    up: int | None
    cards: str
    total: int
    soft: int
    actions: str
    outcome: str
    bet: float
    stake: float
    free: float
    net: float


class DecisionRow(NamedTuple):
    id: int
    round_id: int
    hand_id: int
    player: str
    variant: str
    tournament: str | None
    kind: str
    situation: str
    cards: str
    total: int
    soft: int
    pair: int
    up: int
    exposed: int | None
    choices: str
    action: str
    best: str
    cost: float
    grade: str
    ev: float
    bet: float
    source: str
    seconds: float


class SideBetRow(NamedTuple):
    id: int
    round_id: int
    hand_id: int
    player: str
    variant: str
    tournament: str | None
    kind: str
    outcome: str
    stake: float
    net: float


class Rows(NamedTuple):
    """Some more of each table."""

    rounds: list[RoundRow]
    hands: list[HandRow]
    decisions: list[DecisionRow]
    side_bets: list[SideBetRow]

    def tables(self) -> Iterator[tuple[str, Sequence[tuple[Any, ...]]]]:
        return zip(self._fields, self, strict=True)


TABLES = dict(zip(Rows._fields, (RoundRow, HandRow, DecisionRow, SideBetRow), strict=True))

_PARENTS = {"round_id": "rounds", "hand_id": "hands"}
_INDEXES = {
    "rounds": ["time"],
    "hands": ["round_id", "player"],
    "decisions": ["round_id", "hand_id", "player", "total up"],
    "side_bets": ["round_id", "hand_id"],
}


def write_database(path: Path, batches: Iterable[Rows]) -> None:
    """After a failure the file is of no use, and the caller removes it."""
    with _writing():
        db = Database(path, execute_plugins=False)
    with closing(db):
        with _writing():
            db.conn.execute("PRAGMA journal_mode = OFF")
            db.conn.execute("PRAGMA synchronous = OFF")
            _create_tables(db)
        for batch in batches:
            with _writing(), db.atomic():
                for name, rows in batch.tables():
                    # `insert_all` looks at each value, and would make an export half as long again.
                    marks = ", ".join("?" * len(TABLES[name]._fields))
                    db.conn.executemany(f"INSERT INTO {name} VALUES ({marks})", rows)
        with _writing():
            # The next commit flushes all that came before it too.
            db.conn.execute("PRAGMA synchronous = FULL")
            for name, indexes in _INDEXES.items():
                for columns in indexes:
                    db.table(name).create_index(columns.split(), analyze=True)


def _create_tables(db: Database) -> None:
    for name, row in TABLES.items():
        kinds = {column: get_args(kind) or (kind,) for column, kind in row.__annotations__.items()}
        db.table(name).create(
            {column: kind[0] for column, kind in kinds.items()},
            pk="id",
            not_null=[column for column, kind in kinds.items() if len(kind) == 1],
            foreign_keys=[(key, parent, "id") for key, parent in _PARENTS.items() if key in kinds],
        )


@contextmanager
def _writing() -> Generator[None]:
    """Or a full disk would be blamed on the database that is being read."""
    try:
        yield
    except sqlite3.Error as error:
        cause = f"The export could not be written: {error}."
        raise Refusal("write_failed", f"{cause} Make room, or choose another folder.") from None
