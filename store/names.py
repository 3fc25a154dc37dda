"""Finds a player, a table or a tournament by the name that a host types."""

from difflib import get_close_matches
from sqlite3 import Connection
from unicodedata import normalize

from ..refusal import Refusal, quote

_NAMED = 10


STAND_IN = "(stand-in)"
"""Is dealt the rounds of a run that every bot sits out. No other name has brackets."""


def player_names(db: Connection) -> list[str]:
    """People first, then bots, each with the most rounds first."""
    players = "SELECT name FROM accounts WHERE kind IN ('person', 'bot')"
    found = db.execute(f"{players} ORDER BY kind DESC, name = ?, rounds DESC", [STAND_IN])
    return [name for (name,) in found]


def player_named(db: Connection, typed: str) -> str:
    return stored_name(typed, player_names(db), "player")


def table_named(db: Connection, typed: str) -> str:
    names = db.execute("SELECT DISTINCT name FROM tables")
    return stored_name(typed, [name for (name,) in names], "table")


def tournament_named(db: Connection, typed: str) -> str:
    names = db.execute("SELECT DISTINCT name FROM tournaments")
    return stored_name(typed, [name for (name,) in names], "tournament")


def stored_name(typed: str, names: list[str], what: str) -> str:
    """The name as it is stored. Case is ignored unless it tells two names apart."""
    if typed in names:
        return typed
    folded = {_fold(name): name for name in names}
    if _fold(typed) in folded:
        return folded[_fold(typed)]
    if nearest := get_close_matches(_fold(typed[:60]), folded, n=1):
        hint = f" Did you mean {folded[nearest[0]]}?"
    else:
        more = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
        hint = f" This database has: {', '.join(names[:_NAMED])}{more}." if names else ""
    code = "no_such_player" if what == "player" else "no_such_table"
    raise Refusal(code, f"There is no {what} {quote(typed)}.{hint}")


def _fold(name: str) -> str:
    return normalize("NFKC", name).casefold().strip()
