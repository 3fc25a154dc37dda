"""What an account has answered in drills, and the verdicts that went by its count.

Callers that write hold a transaction.
"""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import TypeVar

import msgspec

from ..protocol import Attempt, Verdict
from ..refusal import Refusal
from .accounts import ACCOUNT

T = TypeVar("T")

MAX_ATTEMPTS = 20_000

_attempt = msgspec.json.Decoder(Attempt)
_verdict = msgspec.json.Decoder(Verdict)


def is_person(db: Connection, name: str) -> bool:
    query = "SELECT 1 FROM accounts WHERE name = ? AND kind = 'person'"
    return bool(db.execute(query, [name]).fetchall())


def attempts_of(db: Connection, name: str, after: int = -1, limit: int = -1) -> list[Attempt]:
    """The oldest first."""
    query = f"SELECT json FROM attempts WHERE account = {ACCOUNT} AND at > ? ORDER BY at LIMIT ?"
    return [_read(_attempt, text) for (text,) in db.execute(query, [name, after, limit]).fetchall()]


def save_attempts(db: Connection, name: str, attempts: Iterable[Attempt]) -> None:
    """Saving one twice does no harm. Past the limit, the oldest go."""
    rows = [(name, each.at, _text(each)) for each in attempts]
    db.executemany(f"INSERT OR IGNORE INTO attempts VALUES ({ACCOUNT}, ?, ?)", rows)
    own = f"FROM attempts WHERE account = {ACCOUNT}"
    oldest = f"SELECT at {own} ORDER BY at DESC LIMIT 1 OFFSET {MAX_ATTEMPTS}"
    db.execute(f"DELETE {own} AND at <= ({oldest})", [name, name])


def add_attempt(db: Connection, name: str, attempt: Attempt) -> None:
    """For one just made, which may share its millisecond with another."""
    taken = f"SELECT 1 FROM attempts WHERE account = {ACCOUNT} AND at = ?"
    at = attempt.at
    while db.execute(taken, [name, at]).fetchall():
        at += 1
    save_attempts(db, name, [msgspec.structs.replace(attempt, at=at)])


def save_verdict(db: Connection, round_id: int, verdict: Verdict) -> None:
    insert = "INSERT OR REPLACE INTO count_verdicts VALUES (?, ?, ?)"
    db.execute(insert, [round_id, verdict.step, _text(verdict)])


def verdicts_of(db: Connection, first: int, last: int) -> dict[tuple[int, int], Verdict]:
    """By round and step, for the rounds from `first` to `last`."""
    query = "SELECT round, step, json FROM count_verdicts WHERE round BETWEEN ? AND ?"
    rows = db.execute(query, [first, last]).fetchall()
    return {(round_id, step): _read(_verdict, text) for round_id, step, text in rows}


def _text(record: Attempt | Verdict) -> str:
    return msgspec.json.encode(record).decode()


def _read(decoder: "msgspec.json.Decoder[T]", text: str) -> T:
    try:
        return decoder.decode(text)
    except msgspec.DecodeError as error:
        cause = f"The stored progress is damaged ({error})."
        raise Refusal("bad_progress", f"{cause} Restore a backup.") from None
