"""Accounts and the tokens that open them. Callers that write hold a transaction."""

import hashlib
import secrets
from sqlite3 import Connection
from typing import NamedTuple

from ..engine import CHIP
from ..engine.play.table import Player
from ..refusal import Refusal
from .batch import Grant
from .recorder import Recorder

WELCOME_CHIPS = 1000 * CHIP


class Applicant(NamedTuple):
    name: str
    key: str
    """The same for all names that look alike."""
    token: str
    code: str | None
    bot: bool


def sign_in(db: Connection, who: Applicant, now: int) -> Player | None:
    """The account that the token or code opens, or None if the name is free."""
    rows = db.execute(
        "SELECT id, name, balance, kind, banned FROM accounts WHERE name = ?1 OR key = ?2"
        " ORDER BY name = ?1 DESC",
        [who.name, who.key],
    ).fetchall()
    if not rows and who.code is None:
        return None
    if not rows or not _opens(db, rows[0][0], who, now):
        if who.code is not None:
            raise Refusal("bad_code", "That sign-in link is wrong, used or out of date.")
        taken = "is taken" if rows[0][1] == who.name else "is too like one that is taken"
        advice = "Choose another. If it is yours, use a sign-in link, which the host can issue."
        raise Refusal("name_taken", f"The name {who.name} {taken}. {advice}")
    _, name, balance, kind, banned = rows[0]
    if banned:
        raise Refusal("banned", "The host has banned this account.")
    return Player(name, balance, kind == "bot")


def register(recorder: Recorder, who: Applicant, now: int) -> Player:
    account = recorder.db.execute(
        "INSERT INTO accounts (name, key, kind) VALUES (?, ?, ?)",
        [who.name, who.key, "bot" if who.bot else "person"],
    ).lastrowid
    recorder.db.execute("INSERT INTO tokens VALUES (?, ?, NULL)", [account, _hash(who.token)])
    recorder.write_ledger([Grant(who.name, WELCOME_CHIPS, "welcome", now)])
    return Player(who.name, WELCOME_CHIPS, who.bot)


def issue_code(db: Connection, name: str, expires: int) -> str:
    """A one-time sign-in for an existing account. It cancels any earlier one."""
    account = db.execute("SELECT id FROM accounts WHERE name = ?", [name]).fetchone()[0]
    code = secrets.token_hex(16)
    db.execute("DELETE FROM tokens WHERE account = ? AND expires IS NOT NULL", [account])
    db.execute("INSERT INTO tokens VALUES (?, ?, ?)", [account, _hash(code), expires])
    return code


def signed_out(db: Connection) -> dict[str, int]:
    """When the host last ended each account's connections, by a ban or a reissue."""
    return dict(db.execute("SELECT name, signed_out FROM accounts WHERE signed_out NOT NULL"))


def _opens(db: Connection, account: int, who: Applicant, now: int) -> bool:
    token = [account, _hash(who.token)]
    known = "SELECT 1 FROM tokens WHERE account = ? AND hash = ? AND expires IS NULL"
    if db.execute(known, token).fetchall():
        return True
    redeem = "DELETE FROM tokens WHERE account = ? AND hash = ? AND expires > ?"
    if who.code and db.execute(redeem, [account, _hash(who.code), now]).rowcount:
        db.execute("INSERT INTO tokens VALUES (?, ?, NULL)", token)
        return True
    return False


def _hash(secret: str) -> bytes:
    # Tokens are long and random, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode()).digest()
