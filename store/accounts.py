"""Accounts and the tokens that open them. Callers that write hold a transaction."""

import hashlib
import secrets
from sqlite3 import Connection
from typing import NamedTuple

from ..engine import CHIP, Amount
from ..engine.play.table import Player
from ..files.names import check_scripts, name_key, name_look
from ..refusal import Refusal
from .batch import Grant
from .recorder import Recorder

WELCOME_CHIPS = 1000 * CHIP

NEVER = 2**63 - 1
"""When a lasting sign-in code expires. Unlike the others, it outlives its use."""

ACCOUNT = "(SELECT id FROM accounts WHERE name = ?)"
"""For a query that is given the stored name."""

_IF_YOURS = "If it is yours, use a sign-in link, which the host can issue."


class Applicant(NamedTuple):
    name: str
    token: str
    code: str | None
    bot: bool


def sign_in(db: Connection, who: Applicant, now: int) -> Player | None:
    """The account that the token or code opens, or None if no account has the name."""
    rows = _going_by(db, who.name)
    if not rows and who.code is None:
        return None
    if not rows or not _opens(db, rows[0][0], who, now):
        if who.code is not None:
            raise Refusal("bad_code", "That sign-in link is wrong, used or out of date.")
        taken = "is taken" + f", as {rows[0][0]}" * (rows[0][0] != who.name)
        raise Refusal("name_taken", f"The name {who.name} {taken}. Choose another. {_IF_YOURS}")
    name, balance, kind, banned = rows[0]
    if banned:
        raise Refusal("banned", "The host has banned this account.")
    return Player(name, balance, kind == "bot")


def holder(db: Connection, name: str) -> str | None:
    """The stored name of the account that `sign_in` would try."""
    return rows[0][0] if (rows := _going_by(db, name)) else None


def register(recorder: Recorder, who: Applicant, now: int) -> Player:
    db, look = recorder.db, name_look(who.name)
    for (twin,) in db.execute("SELECT name FROM accounts WHERE look = ?", [look]).fetchall():
        cause = f"The name {who.name} looks just like {twin}, which is taken."
        raise Refusal("name_taken", f"{cause} Choose another.")
    check_scripts(who.name)
    account = db.execute(
        "INSERT INTO accounts (name, key, look, kind) VALUES (?, ?, ?, ?)",
        [who.name, name_key(who.name), look, "bot" if who.bot else "person"],
    ).lastrowid
    db.execute("INSERT INTO tokens VALUES (?, ?, NULL)", [account, _hash(who.token)])
    recorder.write_ledger([Grant(who.name, WELCOME_CHIPS, "welcome", now)])
    return Player(who.name, WELCOME_CHIPS, who.bot)


def reserve(recorder: Recorder, name: str, now: int) -> tuple[str, str] | None:
    """Makes the account if need be. Its name and a day's code, unless some device opens it."""
    db = recorder.db
    if not (stored := holder(db, name)):
        token = secrets.token_hex(32)
        stored = register(recorder, Applicant(name, token, None, False), now).name
        revoke(db, stored, token)
    return None if any(ways_in(db, stored)) else (stored, issue_code(db, stored, now + 86_400_000))


def issue_code(db: Connection, name: str, expires: int) -> str:
    """A sign-in for an existing account. It cancels any earlier one of its kind."""
    code = secrets.token_hex(16)
    earlier = f"DELETE FROM tokens WHERE account = {ACCOUNT} AND (expires = ?) = ?"
    db.execute(earlier, [name, NEVER, expires == NEVER])
    db.execute(f"INSERT INTO tokens VALUES ({ACCOUNT}, ?, ?)", [name, _hash(code), expires])
    return code


def holds_token(db: Connection, name: str, token: str) -> bool:
    known = f"SELECT 1 FROM tokens WHERE account = {ACCOUNT} AND hash = ? AND expires IS NULL"
    return bool(db.execute(known, [name, _hash(token)]).fetchall())


def revoke(db: Connection, name: str, token: str) -> None:
    db.execute(f"DELETE FROM tokens WHERE account = {ACCOUNT} AND hash = ?", [name, _hash(token)])


def ways_in(db: Connection, name: str) -> tuple[int, bool]:
    """How many tokens open the account, and whether it has a lasting code."""
    rows = db.execute(f"SELECT expires FROM tokens WHERE account = {ACCOUNT}", [name]).fetchall()
    return rows.count((None,)), (NEVER,) in rows


def signed_out(db: Connection) -> dict[str, int]:
    """When the host last ended each account's connections, by a ban or a reissue."""
    return dict(db.execute("SELECT name, signed_out FROM accounts WHERE signed_out NOT NULL"))


def keep_news(db: Connection, name: str, text: str, expires: int | None) -> None:
    db.execute(f"INSERT INTO news VALUES (NULL, {ACCOUNT}, ?, ?)", [name, text, expires])


def take_news(db: Connection, name: str, now: int) -> list[str]:
    """Oldest first. Each is given once."""
    own = f"FROM news WHERE account = {ACCOUNT}"
    rows = db.execute(f"SELECT text, expires {own} ORDER BY id", [name]).fetchall()
    if rows:
        db.execute(f"DELETE {own}", [name])
    return [text for text, expires in rows if expires is None or expires > now]


def _going_by(db: Connection, name: str) -> list[tuple[str, Amount, str, int]]:
    """One with that very spelling is first."""
    query = "SELECT name, balance, kind, banned FROM accounts WHERE name = ?1 OR key = ?2"
    return db.execute(f"{query} ORDER BY name = ?1 DESC", [name, name_key(name)]).fetchall()


def _opens(db: Connection, name: str, who: Applicant, now: int) -> bool:
    if holds_token(db, name, who.token):
        return True
    if not who.code:
        return False
    valid = f"FROM tokens WHERE account = {ACCOUNT} AND hash = ? AND expires > ?"
    code = [name, _hash(who.code), now]
    if not db.execute(f"SELECT 1 {valid}", code).fetchall():
        return False
    db.execute(f"DELETE {valid} AND expires != ?", [*code, NEVER])
    token = [name, _hash(who.token)]
    db.execute(f"INSERT OR IGNORE INTO tokens VALUES ({ACCOUNT}, ?, NULL)", token)
    return True


def _hash(secret: str) -> bytes:
    # Tokens are long and random, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode()).digest()
