"""What a host sees of an account, and does to one, beside a running server or not."""

import heapq
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from ..engine import Amount
from ..protocol import is_house_bot
from ..refusal import Refusal
from .accounts import ACCOUNT, issue_code
from .database import open_database, transaction
from .journal import open_stakes
from .names import player_named

REISSUE_HOURS = 24


class Account(NamedTuple):
    name: str
    kind: str
    banned: bool
    balance: Amount
    """With any open stakes."""
    winnings: Amount
    rounds: int
    staked: Amount


class Entry(NamedTuple):
    """A grant, or all of a round's transfers to and from one account."""

    at: int
    kind: str
    round: int | None
    amount: Amount
    balance: Amount


def read_account(db: Connection, name: str) -> Account:
    return _accounts(db, "name = ?", name)[0]


def read_accounts(db: Connection) -> list[Account]:
    """People, then bots, by name. The house's own bots are left out, since none signs in."""
    players = "kind IN ('person', 'bot') AND NOT instr(name, '#')"
    return _accounts(db, f"{players} ORDER BY kind DESC, name COLLATE NOCASE")


def _accounts(db: Connection, where: str, *values: str) -> list[Account]:
    query = f"SELECT name, kind, banned, balance, winnings, rounds FROM accounts WHERE {where}"
    rows = db.execute(query, values).fetchall()
    try:
        stakes = open_stakes(db)
    except ValueError:
        advice = "`upcard audit` checks the whole database."
        raise Refusal("database_failed", f"An open round is damaged. {advice}") from None
    return [
        Account(name, kind, bool(banned), balance, winnings, rounds, stakes[name])
        for name, kind, banned, balance, winnings, rounds in rows
    ]


def ledger_entries(db: Connection, account: Account) -> Iterator[Entry]:
    """Newest first."""
    grants = db.execute(
        "SELECT id, at, kind, NULL, amount FROM transfers"
        f" WHERE round IS NULL AND target = {ACCOUNT} ORDER BY id DESC",
        [account.name],
    )
    rounds = db.execute(
        "SELECT first_transfer, at, 'round', round, net FROM plays JOIN rounds ON id = round"
        f" WHERE account = {ACCOUNT} ORDER BY round DESC",
        [account.name],
    )
    balance = account.balance
    for _, at, kind, round_id, amount in heapq.merge(grants, rounds, key=lambda row: -row[0]):
        yield Entry(at, kind, round_id, amount, balance)
        balance -= amount


@contextmanager
def editing(path: Path, typed: str) -> Generator[tuple[Connection, str]]:
    """A transaction for `ban`, `unban` or `reissue`, and the stored name of the account."""
    with open_database(path, write=True) as db, transaction(db):
        name = player_named(db, typed)
        if is_house_bot(name):
            raise Refusal("house_bot", f"{name} is one of the house's bots, which never sign in.")
        yield db, name


def ban(db: Connection, name: str, now: int) -> None:
    """A running server sees `signed_out` change, and ends the account's connections."""
    db.execute("UPDATE accounts SET banned = 1, signed_out = ? WHERE name = ?", [now, name])


def unban(db: Connection, name: str) -> None:
    db.execute("UPDATE accounts SET banned = 0 WHERE name = ?", [name])


def reissue(db: Connection, name: str, now: int) -> str:
    """Cancels the account's tokens, since a lost one may be in other hands. Returns a code."""
    query = "SELECT id, banned FROM accounts WHERE name = ?"
    account, banned = db.execute(query, [name]).fetchone()
    if banned:
        raise Refusal("banned", f"{name} is banned. Use `upcard account unban` first.")
    db.execute("DELETE FROM tokens WHERE account = ?", [account])
    db.execute("UPDATE accounts SET signed_out = ? WHERE id = ?", [now, account])
    return issue_code(db, name, now + REISSUE_HOURS * 3_600_000)
